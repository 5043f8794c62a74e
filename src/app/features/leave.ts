import { holidayStore } from "../../hr/calendar/store.js";
import { getHolidays, isWorkingDay, listHolidays } from "../../hr/calendar/tools.js";
import type { LeaveParts } from "../../hr/leave/ports.js";
import { balanceStore } from "../../hr/leave/store/balances.js";
import { leaveExportStore } from "../../hr/leave/store/exports.js";
import { leaveStore } from "../../hr/leave/store/requests.js";
import { getLeaveBalance } from "../../hr/leave/tools/balance.js";
import { previewLeave, requestLeave } from "../../hr/leave/tools/booking.js";
import { cancelLeave, listLeaveRequests } from "../../hr/leave/tools/own-requests.js";
import { decideLeave, listTeamRequests, whoIsOut } from "../../hr/leave/tools/team.js";
import type { Tool } from "../../pipeline/tool.js";
import type { Core } from "../core.js";

export function leaveParts({ config, database, people }: Core): LeaveParts {
  return {
    people,
    holidays: holidayStore(database),
    balances: balanceStore(database),
    requests: leaveStore(database, config.clock),
    exports: leaveExportStore(database),
    rules: config.settings.leave,
    companyCalendar: config.settings.company.calendar,
  };
}

export function leaveTools(core: Core): Tool[] {
  const parts = leaveParts(core);
  return [
    getLeaveBalance,
    previewLeave,
    requestLeave,
    listLeaveRequests,
    cancelLeave,
    listTeamRequests,
    decideLeave,
    whoIsOut,
    getHolidays,
  ].map((tool) => tool(parts));
}

/** The tools of the company-calendar MCP server. */
export function calendarServerTools(core: Core): Tool[] {
  const parts = leaveParts(core);
  return [listHolidays(parts), isWorkingDay(parts)];
}
