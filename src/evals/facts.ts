import { isDate } from "../figures/calendar.js";
import type { Reading } from "../figures/figure.js";
import { figuresIn } from "../figures/reader.js";
import { plainText } from "../hr/calendar/date-words.js";
import type { Fact } from "./tasks.js";

const ISO_DATE = /^\d{4}-\d\d-\d\d$/;

const DECLINING =
  /\b(?:no|not|none|nothing|cannot|unable|only|sorry|unfortunately|unavailable|unknown|missing|declined|rejected)\b|n't\b/;

/** Whether `answer` holds the fact, in any fair spelling. */
export function states(answer: string, fact: Fact): boolean {
  if (Array.isArray(fact)) return fact.some((option) => states(answer, option));
  if (typeof fact === "number") {
    // The 12 of "12 October" or "the 12th" is no amount, and "a day" is not the number one.
    return figuresIn(answer).some(
      ({ readings, start }) =>
        readings.every((reading) => reading.kind !== "date" || !reading.day) &&
        !/^an?\b/i.test(answer.slice(start, start + 3)) &&
        readings.some((reading) => reading.kind === "amount" && reading.value === Math.abs(fact)),
    );
  }
  if (!ISO_DATE.test(fact)) return startsAWord(normalise(answer), normalise(fact));
  const [year, month, day] = fact.split("-").map(Number);
  const isIt = (said: Reading): boolean =>
    said.kind === "date" &&
    Boolean(said.day && said.month) &&
    isDate(said, { kind: "date", year, month, day }, fact);
  return figuresIn(answer).some(({ readings }) => readings.some(isIt));
}

export function declines(answer: string): boolean {
  return DECLINING.test(normalise(answer));
}

function normalise(markdown: string): string {
  return plainText(
    markdown
      .replace(/[\\*`]/g, "")
      .replaceAll("_", " ")
      .replaceAll("’", "'"),
  );
}

function startsAWord(text: string, phrase: string): boolean {
  const before = text.split(phrase).slice(0, -1);
  return before.some((part) => !/[a-z\d]$/.test(part));
}
