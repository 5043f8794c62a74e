// The dates that follow from others, and the time between two of them.
import {
  addDays,
  addMonths,
  dateOf,
  type DateRange,
  datesIn,
  dayOf,
  daysBetween,
  monthNumberOf,
  monthOf,
  weekdayOf,
  yearOf,
} from "../common/dates.js";
import { DAYS_IN, isNear } from "./arithmetic.js";
import { MOST_OPERANDS, type Source, type Workings } from "./facts.js";
import type { Amount, PartialDate } from "./figure.js";

/** A weekend and a day to bridge it. */
const NEARBY_DAYS = 3;
const LONG_WEEKENDS = [3, 4, 5];
const LONGEST_PERIOD = 14;

/** What the known date leaves out, such as its year, may be filled in. */
export function isDate(said: PartialDate, known: PartialDate, today: string): boolean {
  const finest = said.day ? "day" : said.month ? "month" : "year";
  const agrees = (part: "year" | "month" | "day"): boolean =>
    !said[part] || !known[part] || said[part] === known[part];
  if (!known[finest] || !agrees("day") || !agrees("month") || !agrees("year")) return false;
  if (said.year && !known.year && Math.abs(said.year - yearOf(today)) > 1) return false;
  const whole = { ...said, year: said.year ?? known.year, month: said.month ?? known.month };
  if (said.weekday === undefined || !whole.month) return true;
  return daysOf(whole, today).some((day) => weekdayOf(day) === said.weekday);
}

/** Without its year or month, a date is in this one, or else the next to come. */
function daysOf({ year, month, day }: PartialDate, today: string): string[] {
  if (!day) return [];
  if (!month)
    return [dateOf(yearOf(today), monthNumberOf(today) + (day < dayOf(today) ? 1 : 0), day)];
  const date = dateOf(year ?? yearOf(today), month, day);
  return year || date >= today ? [date] : [date, dateOf(yearOf(date) + 1, month, day)];
}

function daysIn(sources: readonly Source[], today: string): { day: string; source: Source }[] {
  return sources
    .flatMap((source) => source.facts().dates.map((date) => ({ date, source })))
    .slice(0, MOST_OPERANDS)
    .flatMap(({ date, source }) => daysOf(date, today).map((day) => ({ day, source })));
}

export function byCalendar(said: PartialDate, workings: Workings): Source[] | undefined {
  const { today, answer, recent, nearby } = workings;
  const is = (date: string): boolean => {
    const [year, month, day] = [yearOf(date), monthNumberOf(date), dayOf(date)];
    return isDate(said, { kind: "date", year, month, day }, today);
  };
  const around = said.month ? [-1, 1] : [-12, 12];
  if (!said.day && around.some((by) => is(`${addMonths(monthOf(today), by)}-01`))) return [];

  const period =
    said.isBound &&
    recent.find(({ facts }) => facts().dates.some((known) => boundsOf(known, today).some(is)));
  if (period) return [period];

  const spoken = [answer, ...recent].filter((source) => source.spoken);
  const meant = spoken.flatMap(({ facts }) =>
    facts().dates.flatMap((date) => daysMeant(date, today)),
  );
  const stated = daysIn([answer], today).map(({ day }) => day);
  if (meant.some(is) || daysWithin(stated).some(is)) return [];
  const isWithin = ({ start, end }: DateRange): boolean =>
    daysOf(said, today).some((day) => start <= day && day <= end && is(day));
  if (recent.flatMap(({ facts }) => facts().refused ?? []).some(isWithin)) return [];
  const steps = said.weekday === 6 || said.weekday === 0 ? [-2, -1, 1, 2] : [-1, 1];
  const beside = stated.flatMap((day) => steps.map((by) => addDays(day, by)));
  if ((said.weekday !== undefined || !said.month) && beside.some(is)) return [];
  const near = (day: string): string[] =>
    datesIn({ start: addDays(day, -NEARBY_DAYS), end: addDays(day, NEARBY_DAYS) });
  const close = nearby && daysIn(recent, today).find(({ day }) => near(day).some(is));
  if (close) return [close.source];

  // The end of a notice period that starts today, or of "3 days from 5 October".
  const starts = [today, ...meant, ...daysIn(spoken, today).map(({ day }) => day)];
  const lengths = answer.facts().quantities.map((each) => ({ ...each, source: answer }));
  const length = [...workings.operands(), ...lengths].find(({ value, unit, column, source }) => {
    if (column || !unit || !DAYS_IN[unit] || value * DAYS_IN[unit] > 20_000) return false;
    if (unit === "month" || unit === "year") {
      const months = unit === "year" ? value * 12 : value;
      return starts.some((start) => is(addMonths(monthOf(start), months) + start.slice(7)));
    }
    const days = value * DAYS_IN[unit];
    const ends = source.spoken ? [days, days - 1] : [days];
    // A balance that the answer quoted is no length of time from today.
    if (source === answer && unit === "day") return false;
    return days > 1 && starts.some((start) => ends.some((by) => is(addDays(start, by))));
  });
  return length && [length.source];
}

