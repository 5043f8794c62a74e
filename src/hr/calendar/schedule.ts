import { ToolError } from "../../pipeline/result.js";
import type { Employee, People } from "../people/employee.js";
import type { Holidays } from "./holidays.js";
import { parseWorkWeek, type WorkWeek } from "./work-week.js";

export interface CalendarDeps {
  people: People;
  holidays: Holidays;
  /** For people whose record names no calendar. */
  companyCalendar: string | undefined;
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
