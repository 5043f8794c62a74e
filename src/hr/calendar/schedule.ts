import { ToolError } from "../../pipeline/result.js";
import type { Employee, People } from "../people/employee.js";
import { halvesOff, type Holiday, type Holidays, knownHolidays } from "./holidays.js";
import { type Half, halvesWorked, parseWorkWeek, type WorkWeek } from "./work-week.js";

export interface CalendarDeps {
  people: People;
  holidays: Holidays;
  /** For people whose record names no calendar. */
  companyCalendar: string | undefined;
}

export interface ScheduledDay {
  date: string;
  /** The halves that are neither a holiday nor off every week. */
  worked: readonly Half[];
  holiday?: Holiday | undefined;
}

/** What one person works on a date, by their own week and calendar. */
export async function scheduledDay(
  deps: CalendarDeps,
  employee: Employee,
  date: string,
): Promise<ScheduledDay> {
  const usual = halvesWorked(workWeekOf(employee), date);
  const [holiday] = await knownHolidays(deps.holidays, calendarOf(deps, employee), {
    start: date,
    end: date,
  });
  return { date, worked: usual.filter((half) => !halvesOff(holiday).includes(half)), holiday };
}

export function calendarOf({ companyCalendar }: CalendarDeps, employee: Employee): string {
  const calendar = employee.calendar ?? companyCalendar;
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
