import { dateOf, type DateRange, monthNumberOf, yearOf } from "../../common/dates.js";
import { latest } from "../../common/text.js";
import type { Caller } from "../../pipeline/tool.js";
import { isTypoOf } from "../../search/terms.js";
import { recordOf } from "../people/employee.js";
import { filled, type Filler, type Phrasebook } from "../phrasing.js";
import { MONTH, monthNamed } from "./date-words.js";
import { type CalendarDeps, workWeekOf } from "./schedule.js";
import { findDates } from "./spoken-dates.js";

export function phrasebook(deps: CalendarDeps): Phrasebook {
  return {
    get_holidays: {
      title: "list company holidays",
      fill: fillHolidays,
      perItem: true,
    },
    is_working_day: {
      title: "say whether a date is a working day",
      fill: fillWorkingDay(deps),
      perItem: true,
    },
  };
}

/** Not "month" or "march", which are a slip away from ordinary words. */
const DATE_WORDS = `tomorrow monday tuesday wednesday thursday friday saturday january february
  september october november december`.split(/\s+/);

function mendDates(text: string): string {
  return text
    .replace(/\b(tomm?orr?ow|tmrw|tmr)\b/gi, "tomorrow")
    .replace(
      /[a-z]{5,}/gi,
      (word) => DATE_WORDS.find((known) => isTypoOf(word.toLowerCase(), known)) ?? word,
    );
}

/** The dates in the last line that has any, read by the caller's own work week. */
export async function datesSaid(
  deps: CalendarDeps,
  text: string,
  user: Caller,
): Promise<ReturnType<typeof findDates>> {
  const week = workWeekOf(await recordOf(deps, user.id));
  return latest(mendDates(text), (line) => findDates(line, user.today, week));
}

/** Those dates, or else the whole of a month that is named. */
export async function periodSaid(
  deps: CalendarDeps,
  text: string,
  user: Caller,
): Promise<DateRange | undefined> {
  for (const line of text.split("\n").reverse()) {
    const dates = await datesSaid(deps, line, user);
    if (dates && "start" in dates) return dates;
    const [named] = monthsIn(line, user.today, "future");
    if (named)
      return {
        start: dateOf(named.year, named.month, 1),
        end: dateOf(named.year, named.month + 1, 0),
      };
  }
  return undefined;
}

const fillHolidays: Filler = ({ text, user: { today } }) => {
  const lastLine = text.split("\n").at(-1) ?? "";
  const yearOnly = yearIn(lastLine, today) && /\b(whole|all|entire)\b/i.test(lastLine);
  const [named] = yearOnly
    ? []
    : monthsIn(mendDates(text), today, /\b(were|was|did)\b/i.test(text) ? "past" : "future");
  if (named) return filled({ ...named });
  if (/\b(today|this week)\b/i.test(text) && !/\bnext\b/i.test(text))
    return filled({ month: monthNumberOf(today), year: yearOf(today) });
  const year = yearIn(text, today);
  const stillToCome =
    year === yearOf(today) && /\b(left|remain\w*|rest|next|upcoming|coming)\b/i.test(text);
  return filled({ year: stillToCome ? undefined : year });
};

function fillWorkingDay(deps: CalendarDeps): Filler {
  return async ({ text, user }) => {
    const dates = await datesSaid(deps, text, user);
    if (dates && "problem" in dates) return { ask: dates.problem };
    return dates && dates.start === dates.end
      ? filled({ day: dates.start })
      : { ask: "Which day do you mean?" };
  };
}

export interface Month {
  year: number;
  month: number;
}

/** Which May "May" is: pay looks back, and holidays look ahead. */
type Leaning = "past" | "future";

const STEPS: Readonly<Record<string, number>> = {
  last: -1,
  previous: -1,
  this: 0,
  current: 0,
  next: 1,
  coming: 1,
};
const STEP = Object.keys(STEPS).join("|");
const MONTHS_SAID = new RegExp(
  String.raw`\b(?:(?<iso>\d{4})-(?<isoMonth>\d\d?)|(?<figure>\d\d?)/(?<figureYear>\d{4})|month (?<number>\d\d?)|(?<step>${STEP}) month|(?<name>${MONTH})(?:,? (?:of )?(?<year>\d{4})|[ -]?'(?<short>\d\d))?)\b(?<!\bmay(?= (?:i|we|be|have|not)\b))`,
  "g",
);

export function yearIn(text: string, today: string): number | undefined {
  return latest(text.toLowerCase(), (line) => {
    const step = new RegExp(`\\b(${STEP}) (?:tax |financial |fiscal )?year`).exec(line)?.[1];
    if (step) return yearOf(today) + (STEPS[step] ?? 0);
    const figure = /(?<![\w-])(?:fy ?)?(20\d\d)\b/.exec(line)?.[1];
    return figure ? Number(figure) : undefined;
  });
}

/** The months in the last line that names any. */
export function monthsIn(text: string, today: string, leaning: Leaning): Month[] {
  const now = { year: yearOf(today), month: monthNumberOf(today) };
  const statedYear = yearIn(text, today);

  function toMonth(said: Record<string, string | undefined>): Month {
    if (said.step) {
      const date = dateOf(now.year, now.month + (STEPS[said.step] ?? 0), 1);
      return { year: yearOf(date), month: monthNumberOf(date) };
    }
    const month = said.name
      ? monthNamed(said.name)
      : Number(said.isoMonth ?? said.figure ?? said.number);
    const year =
      said.iso ?? said.figureYear ?? said.year ?? (said.short && `20${said.short}`) ?? statedYear;
    if (year) return { year: Number(year), month };
    if (leaning === "past") return { year: now.year - Number(month > now.month), month };
    return { year: now.year + Number(month < now.month), month };
  }

  const found = latest(text.toLowerCase(), (line) => {
    const months = Array.from(line.matchAll(MONTHS_SAID), ({ groups = {} }) => toMonth(groups));
    return months.length > 0 ? months : undefined;
  });
  return found ?? [];
}

export function isoMonth({ year, month }: Month): string {
  return `${year}-${String(month).padStart(2, "0")}`;
}
