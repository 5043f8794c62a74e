import { DAY, MONTH, monthNamed, plainText, THROUGH } from "../hr/calendar/date-words.js";
import type { Fact } from "./tasks.js";

// The grader has its own reading of dates, so that a slip in the agent's cannot excuse itself.

const ISO_DATE = /^\d{4}-\d\d-\d\d$/;
const DAYS = String.raw`${DAY}(?: ?(?:${THROUGH}|and) ?(?:the )?${DAY})?`;
const YEAR = String.raw`(?:,? (?<year>20\d\d)\b)?`;
const DATE_SPELLINGS = [
  String.raw`\b(?<year>\d{4})[-/](?<month>\d\d?)[-/](?<days>\d\d?)(?!\d)`,
  String.raw`\b(?<days>\d\d?)[-/.](?<month>\d\d?)[-/.](?<year>\d{4})\b`,
  String.raw`(?<![\d.])\b(?<days>${DAYS})(?: of)?[ -](?<month>${MONTH})\b\.?${YEAR}`,
  String.raw`\b(?<month>${MONTH})\.? (?:the )?(?<days>${DAYS})\b(?![.,]\d)${YEAR}`,
];

/** 1,20,250.00 and 120,250; then 3.040,44 and 3 040,44; then 5,5 and 5.5. Never part of an id. */
const NUMBER =
  /(?<![a-z]-|\d|\be)(?:(?<commas>\d{1,3}(?:,\d\d)*(?:,\d{3})+(?:\.\d+)?)|(?<others>\d{1,3}(?:(?:\.\d{3})+,\d\d?|(?: \d{3})+(?:[.,]\d\d?)?))|(?<plain>\d+(?:\.\d+|,\d\d?)?))(?!\d)/g;
const NUMBER_WORDS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";

const DECLINING =
  /\b(?:no|not|none|nothing|cannot|unable|only|sorry|unfortunately|unavailable|unknown|missing|declined|rejected)\b|n't\b/;

interface StatedDate {
  year: number | undefined;
  month: number;
  day: number;
}

/** Whether `answer` holds the fact, in any fair spelling. */
export function states(answer: string, fact: Fact): boolean {
  if (Array.isArray(fact)) return fact.some((option) => states(answer, option));
  const text = normalise(answer);
  if (typeof fact === "number") return numbersIn(readDates(text).rest).includes(Math.abs(fact));
  if (!ISO_DATE.test(fact)) return startsAWord(text, normalise(fact));
  const [year, month, day] = fact.split("-").map(Number);
  return readDates(text).dates.some(
    (date) => date.day === day && date.month === month && (date.year ?? year) === year,
  );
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

/** The dates, and the text without them: the 12 of "12 October" is no amount. */
function readDates(text: string): { dates: StatedDate[]; rest: string } {
  const dates: StatedDate[] = [];
  let rest = text;
  for (const spelling of DATE_SPELLINGS) {
    const pattern = new RegExp(spelling, "g");
    for (const match of rest.matchAll(pattern)) dates.push(...datesOf(match));
    rest = rest.replace(pattern, "#");
  }
  return { dates, rest };
}

function datesOf({ 0: written, groups = {} }: RegExpMatchArray): StatedDate[] {
  const { days = "", month: name = "" } = groups;
  const year = groups.year ? Number(groups.year) : undefined;
  const month = Number(name) || monthNamed(name);
  const dates = (days.match(/\d+/g) ?? []).map((day) => ({ year, month, day: Number(day) }));
  const eitherOrder = /^\d\d?\W\d\d?\W\d{4}$/.test(written);
  return eitherOrder ? [...dates, { year, month: Number(days), day: month }] : dates;
}

function numbersIn(text: string): number[] {
  const figures = [...text.matchAll(NUMBER)].map(({ groups: { commas, others, plain } = {} }) => {
    if (commas) return Number(commas.replaceAll(",", ""));
    return Number((others?.replace(/[ .](?=\d{3})/g, "") ?? plain)?.replace(",", "."));
  });
  const said = new Set(text.split(/[^a-z-]+/));
  const spelled = NUMBER_WORDS.split(" ").flatMap((word, value) => (said.has(word) ? [value] : []));
  return [...figures, ...spelled];
}
