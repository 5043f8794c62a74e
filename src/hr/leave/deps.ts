import { calendarDeps } from "../calendar/store.js";
import type { Deps } from "../capability.js";
import { leaveExportStore } from "./export/store.js";
import type { LeaveDeps } from "./ports.js";
import type { LeaveSettings } from "./settings.js";
import { importedBalances, leaveStore } from "./store/requests.js";

export function leaveDeps(deps: Deps<{ leave: LeaveSettings }>): LeaveDeps {
  const { config, database } = deps;
  return {
    ...calendarDeps(deps),
    balancesOf: (employeeId) => importedBalances(database, employeeId),
    requests: leaveStore(database, config.clock),
    exports: leaveExportStore(database),
    settings: config.settings.leave,
  };
}
