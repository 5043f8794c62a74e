import { nthInMonth, weekdayOf } from "../../common/dates.js";
import { NTH, nthNamed, plainText, THROUGH, WEEKDAY, weekdayNamed } from "./date-words.js";

export const HALVES = ["morning", "afternoon"] as const;
export type Half = (typeof HALVES)[number];

/** The halves worked, by weekday (Sunday is 0) and then by its turn in the month (the first is 0). */
export type WorkWeek = readonly (readonly (readonly Half[])[])[];

/** One item of a work week, such as "Mon-Fri", "Saturday mornings" or "2nd and 4th Sat off". */
interface Term {
  weekdays: number[];
  turns: number[];
  halves: readonly Half[];
  off: boolean;
  /** What joins it to the term before. */
  joint: string;
}

const MAX_CHARACTERS = 200;
const EVERY_WEEKDAY = [0, 1, 2, 3, 4, 5, 6];
const EVERY_TURN = [1, 2, 3, 4, 5];

export const MONDAY_TO_FRIDAY: WorkWeek = EVERY_WEEKDAY.map((weekday) =>
  EVERY_TURN.map(() => (weekday >= 1 && weekday <= 5 ? HALVES : [])),
);

const TERM = new RegExp(
  String.raw`(?<joint>(?:[ ,;|/&+()]|and|plus|with|except|excluding|but not|the|every|all)*)` +
    String.raw`(?<turns>(?:${NTH}(?:[ ,/&]|and)+)*)(?<halfBefore>half(?:[ -]days?)?(?: on)? )?` +
    String.raw`(?<first>${WEEKDAY})s?\b\.?(?: ?${THROUGH} ?(?<last>${WEEKDAY})s?\b\.?)?` +
    String.raw`(?:[ (]+(?<half>morning|am|afternoon|pm|half(?:[ -]day)?)s?\b(?: only)?)?` +
    String.raw`(?:[ (]+(?:are )?(?:(?<off>off|holidays?)|worked|working)\b)?[).]*`,
  "gy",
);

/** Reads a work week as people write it. Undefined when it cannot be read, or has two readings. */
export function parseWorkWeek(text: string): WorkWeek | undefined {
  const terms = text.length <= MAX_CHARACTERS ? readTerms(text) : undefined;
  if (!terms || !shareOff(terms)) return undefined;
  const worked = terms.filter((term) => !term.off);
  const off = terms.filter((term) => term.off);
  // "2nd Saturday off" alone says nothing of Sundays.
  if (worked.length === 0 && !off.some(isWholeWeekdays)) return undefined;

  const week = EVERY_WEEKDAY.map((weekday) =>
    EVERY_TURN.map((turn) => {
      const covers = (term: Term): boolean =>
        term.weekdays.includes(weekday) && term.turns.includes(turn);
      // The last word on a day stands: "Mon-Sat, Saturday mornings".
      const halves = worked.length === 0 ? HALVES : (worked.filter(covers).at(-1)?.halves ?? []);
      return halves.filter(
        (half) => !off.some((term) => covers(term) && term.halves.includes(half)),
      );
    }),
  );
  // "Saturday mornings" alone is surely the end of a week whose start is missing.
  const halvesInMonth = week.flat(2).length;
  return halvesInMonth >= HALVES.length * EVERY_TURN.length ? week : undefined;
}

export function halvesWorked(week: WorkWeek, date: string): readonly Half[] {
  return week[weekdayOf(date)]?.[nthInMonth(date) - 1] ?? [];
}

function readTerms(written: string): Term[] | undefined {
  const text = plainText(written)
    .replace(/\.{2,}/g, "-")
    .replace(/\b(?:weekdays|m ?- ?f)\b/, "mon-fri")
    .replace(/\bweekends?\b/, "sat-sun");
  const matches = [...text.matchAll(TERM)];
  if (matches.map(([match]) => match).join("") !== text) return undefined;
  // "Mon-Sat (half day)" may be six half days, but is more likely one.
  if (matches.some(({ groups }) => groups?.last && groups.half?.startsWith("half")))
    return undefined;
  let excepted = false;
  return matches.map(({ groups = {} }) => {
    const { joint = "", turns, halfBefore, first = "", last = first, half = halfBefore } = groups;
    excepted ||= /except|excluding|but not/.test(joint);
    const from = weekdayNamed(first);
    const length = ((weekdayNamed(last) - from + 7) % 7) + 1;
    const off = excepted || groups.off !== undefined;
    return {
      weekdays: Array.from({ length }, (_, index) => (from + index) % 7),
      turns: turns?.match(new RegExp(NTH, "g"))?.map(nthNamed) ?? EVERY_TURN,
      halves: halvesNamed(half, off),
      off,
      joint,
    };
  });
}

/** On a "half day" the morning is worked and the afternoon is off. */
function halvesNamed(word: string | undefined, off: boolean): readonly Half[] {
  if (!word) return HALVES;
  const morning = word.startsWith("half") ? !off : word === "morning" || word === "am";
  return [morning ? "morning" : "afternoon"];
}

/** In "Sat and Sun off" one "off" serves both. False where it may or may not: "Mon-Fri, Sat, Sun off". */
function shareOff(terms: Term[]): boolean {
  for (let index = terms.length - 1; index > 0; index--) {
    const [before, term] = terms.slice(index - 1) as [Term, Term];
    const oneWholeDay = before.weekdays.length === 1 && before.halves === HALVES;
    const sameDay = before.weekdays[0] === term.weekdays[0];
    if (!term.off || before.off || !oneWholeDay || sameDay) continue;
    if (/except|excluding|but not|with/.test(term.joint)) continue;
    if (index > 1 && !/and|&|\//.test(term.joint)) return false;
    before.off = true;
  }
  return true;
}

function isWholeWeekdays(term: Term): boolean {
  return term.turns === EVERY_TURN && term.halves === HALVES;
}
