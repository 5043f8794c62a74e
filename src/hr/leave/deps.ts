import { calendarDeps } from "../calendar/store.js";
import type { Deps } from "../capability.js";
import type { LeaveDeps } from "./ports.js";
import type { LeaveSettings } from "./settings.js";
import { balanceStore } from "./store/balances.js";
import { leaveExportStore } from "./store/exports.js";
import { leaveStore } from "./store/requests.js";

export function leaveDeps(deps: Deps<{ leave: LeaveSettings }>): LeaveDeps {
  const { config, database } = deps;
  return {
    ...calendarDeps(deps),
    balances: balanceStore(database),
    requests: leaveStore(database, config.clock),
    exports: leaveExportStore(database),
    rules: config.settings.leave,
  };
}
