import { z } from "zod";
import {
  dateOf,
  type DateRange,
  monthNumberOf,
  MONTHS,
  weekdayOf,
  WEEKDAYS,
  wordDate,
  yearOf,
} from "../../common/dates.js";
import { escapeMarkdown } from "../../common/text.js";
import { type Caller, defineTool, type Tool, type ToolPolicy } from "../../pipeline/tool.js";
import { HOW_TO_GIVE_DATES, month, spokenDate, year } from "../inputs.js";
import { recordOf } from "../people/employee.js";
import {
  halvesOff,
  type Holiday,
  knownHolidays,
  notLoaded,
  unknownDates,
  wordPeriod,
} from "./holidays.js";
import { type CalendarDeps, calendarOf, workWeekOf } from "./schedule.js";
import { readSpokenDate } from "./spoken-dates.js";
import { type Half, HALVES, halvesWorked } from "./work-week.js";

export const COMING_SHOWN = 12;
const GAPS_NAMED = 2;

const holidaysOutput = z.object({
  calendar: z.string(),
  /** "October 2026", "2027" or "coming". */
  period: z.string(),
  holidays: z.array(
    z.object({
      date: z.string(),
      weekday: z.string(),
      name: z.string(),
      half: z.enum(HALVES).optional().describe("Only this half of the day is off"),
    }),
  ),
  note: z.string().optional(),
});

export type Listing = z.output<typeof holidaysOutput>;
type Period = { month?: number | undefined; year?: number | undefined };

export function getHolidays(deps: CalendarDeps): Tool<"get_holidays", Listing> {
  return defineTool({
    name: "get_holidays",
    description:
      "Lists the employee's company holidays in a month or year; with neither, the coming ones. Not for their own leave.",
    input: z.strictObject({ month: month.optional(), year: year.optional() }),
    ...listing(deps),
  });
}

export function listHolidays(deps: CalendarDeps): Tool<"list_holidays", Listing> {
  return defineTool({
    name: "list_holidays",
    description: "Lists the company holidays in one month.",
    input: z.strictObject({ month, year }),
    ...listing(deps),
  });
}

function listing(deps: CalendarDeps): Omit<ToolPolicy<Period, Listing>, "name" | "description"> {
  return {
    effect: "read",
    group: "calendar",
    audited: ["month", "year"],
    output: holidaysOutput,
    async run(period, { user }) {
      const calendar = calendarOf(deps, await recordOf(deps, user.id));
      const { label, range, most } = askedFor(period, user);
      const holidays = (await deps.holidays.within(calendar, range)).slice(0, most);
      // Past the last one shown, a full list of the coming ones claims nothing.
      const end = holidays.length === most ? holidays.at(-1)!.date : range.end;
      const gaps = await unknownDates(deps.holidays, calendar, { ...range, end });
      if (gaps[0] && holidays.length === 0) throw notLoaded(calendar, gaps[0]);
      return {
        calendar,
        period: label,
        holidays: holidays.map(({ date, ...rest }) => ({
          date,
          weekday: WEEKDAYS[weekdayOf(date)] ?? "",
          ...rest,
        })),
        ...(gaps.length > 0 && { note: noteOn(gaps) }),
      };
    },
    render,
  };
}

function askedFor(
  { month, year }: Period,
  { today }: Caller,
): { label: string; range: DateRange; most?: number } {
  if (!month && !year) {
    const range = { start: today, end: dateOf(yearOf(today) + 1, 12, 31) };
    return { label: "coming", range, most: COMING_SHOWN };
  }
  // A month with no year is the next such month.
  year ??= yearOf(today) + Number((month ?? 12) < monthNumberOf(today));
  return {
    label: month ? `${MONTHS[month - 1]} ${year}` : String(year),
    range: { start: dateOf(year, month ?? 1, 1), end: dateOf(year, (month ?? 12) + 1, 0) },
  };
}

function noteOn(gaps: readonly DateRange[]): string {
  const named = gaps.slice(0, GAPS_NAMED).map(wordPeriod);
  if (gaps.length > GAPS_NAMED) named.push("some later dates");
  return `The holidays of ${named.join(" and of ")} have not been loaded.`;
}

function render({ calendar, period, holidays, note }: Listing): string {
  const where = `(${escapeMarkdown(calendar)} calendar)`;
  if (holidays.length === 0) return `There are no company holidays in ${period} ${where}.`;
  const title = period === "coming" ? "Your coming holidays" : `Your holidays in ${period}`;
  const lines = holidays.map(
    ({ date, name, half }) =>
      `- ${wordDate(date)}: **${escapeMarkdown(name)}**${half ? `, ${half} off` : ""}`,
  );
  return [`${title} ${where}:`, lines.join("\n"), note].filter(Boolean).join("\n\n");
}

const workingDayOutput = z.object({
  day: z.string(),
  working_day: z.boolean(),
  reason: z.string(),
});

export function isWorkingDay(
  deps: CalendarDeps,
): Tool<"is_working_day", z.output<typeof workingDayOutput>> {
  return defineTool({
    name: "is_working_day",
    description: `Says whether one date is a working day for the employee, and why. ${HOW_TO_GIVE_DATES}`,
    input: z.strictObject({ day: spokenDate }),
    effect: "read",
    group: "calendar",
    audited: ["day"],
    output: workingDayOutput,
    async run(args, { user }) {
      const employee = await recordOf(deps, user.id);
      const week = workWeekOf(employee);
      const day = readSpokenDate(args.day, user.today, week);
      const calendar = calendarOf(deps, employee);
      const [holiday] = await knownHolidays(deps.holidays, calendar, { start: day, end: day });
      const worked = halvesWorked(week, day).filter((half) => !halvesOff(holiday).includes(half));
      return { day, working_day: worked.length > 0, reason: reasonFor(day, worked, holiday) };
    },
    render: ({ day, working_day, reason }) =>
      `${wordDate(day)} is ${working_day ? "a" : "**not** a"} working day for you: ${escapeMarkdown(reason)}.`,
  });
}

function reasonFor(date: string, worked: readonly Half[], holiday: Holiday | undefined): string {
  const weekday = WEEKDAYS[weekdayOf(date)];
  if (holiday && !holiday.half) return holiday.name;
  if (holiday) {
    const rest = worked.length > 0 ? `, so you work the ${worked[0]} only` : "";
    return `the ${holiday.half} is off for ${holiday.name}${rest}`;
  }
  if (worked.length === 0) return `weekend or weekly day off (${weekday})`;
  return worked.length === 1 ? `${weekday} ${worked[0]} only` : `an ordinary ${weekday}`;
}
