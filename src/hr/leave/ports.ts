import type { CalendarDeps } from "../calendar/schedule.js";
import type { leaveExportStore } from "./export/store.js";
import type { LeaveSettings } from "./settings.js";
import type { balanceStore, leaveStore } from "./store/requests.js";

export interface LeaveDeps extends CalendarDeps {
  balances: ReturnType<typeof balanceStore>;
  requests: ReturnType<typeof leaveStore>;
  exports: ReturnType<typeof leaveExportStore>;
  settings: LeaveSettings;
}
