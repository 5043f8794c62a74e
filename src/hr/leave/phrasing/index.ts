import { type Phrasebook, type Refusal } from "../../phrasing.js";
import type { LeaveDeps } from "../store.js";
import { fillBalance, fillLeave, fillRequestList } from "./booking.js";
import { fillAbsences, fillCancellation, fillDecision } from "./requests.js";

export function phrasebook(deps: LeaveDeps, refuse: Refusal): Phrasebook {
  return {
    get_leave_balance: {
      title: "show your leave balance",
      fill: fillBalance(deps),
      companion: { tool: "list_leave_requests", when: /\b(used?|t(ook|aken)|been off)\b/i },
      perItem: true,
      refuse,
    },
    list_leave_requests: {
      title: "show your leave requests",
      fill: fillRequestList,
      refuse,
    },
    preview_leave: {
      title: "work out what leave would cost",
      fill: fillLeave(deps),
      next: {
        tool: "request_leave",
        question: "Shall I request it?",
        when: (result) => result.can_request === true,
      },
      refuse,
    },
    request_leave: {
      title: "request leave",
      fill: fillLeave(deps),
      afterwards: { change: "change_leave", undo: "cancel_leave" },
      refuse,
    },
    cancel_leave: {
      title: "cancel leave",
      fill: fillCancellation(deps),
      perItem: true,
    },
    list_team_requests: {
      title: "list your team's leave requests",
      fill: fillRequestList,
    },
    decide_leave: {
      title: "approve or reject them",
      fill: fillDecision(deps),
      perItem: true,
    },
    who_is_out: {
      title: "show who is out",
      fill: fillAbsences(deps),
    },
  };
}
