// Edits that name dates: each phrase's role, applied to the draft.
import { type DateRange, daysBetween, wordDate } from "../../../common/dates.js";
import { unreadable } from "../../calendar/date-forms.js";
import { startOfWeek } from "../../calendar/date-mentions.js";
import type { DatePhrase } from "./date-phrases.js";
import {
  addWorkdays,
  type Days,
  daysIn,
  extentOf,
  minus,
  plus,
  reaching,
  shifted,
  startingOn,
  touches,
  type Workdays,
  worked,
} from "./draft.js";

export const isOneDay = ({ ranges }: DatePhrase): boolean =>
  ranges.length === 1 && ranges[0]?.start === ranges[0]?.end;
export const firstDay = ({ ranges }: DatePhrase): string => ranges[0]!.start;

export function byDates(
  phrases: readonly DatePhrase[],
  draft: Days,
  workdays: Workdays,
): Days | undefined {
  const having = (...roles: DatePhrase["role"][]): DatePhrase[] =>
    phrases.filter(({ role }) => roles.includes(role));
  const [wanted, removed] = [
    having("wanted", "only", "keep", "move", "named"),
    having("remove").flatMap(({ ranges }) => ranges),
  ];
  if (having("remove").length === phrases.length && !removed.some((range) => touches(draft, range)))
    return undefined;

  let days = wanted.length > 0 ? withWanted(wanted, removed, draft, workdays) : draft;
  for (const phrase of having("start")) days = fromDay(phrase, days, workdays);
  for (const { ranges } of having("add")) days = plus(days, daysOf(ranges, draft));
  // After "9 to 15 December", the day of the flight back changes nothing.
  const isClosed = wanted.some((phrase) => !isOneDay(phrase));
  for (const phrase of isClosed ? having("end") : having("end", "back"))
    days = toDay(phrase, days, workdays);
  // "Until Friday, not Thursday" and "the 14th, not the 13th" name the old date, which is dealt with.
  const isOld = ({ start, end }: DateRange): boolean =>
    phrases.some(({ role }) => role !== "remove" && role !== "add") &&
    (start === draft[0]?.date ||
      end === draft.at(-1)?.date ||
      (draft.length > 0 && having("back").length > 0)) &&
    !having("remove").some((phrase) =>
      /except|exclud|without|skip|minus|drop|remove|work/.test(phrase.words),
    );
  return removed
    .filter((range) => !isOld(range))
    .reduce((left, range) => minus(left, range, workdays), days);
}

/** New days are of the draft's type. */
export function daysOf(ranges: readonly DateRange[], draft: Days): Days {
  return ranges.reduce<Days>((days, range) => plus(days, daysIn(range, draft[0]?.type)), []);
}

function withWanted(
  wanted: readonly DatePhrase[],
  removed: readonly DateRange[],
  draft: Days,
  workdays: Workdays,
): Days {
  const days = daysOf(
    wanted.flatMap(({ ranges }) => ranges),
    draft,
  );
  const [own, phrase] = [worked(draft, workdays), wanted[0]!];
  const extent = extentOf(own);
  if (!extent) return days;
  const [date, isSingle] = [firstDay(phrase), days.length === 1];
  if (isSingle && own.length === 1) return [{ ...own[0], date }];

  if (
    phrase.form === "week" &&
    wanted.length === 1 &&
    !/\b(all|whole|entire|full|rest|book|off)\b/.test(phrase.words)
  ) {
    const weeks = daysBetween(
      startOfWeek(extent.start, workdays.week),
      startOfWeek(date, workdays.week),
    );
    if (weeks !== 0) return shifted(draft, weeks);
  }
  const old = removed.filter((range) => touches(draft, range));
  if (
    old.length > 0 &&
    phrase.role !== "only" &&
    phrase.ranges.every(({ start, end }) => start === end)
  ) {
    const rest = old.reduce((left, range) => minus(left, range, workdays), draft);
    if (rest.length === 0 && isSingle && /\bto @/.test(phrase.words))
      return startingOn(draft, date, workdays);
    // Of 21 to 24 December, "the 28th, not the 24th" is a new end, and "Monday, not Friday" another day.
    const movesAnEnd =
      isSingle &&
      old.length === 1 &&
      rest.length > 0 &&
      (touches(draft, phrase.ranges[0]!) ||
        (phrase.form === "date" && !/\b(for|with) @/.test(phrase.words) && own.length > 2));
    if (movesAnEnd && old[0]?.start === extent.start) return fromDay(phrase, draft, workdays);
    if (movesAnEnd && old[0]?.end === extent.end && date >= extent.start)
      return toDay(phrase, draft, workdays);
    return plus(rest, days);
  }
  if (isSingle && phrase.role === "move") return startingOn(draft, date, workdays);
  return days.map((day) => draft.find((kept) => kept.date === day.date) ?? day);
}

/** A first day that is past the last moves the whole draft. */
function fromDay(phrase: DatePhrase, days: Days, workdays: Workdays): Days {
  const [start, extent] = [firstDay(phrase), extentOf(days)];
  if (!extent) return daysOf(phrase.ranges, days);
  const moves = start > extent.end || daysBetween(start, extent.start) > 7;
  return moves ? startingOn(days, start, workdays) : reaching(days, { start });
}

/** "Off until Friday" starts today. */
function toDay(phrase: DatePhrase, draft: Days, workdays: Workdays): Days {
  const days = draft.length > 0 ? draft : [{ date: workdays.today }];
  const [first, last] = [firstDay(phrase), phrase.ranges.at(-1)!.end];
  const backAtNoon = /afternoon|lunch|noon/.test(phrase.words);
  const end = phrase.role !== "back" || backAtNoon ? last : addWorkdays(first, -1, workdays);
  const start = days[0]!.date;
  if (last > start || end >= start) return reaching(days, { end: end < start ? start : end });
  throw unreadable(
    `The end, ${wordDate(end)}, is before the start, ${wordDate(start)}. Which dates do you mean?`,
  );
}
