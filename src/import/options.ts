import { BadFile, quoted } from "./findings.js";
import type { ImportOptions } from "./report.js";
import { cleanText } from "./table/cell.js";
import { countryCode } from "./values/country.js";
import { currencyCode } from "./values/currency.js";
import { type DateOrder, yearOf } from "./values/dates.js";
import type { DecimalMark } from "./values/numbers.js";

export interface Options extends ImportOptions {
  year: number | undefined;
  dateOrder: DateOrder | undefined;
  decimal: DecimalMark | undefined;
  samePerson: string[];
}

export function checkOptions(given: ImportOptions): Options {
  return {
    ...given,
    samePerson: (given.samePerson ?? []).flatMap((ids) => ids.split(",").map(cleanText)),
    calendar: cleanText(given.calendar ?? "") || undefined,
    leaveType: cleanText(given.leaveType ?? "") || undefined,
    year: flag("--year", given.year, yearOf, "a year such as 2027"),
    currency: flag("--currency", given.currency, currencyCode, "an ISO code such as INR"),
    country: flag("--country", given.country, countryCode, "a country such as IN or India"),
    dateOrder: flag("--date-order", given.dateOrder, dateOrder, "dmy or mdy"),
    decimal: flag("--decimal", given.decimal, decimalMark, "point or comma"),
  };
}

export function isSaidToBeSame({ samePerson }: Options, id: string): boolean {
  return samePerson.includes(id) || samePerson.includes("all");
}

function flag<T>(
  name: string,
  value: string | number | undefined,
  read: (text: string) => T | undefined,
  expected: string,
): T | undefined {
  const text = String(value ?? "").trim();
  if (!text) return undefined;
  const result = read(text);
  if (result === undefined) throw new BadFile(`${name} takes ${expected}, not ${quoted(text)}.`);
  return result;
}

function dateOrder(text: string): DateOrder | undefined {
  if (/^(dmy|day-?first|dd?\Wmm?\Wy+)$/i.test(text)) return "dmy";
  return /^(mdy|month-?first|mm?\Wdd?\Wy+)$/i.test(text) ? "mdy" : undefined;
}

function decimalMark(text: string): DecimalMark | undefined {
  if (/^(point|dot|\.)$/i.test(text)) return ".";
  return /^(comma|,)$/i.test(text) ? "," : undefined;
}
