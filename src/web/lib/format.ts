import { toInstant } from "./dates.js";

// The page is in English. Dates and figures follow the reader's own kind of English.
const LOCALE = navigator.languages.find((tag) => /^en(-[A-Z]{2})?$/.test(tag)) ?? "en-GB";

const plain = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat(LOCALE, { ...options, timeZone: "UTC" });

const DAY = plain({ dateStyle: "medium" });
const SHORT_DAY = plain({ day: "numeric", month: "short" });
const WEEKDAY = plain({ weekday: "short" });
const MONTH = plain({ month: "long", year: "numeric" });

export const formatDay = (day: string): string => DAY.format(toInstant(day));
export const formatShortDay = (day: string): string => SHORT_DAY.format(toInstant(day));
export const formatWeekday = (day: string): string => WEEKDAY.format(toInstant(day));
export const formatMonth = (month: string): string => MONTH.format(toInstant(month));
export const formatNumber = (value: number): string => value.toLocaleString(LOCALE);

export function formatDays(first: string, last: string): string {
  return DAY.formatRange(toInstant(first), toInstant(last));
}

/** Formats the decimal string itself, with the decimals it has, so that nothing is rounded. */
export function formatMoney(amount: string, currency: string, signed = false): string {
  const decimals = amount.split(".")[1]?.length ?? 0;
  return new Intl.NumberFormat(LOCALE, {
    style: "currency",
    currency,
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    signDisplay: signed ? "exceptZero" : "auto",
  }).format(amount as Intl.StringNumericLiteral);
}

export function formatDuration(ms: number | null): string {
  if (ms === null) return "–";
  return ms < 1000 ? `${ms || "<1"} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function formatShare(part: number, whole: number): string {
  return whole === 0 ? "–" : `${Math.round((100 * part) / whole)}%`;
}

export function counted(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** "earned_leave" and "earnedLeave" are "Earned leave". */
export function sentence(name: string): string {
  const words = name.replace(/_+|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
