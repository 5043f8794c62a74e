import { z } from "zod";
import {
  dateOf,
  MONTHS,
  monthNumberOf,
  WEEKDAYS,
  weekdayOf,
  wordDate,
  yearOf,
} from "../../hr/calendar/dates.js";
import { hasYear, type Holiday, knownHolidays, unknownYear } from "../../hr/calendar/holidays.js";
import { calendarOf, type CalendarParts, recordOf } from "../../hr/calendar/schedule.js";
import { type Caller, defineTool, type Tool, type ToolPolicy } from "../../runtime/tool.js";
import { escapeMarkdown } from "../../text/markdown.js";
import { month, year } from "./inputs.js";

const COMING_SHOWN = 12;

const output = z.object({
  calendar: z.string(),
  /** "October 2026", "2027" or "coming". */
  period: z.string(),
  holidays: z.array(z.object({ date: z.string(), weekday: z.string(), name: z.string() })),
  note: z.string().optional(),
});

type Listing = z.infer<typeof output>;
type Period = { month?: number | undefined; year?: number | undefined };

export function getHolidays(parts: CalendarParts): Tool {
  return defineTool({
    name: "get_holidays",
    description:
      "Lists the employee's company holidays in a month or year; with neither, the coming ones. Not for their own leave.",
    input: z.strictObject({ month: month.optional(), year: year.optional() }),
    ...listing(parts),
  });
}

export function listHolidays(parts: CalendarParts): Tool {
  return defineTool({
    name: "list_holidays",
    description: "Lists the company holidays in one month.",
    input: z.strictObject({ month, year }),
    ...listing(parts),
  });
}

function listing(parts: CalendarParts): Omit<ToolPolicy<Period, Listing>, "name" | "description"> {
  return {
    effect: "read",
    group: "calendar",
    audited: ["month", "year"],
    output,
    async run(period, { user }) {
      const calendar = calendarOf(parts, await recordOf(parts, user.id));
      const { holidays, ...rest } =
        period.month || period.year
          ? await inPeriod(parts, calendar, period, user)
          : await coming(parts, calendar, user);
      return {
        calendar,
        ...rest,
        holidays: holidays.map(({ date, name }) => ({
          date,
          weekday: WEEKDAYS[weekdayOf(date)] ?? "",
          name,
        })),
      };
    },
    render,
  };
}

type Found = { period: string; holidays: Holiday[]; note?: string };

async function inPeriod(
  parts: CalendarParts,
  calendar: string,
  { month, year }: Period,
  { today }: Caller,
): Promise<Found> {
  // A month with no year is the next such month.
  year ??= yearOf(today) + Number((month ?? 12) < monthNumberOf(today));
  const range = { start: dateOf(year, month ?? 1, 1), end: dateOf(year, (month ?? 12) + 1, 0) };
  return {
    period: month ? `${MONTHS[month - 1]} ${year}` : String(year),
    holidays: await knownHolidays(parts.holidays, calendar, range),
  };
}

async function coming(parts: CalendarParts, calendar: string, { today }: Caller): Promise<Found> {
  const thisYear = yearOf(today);
  const loaded = await parts.holidays.within(calendar, {
    start: dateOf(thisYear, 1, 1),
    end: dateOf(thisYear + 1, 12, 31),
  });
  const holidays = loaded.filter(({ date }) => date >= today).slice(0, COMING_SHOWN);
  const missing = [thisYear, thisYear + 1].find((year) => !hasYear(loaded, year));
  if (!missing) return { period: "coming", holidays };
  if (holidays.length === 0) throw unknownYear(calendar, missing);
  return { period: "coming", holidays, note: `The holidays of ${missing} have not been loaded.` };
}

function render({ calendar, period, holidays, note }: Listing): string {
  const where = `(${escapeMarkdown(calendar)} calendar)`;
  if (holidays.length === 0) return `There are no company holidays in ${period} ${where}.`;
  const title = period === "coming" ? "Your coming holidays" : `Your holidays in ${period}`;
  const lines = holidays.map(
    ({ date, name }) => `- ${wordDate(date)}: **${escapeMarkdown(name)}**`,
  );
  return [`${title} ${where}:`, lines.join("\n"), note].filter(Boolean).join("\n\n");
}
