import { BadFile, BadRow, type Place } from "../../../import/findings.js";
import type { Job } from "../../../import/job.js";
import { anyOf, wordsOf } from "../../../import/table/cell.js";
import { addDays } from "../../../import/values/dates.js";
import type { Half } from "../work-week.js";
import type { Reach } from "./regions.js";

/** A closure from `first` to `last`, both included. */
export interface Holiday extends Place {
  calendar: string;
  name: string;
  first: string;
  last: string;
  /** The half that is off, if the other is worked. */
  half?: Half | undefined;
  reach?: Reach | undefined;
  /** A rule gave it, which says nothing of that year's other holidays. */
  repeats?: boolean;
}

const LONGEST_DAYS = 62;
const NOT_A_DAY_OFF = anyOf(
  `observances?, (?<!non |not )(optional|restricted), floating, floater, rh,
  (?<!non |not a |half )working day, not a (public |bank )?holiday, clock change, sporting event`,
);
const NOT_FOR_COMPANIES = /^(season|school|authorities)$/;

/** Whether a holiday's type says that people still work on it. */
export function isObservance(type: string): boolean {
  return [NOT_A_DAY_OFF, NOT_FOR_COMPANIES].some((words) => words.test(wordsOf(type)));
}

/** Whether a name says so in brackets: "Holi (Optional)". */
export function isMarkedObservance(name: string): boolean {
  return isObservance(/\((.*)\)/.exec(name)?.[1] ?? "");
}

export function calendarFlag({ options }: Job): string {
  if (options.calendar) return options.calendar;
  throw new BadFile("The file does not say which calendar it is for. Name it with --calendar.");
}

export function daysOf({ name, first, last }: Holiday): string[] {
  if (last < first) throw new BadRow(`${name} ends before it starts.`);
  if (last >= addDays(first, LONGEST_DAYS))
    throw new BadRow(`${name} lasts over ${LONGEST_DAYS} days.`);
  const days: string[] = [];
  for (let day = first; day <= last; day = addDays(day, 1)) days.push(day);
  return days;
}
