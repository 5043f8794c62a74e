import type { LeaveParts } from "../../hr/leave/ports.js";
import type { Tool } from "../../runtime/tool.js";
import { balanceStore } from "../../store/balances.js";
import { holidayStore } from "../../store/holidays.js";
import { leaveStore } from "../../store/leave.js";
import type { Core } from "../core.js";

export function leaveParts({ config, database, people }: Core): LeaveParts {
  return {
    people,
    holidays: holidayStore(database),
    balances: balanceStore(database),
    requests: leaveStore(database),
    rules: config.settings.leave,
    companyCalendar: config.settings.company.calendar,
  };
}

export function leaveTools(_core: Core): Tool[] {
  return [];
}

export function calendarServerTools(_core: Core): Tool[] {
  return [];
}
