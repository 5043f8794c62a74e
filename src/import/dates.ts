import { addDays, dateOf, type DateRange, monthNumberOf, MONTHS, yearOf } from "../common/dates.js";
import { dateTextOf } from "./cell.js";
import { BadFile, BadRow, quoted } from "./findings.js";
import { type Column, type Row, type Table, textAt } from "./table.js";

export type DateOrder = "dmy" | "mdy";

const MONTH_NAMES = MONTHS.map((name) => name.toLowerCase());
const SERIAL_OF_1970 = 25_569;
const TIME = /(?:T|,? )\d{1,2}:\d\d.*$/i;
const WEEKDAY = /\(?\b(?:mon|tue|wed|thu|fri|sat|sun)(?:s|nes|rs?|ur)?(?:day)?\b[.,)]*/i;
const EITHER_ORDER = /^(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4}|\d\d)(?:$|[T, ])/;

export function parseYear(text: string): number | undefined {
  return /^(19|20)\d\d(\.0+)?$/.test(text) ? Number(text) : undefined;
}

/** What exports write for "no date": day zero of a spreadsheet, or the end of time. */
export function isEmptyDate(text: string): boolean {
  return /\b(1899|1900|4712|9999|0000|0001)\b|^-?[01]$|^1904-01-01$/.test(text.replace(TIME, ""));
}

