// The period that a question about holidays, or a follow-up to one, asks for.
import {
  addDays,
  dateOf,
  type DateRange,
  monthNumberOf,
  monthOf,
  yearOf,
} from "../../../common/dates.js";
import type { Fields } from "../../../common/json.js";
import type { Caller, Filled, Utterance } from "../../../pipeline/tool.js";
import { lastLine, linesIn } from "../../answers.js";
import { asMeant, lastMeant } from "../../corrections.js";
import { recordOf } from "../../people/employee.js";
import { filled } from "../../phrasing.js";
import {
  type Choice,
  choiceIn,
  dateAfter,
  GONE_BY,
  HOW_MANY,
  LAST_ONE,
  meansLatest,
  picksOne,
  STILL_TO_COME,
} from "./holiday-choice.js";
import { periodPointedAt } from "./periods.js";
import { holidaysNamed } from "./holiday-names.js";
import type { Holiday } from "../holidays.js";
import { type CalendarDeps, listedHolidays } from "../schedule.js";
import { findDates } from "../spoken-dates.js";
import { monthsIn, monthsNext, yearIn } from "../spoken-months.js";
import { stepIn } from "../spoken-steps.js";
import { COMING_SHOWN, type Listing } from "../tools.js";

const PAST = /\b(?:were|was|did|back in)\b/;
const WHOLE_YEAR =
  /\b(?:whole|entire|full|all(?: of)?(?: the)?|rest of(?: the| this)?|for the|in the) (?:\w+ )?(?:year|20\d\d)\b/;
const OF_THE_SAME_LIST =
  /\b(?:how (?:far|long|soon|many)|(?:what|which) (?:day|date|ones|are they)|when is (?:it|that)|list them|(?:first|second|third|last) one)\b/;
const OTHER_SUBJECT =
  /\b(?:pay\w*|salary|slip|leave|balance|polic\w+|tickets?|who|anyone|casual|sick)\b/;

/** The caller's holidays from today to the end of next year. */
export async function comingHolidays(
  deps: CalendarDeps,
  { id, today }: Caller,
): Promise<Holiday[]> {
  const range = { start: today, end: dateOf(yearOf(today) + 1, 12, 31) };
  return listedHolidays(deps, await recordOf(deps, id), range);
}

/** The one that "the last holiday" or "when was Diwali?" means, which may be last year's. */
async function holidayGone(
  deps: CalendarDeps,
  { id, today }: Caller,
  line: string,
): Promise<Holiday | undefined> {
  if (!meansLatest(line) && !/\b(?:when|day|date) (?:was|did)\b(?!.*\bthis year)/.test(line))
    return undefined;
  const range = { start: dateOf(yearOf(today) - 1, 1, 1), end: addDays(today, -1) };
  const past = (await listedHolidays(deps, await recordOf(deps, id), range)).toReversed();
  return meansLatest(line) ? past[0] : holidaysNamed(line, past)[0];
}

/** The holidays that the last call listed. */
export function holidaysShown(earlier: Utterance["earlier"]): Holiday[] {
  const listing = earlier.findLast(({ name }) => name === "get_holidays")?.result;
  return (listing as Listing | undefined)?.holidays ?? [];
}

function callsForMonths(months: readonly string[]): Filled {
  return { args: months.map((month) => ({ year: yearOf(month), month: monthNumberOf(month) })) };
}

const callsForDays = ({ start, end }: DateRange): Filled =>
  callsForMonths([...new Set([start, end].map(monthOf))]);

