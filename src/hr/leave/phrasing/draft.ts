// A draft is a set of days. Messages edit the set, and bookings are its unbroken runs.
import { z } from "zod";
import { addDays, type DateRange, datesIn, daysBetween, wordRange } from "../../../common/dates.js";
import type { Fields } from "../../../common/json.js";
import { unreadable } from "../../calendar/date-forms.js";
import { listedHolidays, workWeekOf } from "../../calendar/schedule.js";
import { readSpokenDate, readSpokenRange } from "../../calendar/spoken-dates.js";
import { type Half, HALVES, halvesWorked, type WorkWeek } from "../../calendar/work-week.js";
import { recordOf } from "../../people/employee.js";
import type { LeaveDeps } from "../store.js";

const LONGEST_DAYS = 800;

export interface Day {
  date: string;
  type?: string | undefined;
  /** The half that is taken off, if the other is worked. */
  part?: Half | undefined;
}

/** In date order, each date once. Days that are not worked stay in it as they were asked for. */
export type Days = readonly Day[];

/** One person's calendar. */
export interface Workdays {
  today: string;
  week: WorkWeek;
  isWorked(date: string): boolean;
  /** The month that the last answer was about, as YYYY-MM. */
  monthShown?: string | undefined;
}

/** A type and not an interface, so that it is a tool's arguments. */
export type Booking = {
  leave_type: string;
  start: string;
  end: string;
  half_days?: { date: string; part: Half }[];
};

const bookingShape = z.object({
  leave_type: z.string(),
  start: z.string(),
  end: z.string(),
  half_days: z.array(z.object({ date: z.string(), part: z.enum(HALVES) })).nullish(),
});

export async function workdaysOf(deps: LeaveDeps, id: string, today: string): Promise<Workdays> {
  const employee = await recordOf(deps, id);
  const week = workWeekOf(employee);
  const { maxDaysBack, maxDaysAhead } = deps.settings;
  const reach = { start: addDays(today, -maxDaysBack), end: addDays(today, maxDaysAhead) };
  const holidays = await listedHolidays(deps, employee, reach);
  const off = new Set(holidays.filter(({ half }) => !half).map(({ date }) => date));
  return { today, week, isWorked: (date) => halvesWorked(week, date).length > 0 && !off.has(date) };
}

/** The days of some calls' arguments. Undefined unless all of them are bookings. */
export function daysOfDraft(draft: readonly Fields[], { today, week }: Workdays): Days | undefined {
  const bookings = z.array(bookingShape).min(1).safeParse(draft).data;
  return bookings?.reduce<Days>((days, { leave_type, start, end, half_days }) => {
    const range = readSpokenRange(start, end, today, week);
    const parts = new Map(
      half_days?.map(({ date, part }) => [readSpokenDate(date, today, week, range.start), part]),
    );
    return plus(
      days,
      daysIn(range, leave_type).map((day) => ({ ...day, part: parts.get(day.date) })),
    );
  }, []);
}

export function daysIn(range: DateRange, type?: string): Days {
  if (daysBetween(range.start, range.end) > LONGEST_DAYS)
    throw unreadable(`${wordRange(range)} is too long for one request. Which dates do you mean?`);
  return datesIn(range).map((date) => ({ date, type }));
}

export function extentOf(days: Days): DateRange | undefined {
  const [first, last] = [days[0], days.at(-1)];
  return first && last && { start: first.date, end: last.date };
}

export const isIn = ({ start, end }: DateRange, date: string): boolean =>
  start <= date && date <= end;

export const touches = (days: Days, range: DateRange): boolean =>
  days.some(({ date }) => isIn(range, date));

export const holds = (days: Days, date: string): boolean => days.some((day) => day.date === date);

/** A day that is there already stays as it is. */
export function plus(days: Days, more: Days): Days {
  const byDate = new Map([...more, ...days].map((day) => [day.date, day]));
  return [...byDate.values()].sort((a, b) => a.date.localeCompare(b.date));
}

/** The days off beside `range` go with it, so that Friday to Monday less Friday is Monday. */
export function minus(days: Days, range: DateRange, workdays: Workdays): Days {
  if (!touches(days, range)) return days;
  const [before, after] = [
    addWorkdays(range.start, -1, workdays),
    addWorkdays(range.end, 1, workdays),
  ];
  return days.filter(({ date }) => date <= before || date >= after);
}

/** The date that many working days later, or earlier. */
export function addWorkdays(from: string, count: number, { isWorked }: Workdays): string {
  let date = from;
  for (let left = Math.abs(count); left > 0; left -= Number(isWorked(date)))
    date = addDays(date, Math.sign(count));
  return date;
}

/** The days that cost leave, or all of them if none does. */
export function worked(days: Days, { isWorked }: Workdays): Days {
  const some = days.filter(({ date }) => isWorked(date));
  return some.length > 0 ? some : days;
}

/** The draft cut or stretched to new ends. Its gaps stay. */
export function reaching(days: Days, ends: Partial<DateRange>): Days {
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last) return days;
  const { start = first.date, end = last.date } = ends;
  const earlier = start < first.date ? daysIn({ start, end: first.date }, first.type) : [];
  const later = end > last.date ? daysIn({ start: last.date, end }, last.type) : [];
  // A half day at an end that has moved outwards would be a half day in the middle of the leave.
  const inner = days.map((day) =>
    (day === first && earlier.length > 0 && day.part === "afternoon") ||
    (day === last && later.length > 0 && day.part === "morning")
      ? { ...day, part: undefined }
      : day,
  );
  return plus(inner, [...earlier, ...later]).filter(({ date }) => isIn({ start, end }, date));
}

export function shifted(days: Days, calendarDays: number): Days {
  return days.map((day) => ({ ...day, date: addDays(day.date, calendarDays) }));
}

/** As many working days as before, from a new first day. */
export function startingOn(days: Days, start: string, workdays: Workdays): Days {
  let date = "";
  return worked(days, workdays).map((day, at, all) => {
    const previous = all[at - 1]?.date;
    const between = previous ? datesIn({ start: previous, end: day.date }).slice(1) : [];
    date = previous
      ? addWorkdays(date, between.filter(workdays.isWorked).length || 1, workdays)
      : start;
    return { ...day, date };
  });
}

/** One booking for each run of days of one type. A weekend or a holiday does not break a run. */
export function bookingsOf(days: Days, workdays: Workdays): Booking[] {
  const runs: Day[][] = [];
  for (const day of days) {
    const last = runs.at(-1)?.at(-1);
    if (last && last.type === day.type && day.date <= addWorkdays(last.date, 1, workdays))
      runs.at(-1)?.push(day);
    else runs.push([day]);
  }
  const costly = runs.filter((run) => run.some(({ date }) => workdays.isWorked(date)));
  return (costly.length > 0 ? costly : runs).map((run) => {
    const halves = run.flatMap(({ date, part }) => (part ? { date, part } : []));
    return {
      leave_type: run[0]?.type ?? "leave",
      ...extentOf(run)!,
      ...(halves.length > 0 && { half_days: halves }),
    };
  });
}
