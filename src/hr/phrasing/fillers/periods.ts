import { latest } from "../../../common/text.js";
import { MONTH, monthNamed } from "../../calendar/date-words.js";
import { dateOf, monthNumberOf, yearOf } from "../../calendar/dates.js";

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