export async function fillHolidays(deps: CalendarDeps, utterance: Utterance): Promise<Filled> {
  const { text, user } = utterance;
  const { today } = user;
  const line = lastMeant(text);
  const choice = choiceIn(line, [], today);
  if (choice.kind === "week") return callsForDays(choice.week);
  const coming = await comingHolidays(deps, user);
  const [named] = holidaysNamed(line, coming);
  const since = picksOne(line) ? dateAfter(line, today) : undefined;
  const months = monthsIn(line, today, PAST.test(line) ? -1 : 1);
  if (months.length > 0 && !named && !since && !/\b(?:until|till|before) /.test(line))
    return callsForMonths(months);

  const year = yearIn(line, today);
  const gone = year ? undefined : await holidayGone(deps, user, line);
  if (gone) return callsForMonths([monthOf(gone.date)]);
  if (GONE_BY.test(line)) return filled({ year: year ?? yearOf(today) });
  const one = since ? coming.find(({ date }) => date > since) : named;
  if (one && !year && !PAST.test(line))
    return filled({ year: coming.indexOf(one) < COMING_SHOWN ? undefined : yearOf(one.date) });
  // "Good Friday" is a holiday's name, and not the coming Friday.
  const days =
    named || picksOne(line) || HOW_MANY.test(line)
      ? undefined
      : (findDates(line, today) ?? periodPointedAt(utterance));
  if (days && "start" in days) return callsForDays(days);
  if (HOW_MANY.test(line) || LAST_ONE.test(line) || (named && !year))
    return filled({ year: year ?? yearOf(today) });
  if (
    (year ?? yearOf(today)) === yearOf(today) &&
    (STILL_TO_COME.test(line) || /\bnext\b/.test(line))
  )
    return filled();
  return filled({ year: year ?? (WHOLE_YEAR.test(line) ? yearOf(today) : undefined) });
}

export async function reviseHolidays(
  deps: CalendarDeps,
  said: Utterance,
  draft: readonly Fields[],
): Promise<Filled | undefined> {
  const utterance = { ...said, text: asMeant(said.text) };
  const { text, user, earlier } = utterance;
  const { today } = user;
  const line = lastLine(text);
  if (OTHER_SUBJECT.test(line)) return undefined;
  const same = { args: [...draft] };
  const listed = holidaysShown(earlier);
  if (holidaysNamed(line, await comingHolidays(deps, user)).length > 0) {
    const isListed = !draft[0]?.month && holidaysNamed(line, listed).length > 0;
    return isListed && !yearIn(line, today) ? same : fillHolidays(deps, utterance);
  }
  const choice = choiceIn(text, listed, today);
  const step = stepIn(text, 1);
  if (choice.kind === "week" && (step || /\bweek\b/.test(line))) return callsForDays(choice.week);

  const before = choiceIn(linesIn(text).slice(0, -1).join("\n"), listed, today);
  const chosen = "places" in before ? listed[before.places.at(-1) ?? 0] : undefined;
  if (step && !step.unit && chosen) return same;
  if (dateAfter(line, today) || (PAST.test(line) && !step && monthsIn(line, today, -1)[0]))
    return fillHolidays(deps, utterance);
  const period = periodNext(utterance, draft, choice, chosen?.date ?? today);
  if (period) return period;
  if (choice.kind === "count" && HOW_MANY.test(line) && !draft[0]?.year)
    return filled({ year: yearOf(today) });
  if (OF_THE_SAME_LIST.test(line)) return same;
  return picksOne(line) ? fillHolidays(deps, utterance) : undefined;
}

/** The month or year that a follow-up moves to. After a list of the coming ones, it moves from `day`. */
function periodNext(
  { text, user: { today } }: Utterance,
  draft: readonly Fields[],
  choice: Choice,
  day: string,
): Filled | undefined {
  const line = lastLine(text);
  const step = stepIn(text, 1);
  const periods = draft as readonly { year?: number; month?: number }[];
  const shown = periods.flatMap(({ year = yearOf(today), month }) =>
    month ? monthOf(dateOf(year, month, 1)) : [],
  );
  const wholeYear = shown.length === 0 ? periods.at(-1)?.year : undefined;
  const year = periods.at(-1)?.year ?? yearOf(day);
  const said = yearIn(line, today);

  // "And next year?" is all of it, unless it says "the same month".
  if (monthsIn(line, today, 1).length === 0 && !(shown[0] && /\bsame\b/.test(line))) {
    if (step && (step.unit ? step.unit === "year" : wholeYear))
      return filled({ year: year + step.count });
    if (said || WHOLE_YEAR.test(line)) {
      const isRest =
        choice.kind !== "count" && STILL_TO_COME.test(line) && (said ?? year) === yearOf(today);
      return filled({ year: isRest ? undefined : (said ?? year) });
    }
  }
  const within = wholeYear && !said && !step ? monthsIn(`${wholeYear}\n${line}`, today, 1) : [];
  const from = shown.length === 0 && step?.unit ? [monthOf(day)] : shown;
  const months = within.length > 0 ? within : monthsNext(text, from, today, 1);
  return months && callsForMonths(months);
}