/** The order that a date such as 31/01/2027 proves, `either` for 03/04/2027, and nothing for other forms. */
function orderOf(text: string): DateOrder | "either" | undefined {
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
  const parts: string[] =
    /^(\d{4})(\d\d)(\d\d)$/.exec(bare)?.slice(1) ??
    bare.replace(/(?<=\d)(st|nd|rd|th)\b|\bof\b/gi, "").match(/\d+|[^\d\s,./'-]+/g) ??
    [];
  if (parts.length === 2 && year && parts.some(monthNamed)) parts.push(String(year));
  const [a = "", b = "", c = ""] = parts;
  if (parts.length !== 3) return undefined;
  if (/^\d{4}$/.test(a)) return realDate(a, b, c);
  return monthNamed(a) || (order === "mdy" && !monthNamed(b))
    ? realDate(c, a, b)
    : realDate(c, b, a);
}

/** A whole month from "December 2026", "Dec-26", "2026-12" or "12/2026"; with `year`, from "Dec" or "12". */
export function parseMonth(text: string, year?: number): DateRange | undefined {
  const parts = /^(20\d\d)(\d\d)$/.exec(text)?.slice(1) ?? text.match(/\d+|[^\d\s,./'’-]+/g) ?? [];
  const [a = "", b = String(year ?? "")] = parts;
  if (parts.length > 2 || !(parseYear(a) ?? parseYear(b) ?? monthNamed(a))) return undefined;
  const start = parseYear(a) ? parts[1] && realDate(a, b, "1") : realDate(b, a, "1");
  return start ? monthAround(start) : undefined;
}

export function monthAround(date: string): DateRange {
  const [year, month] = [yearOf(date), monthNumberOf(date)];
  return { start: dateOf(year, month, 1), end: dateOf(year, month + 1, 0) };
}

const MONTH = `(?:${MONTH_NAMES.map((name) => name.slice(0, 3)).join("|")})[a-z]*\\.?`;
const DAY = "\\d\\d?(?:st|nd|rd|th)?";
const DATE_IN_TEXT = new RegExp(
  `\\b(?:\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|(?:\\d\\d?[-/.]\\d\\d?[-/.]|${DAY}[- ]${MONTH},?[- ])(?:\\d{4}|\\d\\d)|${MONTH} ${DAY},? \\d{4})\\b`,
  "gi",
);
const MONTH_IN_TEXT = new RegExp(
  `\\b(?:${MONTH}(?:[-, ]+20\\d\\d|[-'’]\\d\\d)|20\\d\\d-\\d\\d|\\d\\d?/20\\d\\d)\\b`,
  "gi",
);

export function findDates(text: string): string[] {
  return text.match(DATE_IN_TEXT) ?? [];
}

/** The months that a line names, apart from those in whole dates. */
export function findMonths(text: string): DateRange[] {
  const months: string[] = text.replace(DATE_IN_TEXT, "").match(MONTH_IN_TEXT) ?? [];
  return months.flatMap((month) => parseMonth(month) ?? []);
}

/** From 1, or 0 for a word that is no month. */
function monthNamed(word: string): number {
  return word.length < 3
    ? 0
    : MONTH_NAMES.findIndex((name) => name.startsWith(word.toLowerCase())) + 1;
}

function realDate(yearText: string, monthText: string, dayText: string): string | undefined {
  const century = Number(yearText) < 60 ? "20" : "19";
  const year = parseYear(yearText.length === 2 ? century + yearText : yearText);
  const [month, day] = [monthNamed(monthText) || Number(monthText), Number(dayText)];
  const date = new Date(Date.UTC(year ?? NaN, month - 1, day));
  const isReal = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return isReal ? date.toISOString().slice(0, 10) : undefined;
}

export interface DateReader {
  /** Nothing for an empty date. Without a column, the text is from above the header. */
  read(text: string, column?: Column): string | undefined;
  in<F extends string>(table: Table<F>, row: Row, field: F): string | undefined;
}

/** Whether 03/04 is March or April is settled by the flag, else its column, else the whole file. */
export function dateReader(
  tables: Table<never>[],
  options: { dateOrder?: DateOrder; year?: number },
): DateReader {
  const proven = new Map<string | undefined, Set<DateOrder>>();
  const parsed = new Map<Column | undefined, Map<string, string | undefined>>();

  /** The orders that the columns of one title prove, or with no title the whole file. */
  function ordersIn(title?: string): Set<DateOrder> {
    let orders = proven.get(title);
    if (orders) return orders;
    const texts = new Set<string>();
    for (const { columns, rows, titles } of tables) {
      if (!title) for (const date of titles.flatMap(findDates)) texts.add(date);
      for (const column of columns.filter((each) => !title || each.title === title)) {
        for (const row of rows) {
          const text = textAt(row, column);
          // Two-digit years elsewhere in the file could be sort codes, so they prove nothing.
          if (title || /\d[-/.]\d+[-/.]\d{4}/.test(text)) texts.add(text);
        }
      }
    }
    const found = [...texts].flatMap((text) => [text, ...findDates(text)].map(orderOf));
    orders = new Set(found.filter((order) => order === "dmy" || order === "mdy"));
    proven.set(title, orders);
    return orders;
  }

  function orderFor(text: string, where: string, column?: Column): DateOrder {
    const own = orderOf(text);
    if (options.dateOrder || !own) return options.dateOrder ?? "dmy";
    const inColumn = ordersIn(column?.title);
    const [order, rival] = inColumn.size > 0 ? inColumn : ordersIn();
    if (order && !rival) return order;
    if (!order && own !== "either") return own;
    const why = rival
      ? "cannot be read, because the file has both day-first and month-first dates"
      : "is ambiguous: it could be day first or month first";
    throw new BadFile(
      `The date ${quoted(text)} in ${where} ${why}. Give --date-order dmy or --date-order mdy.`,
    );
  }

  function parse(text: string, column?: Column): string | undefined {
    if (!text || isEmptyDate(text)) return undefined;
    const where = column ? `"${column.title}"` : "the title";
    const date = parseDate(text, orderFor(text, where, column), options.year);
    if (date) return date;
    const order = options.dateOrder && orderOf(text) ? ` in the order ${options.dateOrder}` : "";
    const advice = parseDate(text, "dmy", 2000) && !order ? " Give its year with --year." : "";
    throw new BadRow(`${quoted(text)} in ${where} is not a date${order}.${advice}`);
  }

  function read(text: string, column?: Column): string | undefined {
    const known = parsed.get(column) ?? new Map<string, string | undefined>();
    if (!known.has(text)) parsed.set(column, known.set(text, parse(text, column)));
    return known.get(text);
  }

  return {
    read,
    in: (table, row, field) => read(dateTextOf(table.cell(row, field)), table.fields[field]),
  };
}

/** What follows says when a report was made, not what it covers. */
export const ABOUT_THE_REPORT =
  /\b(generated|printed|exported|created|run (on|date)|as (of|on|at))\b.*/i;

/** The year in the titles that name a `subject`, such as "Price List 2027". "2026-27" is not one year. */
export function yearInTitles(tables: Table<never>[], subject: RegExp): number | undefined {
  const lines = tables
    .flatMap(({ titles }) => titles.map((line) => line.replace(ABOUT_THE_REPORT, "")))
    .filter((line) => subject.test(line));
  const [year = "", other] = new Set(
    lines.join("\n").match(/\b20\d\d\b( ?[-–/] ?\d\d\b(?![-/.]))?/g),
  );
  return other || lines.some((line) => /\b(fy|fiscal|financial)\b/i.test(line))
    ? undefined
    : parseYear(year);
}
