export type DateOrder = "dmy" | "mdy";

export interface Period {
  start: string;
  end: string;
}

const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );
const DAY_MS = 86_400_000;
const SERIAL_OF_1970 = 25_569;
const TIME = /(?:T|,? )\d{1,2}:\d\d.*$/i;
const WEEKDAY = /\(?\b(?:mon|tue|wed|thu|fri|sat|sun)(?:s|nes|rs?|ur)?(?:day)?\b[.,)]*/i;
const EITHER_ORDER = /^(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4}|\d\d)(?:$|[T, ])/;

export function yearOf(text: string): number | undefined {
  return /^(19|20)\d\d(\.0+)?$/.test(text) ? Number(text) : undefined;
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** What exports write for "no date": day zero of a spreadsheet, or the end of time. */
export function isEmptyDate(text: string): boolean {
  return /\b(1899|1900|4712|9999|0000|0001)\b|^-?[01]$|^1904-01-01$/.test(text.replace(TIME, ""));
}

/** The order that a date such as 31/01/2027 proves, `either` for 03/04/2027, and nothing for other forms. */
export function orderOf(text: string): DateOrder | "either" | undefined {
  const match = EITHER_ORDER.exec(text.normalize("NFKC").replace(WEEKDAY, "").trim());
  if (!match || isEmptyDate(text)) return undefined;
  const [first, second] = [Number(match[1]), Number(match[2])];
  if (first === second || Math.min(first, second) > 12) return undefined;
  return first > 12 ? "dmy" : second > 12 ? "mdy" : "either";
}

/** A date as YYYY-MM-DD, or nothing if the text is not one. A time of day is dropped. */
export function parseDate(text: string, order: DateOrder, year?: number): string | undefined {
  const bare = text.normalize("NFKC").replace(TIME, "").replace(WEEKDAY, "").trim();
  if (/^[1-7]\d{4}(\.\d+)?$/.test(bare))
    return addDays("1970-01-01", Math.floor(Number(bare)) - SERIAL_OF_1970);
  const parts = (/^(\d{4})(\d\d)(\d\d)$/.exec(bare)?.slice(1) ??
    bare.replace(/(?<=\d)(st|nd|rd|th)\b|\bof\b/gi, "").match(/\d+|[^\d\s,./'-]+/g) ??
    []) as string[];
  if (parts.length === 2 && year && parts.some(monthNamed)) parts.push(String(year));
  const [a = "", b = "", c = ""] = parts;
  if (parts.length !== 3) return undefined;
  if (/^\d{4}$/.test(a)) return dateOf(a, b, c);
  return monthNamed(a) || (order === "mdy" && !monthNamed(b)) ? dateOf(c, a, b) : dateOf(c, b, a);
}

/** A whole month from "December 2026", "Dec-26", "2026-12" or "12/2026"; with `year`, from "Dec" or "12". */
export function parseMonth(text: string, year?: number): Period | undefined {
  const parts = /^(20\d\d)(\d\d)$/.exec(text)?.slice(1) ?? text.match(/\d+|[^\d\s,./'’-]+/g) ?? [];
  const [a = "", b = String(year ?? "")] = parts;
  if (parts.length > 2 || !(yearOf(a) ?? yearOf(b) ?? monthNamed(a))) return undefined;
  const start = yearOf(a) ? parts[1] && dateOf(a, b, "1") : dateOf(b, a, "1");
  return start ? monthAround(start) : undefined;
}

export function monthAround(date: string): Period {
  const start = `${date.slice(0, 8)}01`;
  return { start, end: addDays(`${addDays(start, 31).slice(0, 8)}01`, -1) };
}

const MONTH = `(?:${MONTHS.map((name) => name.slice(0, 3)).join("|")})[a-z]*\\.?`;
const DAY = "\\d\\d?(?:st|nd|rd|th)?";
const DATE_IN_TEXT = new RegExp(
  `\\b(?:\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|(?:\\d\\d?[-/.]\\d\\d?[-/.]|${DAY}[- ]${MONTH},?[- ])(?:\\d{4}|\\d\\d)|${MONTH} ${DAY},? \\d{4})\\b`,
  "gi",
);
const MONTH_IN_TEXT = new RegExp(
  `\\b(?:${MONTH}(?:[-, ]+20\\d\\d|[-'’]\\d\\d)|20\\d\\d-\\d\\d|\\d\\d?/20\\d\\d)\\b`,
  "gi",
);

export function datesIn(text: string): string[] {
  return text.match(DATE_IN_TEXT) ?? [];
}

/** The months that a line names, apart from those in whole dates. */
export function monthsIn(text: string): Period[] {
  const months: string[] = text.replace(DATE_IN_TEXT, "").match(MONTH_IN_TEXT) ?? [];
  return months.flatMap((month) => parseMonth(month) ?? []);
}

/** From 1, or 0 for a word that is no month. */
function monthNamed(word: string): number {
  return word.length < 3 ? 0 : MONTHS.findIndex((name) => name.startsWith(word.toLowerCase())) + 1;
}

function dateOf(yearText: string, monthText: string, dayText: string): string | undefined {
  const century = Number(yearText) < 60 ? "20" : "19";
  const year = yearOf(yearText.length === 2 ? century + yearText : yearText);
  const [month, day] = [monthNamed(monthText) || Number(monthText), Number(dayText)];
  const date = new Date(Date.UTC(year ?? NaN, month - 1, day));
  const isReal = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return isReal ? date.toISOString().slice(0, 10) : undefined;
}
