import type { Capability, Deps } from "../capability.js";
import { onlyOwnRecord, refuseOthers } from "../people/others.js";
import { phrasebook } from "./phrasing/index.js";
import { type LeaveSettings, leaveSettings } from "./settings.js";
import { leaveDeps } from "./store.js";
import { tables } from "./tables.js";
import { previewLeave, requestLeave } from "./tools/booking.js";
import { changeLeave } from "./tools/change-leave.js";
import { cancelLeave, getLeaveBalance, listLeaveRequests } from "./tools/own-leave.js";
import { recordLeave } from "./tools/record-leave.js";
import { decideLeave, listTeamRequests, whoIsOut } from "./tools/team.js";

export const leave = {
  settings: { leave: leaveSettings },
  tables,
  examples: "leave/examples.txt",
  demo: () => import("./demo.js"),
  importers: { balances: () => import("./import/index.js") },
  open(deps: Deps<{ leave: LeaveSettings }>) {
    const own = leaveDeps(deps);
    const tools = [
      getLeaveBalance,
      previewLeave,
      requestLeave,
      listLeaveRequests,
      changeLeave,
      cancelLeave,
      listTeamRequests,
      decideLeave,
      recordLeave,
      whoIsOut,
    ];
    return {
      tools: tools.map((tool) => tool(own)),
      phrasebook: phrasebook(own, refuseOthers(deps), onlyOwnRecord(deps)),
    };
  },
} satisfies Capability;