/** The first and the last day of a whole month or year. */
function boundsOf({ year, month, day }: PartialDate, today: string): string[] {
  if (day || !(year ?? month)) return [];
  const inYear = year ?? yearOf(today);
  return [dateOf(inYear, month ?? 1, 1), addDays(dateOf(inYear, (month ?? 12) + 1, 1), -1)];
}

/** Whether "tomorrow" or "this Friday" is a day that was looked up or asked about. With no date to misquote, it is. */
export function isDayInPoint(said: readonly PartialDate[], { today, recent }: Workings): boolean {
  const results = recent.filter(({ inPoint, spoken }) => inPoint && !spoken);
  if (daysIn(results, today).length === 0) return true;
  const known = recent
    .filter(({ inPoint, spoken }) => inPoint || spoken)
    .flatMap(({ facts }) =>
      facts().dates.flatMap((date) => [...daysOf(date, today), ...daysMeant(date, today)]),
    );
  const meant = said.flatMap((date) => daysMeant(date, today));
  return meant.some((day) => known.includes(day));
}

/** With no year, a day that comes twice is the next one, until the later year has been named. */
export function isLaterTwin(
  known: PartialDate,
  among: readonly PartialDate[],
  { today, answer, recent }: Workings,
): boolean {
  const { year, month, day } = known;
  if (!year || !month || !day || dateOf(year - 1, month, day) < today) return false;
  const isNamed = [answer, ...recent].some(
    ({ spoken, facts }) => spoken && facts().dates.some((date) => date.year === year),
  );
  return (
    !isNamed &&
    among.some((date) => date.year === year - 1 && date.month === month && date.day === day)
  );
}

/** The dates that "tomorrow" or "Monday" may be. */
function daysMeant({ daysAway, weekday, day }: PartialDate, today: string): string[] {
  if (daysAway !== undefined) return [addDays(today, daysAway)];
  if (weekday === undefined || day) return [];
  const ahead = (weekday - weekdayOf(today) + 7) % 7;
  return [ahead - 7, ahead, ahead + 7].map((days) => addDays(today, days));
}

/** Once an answer has named a short period, it may name the days in it. */
function daysWithin(stated: readonly string[]): string[] {
  return stated.flatMap((start, at) => {
    const end = stated[at + 1] ?? start;
    return start < end && daysBetween(start, end) <= LONGEST_PERIOD ? datesIn({ start, end }) : [];
  });
}

export function byDaysBetween(said: Amount, workings: Workings): Source[] | undefined {
  const { today, answer, recent, nearby } = workings;
  const size = said.unit ? DAYS_IN[said.unit] : said.ofThings && 1;
  if (!size) return undefined;
  const current = recent.filter(({ superseded }) => !superseded);
  const days = daysIn([answer, ...current], today).map(({ day, source }) => ({
    day,
    source,
    at: daysBetween(today, day),
  }));
  if (nearby && size === 1 && days.length > 1 && LONG_WEEKENDS.includes(said.value)) return [];
  const afterYears = answer.facts().quantities.at(-1)?.unit === "year";
  for (const [place, one] of days.entries()) {
    if (one.at && isTimeAway(said, Math.abs(one.at) / size, afterYears)) return [one.source];
    const anniversary = one.at < -365 && today.slice(0, 4) + one.day.slice(4);
    if (anniversary && size === 1 && isNear(said, Math.abs(daysBetween(today, anniversary))))
      return [one.source];
    for (let next = place + 1; next < days.length; next++) {
      const other = days[next]!;
      const gap = Math.abs(one.at - other.at);
      // A period counts both its ends, and a break the weekends around it.
      const isPeriod = next === place + 1 && one.source === other.source;
      const more = nearby ? [1, 3, 5] : isPeriod ? [1] : [];
      const found = gap > 0 && [0, ...more].some((extra) => isNear(said, (gap + extra) / size));
      if (found || (isPeriod && size === 1 && said.value === weekdaysFrom(one.day, other.day)))
        return [one.source, other.source];
    }
  }
  return undefined;
}

function weekdaysFrom(start: string, end: string): number | undefined {
  if (end <= start || daysBetween(start, end) > LONGEST_PERIOD * 3) return undefined;
  return datesIn({ start, end }).filter((day) => weekdayOf(day) % 6 > 0).length;
}

/** Long times are rounded, as in "four years and three months". */
function isTimeAway(said: Amount, exact: number, afterYears: boolean): boolean {
  const time = afterYears && said.unit === "month" ? exact % 12 : exact;
  return [time, Math.floor(time), Math.round(time), Math.floor(time * 2) / 2].some((rounded) =>
    isNear(said, rounded),
  );
}
