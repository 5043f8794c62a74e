import { anyOf, wordsOf } from "../../../import/cell.js";
import { BadFile, type Place } from "../../../import/findings.js";
import type { Job } from "../../../import/importer.js";
import type { Half } from "../work-week.js";

/** A holiday as a file gives it, from `first` to `last`, both included. */
export interface Closure extends Place {
  calendar: string;
  name: string;
  first: string;
  last: string;
  /** The half that is off, if the other is worked. */
  half?: Half;
  reach?: Reach;
  /** A rule gave it, which says nothing of that year's other holidays. */
  repeats?: boolean;
}

export type Span = Pick<Closure, "first" | "last" | "half">;

const MOST_HOLIDAYS = 50_000;

const NOT_A_DAY_OFF = anyOf(
  `observances?, (?<!non |not )(optional|restricted), floating, floater, rh,
  (?<!non |not a |half )working day, not a (public |bank )?holiday, clock change, sporting event`,
);
const NOT_FOR_COMPANIES = /^(season|school|authorities)$/;

/** Whether a holiday's type says that people still work on it, or its name does: "Holi (Optional)". */
export function isObservance(name: string, types: readonly string[]): boolean {
  const said = [/\((.*)\)/.exec(name)?.[1] ?? "", ...types].map(wordsOf);
  return said.some((words) => NOT_A_DAY_OFF.test(words) || NOT_FOR_COMPANIES.test(words));
}

export function calendarFlag({ options }: Job): string {
  if (options.calendar) return options.calendar;
  throw new BadFile("The file does not say which calendar it is for. Name it with --calendar.");
}

export function assertFewEnough(holidays: number): void {
  if (holidays > MOST_HOLIDAYS) throw new BadFile(`The limit is ${MOST_HOLIDAYS} holidays.`);
}

/** Where a holiday is kept, when that is not everywhere. A list may not say: `places` is then empty. */
export interface Reach {
  places: string[];
  /** It is kept everywhere but in `places`. */
  except?: boolean;
}

const HALF_A_DAY = anyOf(
  String.raw`half ?days?, partial day, half (a|working|work) day, half holiday, 1 2 day, early clos\w+, clos\w+ early`,
);
const BARE_HALF = /^(half|1 2|0? ?50?( days?)?)$/;
const MORNING = anyOf("mornings?, forenoon, a ?m, first half, 1st half");
const AFTERNOON = anyOf("afternoons?, p ?m, second half, 2nd half");
/** "Parade in the morning" says nothing of time off. */
const OF_TIME_OFF = anyOf(String.raw`only, off, holiday, clos\w+, work\w*, open\w*`);
const OF_WORK = anyOf(String.raw`work\w*, open\w*`);
const OF_REST = anyOf(String.raw`off, clos\w+, no work, non working`);
const MIDDAY = String.raw`(noon|midday|lunch\w*|(1[1-5]|0?[1-3])( ?[0-5]\d)?( ?[ap] ?m|h)|1[1-5] [0-5]\d)`;
const FROM_MIDDAY = anyOf(`(from|after|at) (12 )?${MIDDAY}`);
const UNTIL_MIDDAY = anyOf(`(until|till|before|up to) (12 )?${MIDDAY}`);

/**
 * The half that is off, if a holiday's name or the notes on it (its type, a remark) say that only
 * one is. On a "half day" the morning is worked, unless they say otherwise.
 */
export function halfSaid(name: string, notes: readonly string[]): Half | undefined {
  // Only what is added to a name counts, or "Christmas Morning" would.
  const [title = "", ...added] = name.split(/[()[\],;]|:(?!\d)| [-–—] /);
  const ending = /\b(morning|afternoon) (only|off)$/i.exec(title.trim())?.[0] ?? "";
  const said = [ending, ...added, ...notes].flatMap((note) => note.split(/[,;]/));
  const isHalf =
    [name, ...notes].some((text) => HALF_A_DAY.test(wordsOf(text))) ||
    said.some((note) => /half|[.½/]/i.test(note) && BARE_HALF.test(wordsOf(note))) ||
    notes.some((note) => Number(note.replace(",", ".")) === 0.5);
  const sides = said.map((note) => sideIn(wordsOf(note), isHalf));
  return sides.find(Boolean) ?? (isHalf ? "afternoon" : undefined);
}

function sideIn(note: string, isHalf: boolean): Half | undefined {
  const isWork = OF_WORK.test(note) && !OF_REST.test(note);
  const off = (isMorning: boolean): Half => (isMorning === isWork ? "afternoon" : "morning");
  const isSide = (side: RegExp): boolean => side.test(note) && !/\d [ap] ?m\b/.test(note);
  const isBare = !note.replace(MORNING, "").replace(AFTERNOON, "").replace(FROM_MIDDAY, "");
  if (!isHalf && !isBare && !OF_TIME_OFF.test(note) && !/^(until|till) /.test(note))
    return undefined;
  if (FROM_MIDDAY.test(note) || UNTIL_MIDDAY.test(note)) return off(UNTIL_MIDDAY.test(note));
  return isSide(MORNING) === isSide(AFTERNOON) ? undefined : off(isSide(MORNING));
}

/** The half that a closure between two hours of one day fills. A meeting fills neither. */
export function halfBetween(from: number, to: number): Half | undefined {
  if (from <= 9 && to >= 12 && to <= 14) return "morning";
  return from >= 11.5 && from <= 14 && to >= from + 4 ? "afternoon" : undefined;
}
