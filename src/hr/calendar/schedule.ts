import { sql } from "kysely";
import type { DateRange } from "../../common/dates.js";
import type { Database } from "../../db/database.js";
import { ToolError } from "../../pipeline/result.js";
import type { Deps } from "../capability.js";
import { type Employee, nameKey, type People } from "../people/employee.js";
import type { Holiday, Holidays } from "./holidays.js";
import { parseWorkWeek, type WorkWeek } from "./work-week.js";

export interface CalendarDeps {
  people: People;
  holidays: Holidays;
  /** For people whose record names no calendar. */
  companyCalendar: string | undefined;
}

export function findCalendar(deps: CalendarDeps, employee: Employee): string | undefined {
  return employee.calendar ?? deps.companyCalendar;
}

/** The employee's holidays that are loaded. Use `knownHolidays` where a gap must be an error. */
export async function listedHolidays(
  deps: CalendarDeps,
  employee: Employee,
  range: DateRange,
): Promise<Holiday[]> {
  const calendar = findCalendar(deps, employee);
  return calendar ? deps.holidays.within(calendar, range) : [];
}

export function calendarOf(deps: CalendarDeps, employee: Employee): string {
  const calendar = findCalendar(deps, employee);
  if (calendar) return calendar;
  throw new ToolError(
    "not_found",
    "Your record names no holiday calendar, so your days off are unknown.",
    "Do not guess. Offer a ticket: HR can import a Calendar column with the employees, or set company.calendar in hrdesk.json.",
  );
}

export function workWeekOf(employee: Employee): WorkWeek {
  const week = parseWorkWeek(employee.workWeek);
  if (week) return week;
  throw new ToolError(
    "not_found",
    `The work week on your record, "${employee.workWeek}", cannot be read, so your working days are unknown.`,
    'Do not guess. Offer a ticket: HR can import it in a form such as "Mon-Fri".',
  );
}

export function holidayStore(database: Database): Holidays {
  return {
    async within(calendar, { start, end }) {
      const rows = await database.sql
        .selectFrom("holidays")
        .where("calendar_key", "=", nameKey(calendar))
        .select(["date", "name", "half"])
        .where("date", ">=", start)
        .where("date", "<=", end)
        .orderBy("date")
        .execute();
      return rows.map(({ half, ...holiday }) => ({ ...holiday, ...(half && { half }) }));
    },
    covered: (calendar): Promise<DateRange[]> =>
      database.sql
        .selectFrom("holidays")
        .where("calendar_key", "=", nameKey(calendar))
        .select([
          sql<string>`coalesce(covers_from, substr(date, 1, 4) || '-01-01')`.as("start"),
          sql<string>`coalesce(covers_to, substr(date, 1, 4) || '-12-31')`.as("end"),
        ])
        .distinct()
        .execute(),
  };
}

export function calendarDeps({ config, database, people }: Deps): CalendarDeps {
  return {
    people,
    holidays: holidayStore(database),
    companyCalendar: config.settings.company.calendar,
  };
}
