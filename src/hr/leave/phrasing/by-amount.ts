// Edits that name no date: "two more days", "a week later", "three days in all", "in March instead".
import {
  addDays,
  dateOf,
  type DateRange,
  dayOf,
  daysBetween,
  monthNumberOf,
  yearOf,
} from "../../../common/dates.js";
import { unreadable } from "../../calendar/date-forms.js";
import { COUNT, countNamed } from "../../calendar/date-words.js";
import { monthsIn, yearIn } from "../../calendar/spoken-months.js";
import {
  addWorkdays,
  type Days,
  extentOf,
  reaching,
  shifted,
  startingOn,
  type Workdays,
  worked,
} from "./draft.js";

export interface Amount {
  count: number;
  unit: string;
}

const AMOUNT = new RegExp(
  String.raw`(?<!half |half of |[./]|\b(?:not|instead of|rather than|have|got) )\b(?:(?<count>${COUNT}|an|another|the(?= week\b| month\b))(?: and a half|\.5)?[ -](?:(?:more|extra|additional|less|fewer|further|working|work|business|single|whole(?= w)|full(?= w)|sick|casual|vacation|annual|leave|pto) )*|(?=(?:following|previous) [wm]|week (?:after|before)|extra day))(?:following |previous |extra )?(?<unit>day|week|month)s?\b`,
);
const EARLIER =
  /\b(earlier|early|sooner|before|previous|prior|prepone|advance|(bring|pull)\w*( \w+){0,2} (forward|in by)|move (it |that )?up)\b/;
const LATER =
  /\b(later|late|after|following|postpone\w*|delay\w*|defer\w*|slip(s|ped)?|week on(?! \w)|push\w*|down the (road|line)|(move|shift|put|slide|bump|kick)( \w+){0,2} (back|out|on))\b/;
const MOVES = /\b(mov(e|ed|ing)|shift\w*|slide|reschedule|bump|whole thing|same days)\b/;
const LONGER =
  /\b(more|extra|additional|another|further|longer|extend\w*|add|plus|increase|lengthen|stretch|tack|throw)\b/;
const SHORTER =
  /\b(less|fewer|shorter|shorten\w*|reduced?|cut|trim|drop|remove|knock|shave|lop|chop|off the (end|start|front)|minus|lose)\b/;
const AT_START = /\b(start\w*|begin\w*|front|leave a|leaving|go a)\b/;
const AT_END = /\b(end\w*|finish\w*|return\w*|(come|coming|be|am|get) back|^back|stay)\b/;

/** "Can't manage a week. Three days." */
const REFUSED = /\bnot\b[^,.;!?]*[,.;!?]/g;

/** Whether an amount in these words is how far the leave moves, and not how long it is. */
export const isShift = (text: string): boolean =>
  new RegExp(
    String.raw`\b(days?|weeks?) (later|earlier|sooner)\b|\b(by|back|forward|up|out) ${COUNT} (day|week)`,
  ).test(text);

export function amountIn(text: string): Amount | undefined {
  const { count = "a", unit } = AMOUNT.exec(text)?.groups ?? {};
  const half = /\d\.5 days|and a half days/.test(text);
  return unit ? { count: (countNamed(count) || 1) + Number(half), unit } : undefined;
}

function addAmount(
  date: string,
  { count, unit }: Amount,
  sign: number,
  workdays: Workdays,
): string {
  if (unit === "day") return addWorkdays(date, sign * count, workdays);
  if (unit === "week") return addDays(date, sign * count * 7);
  return dateOf(yearOf(date), monthNumberOf(date) + sign * count, dayOf(date));
}

/** That long in all, from the same first day. */
export function lasting(days: Days, amount: Amount, workdays: Workdays): Days {
  const first = worked(days, workdays)[0];
  if (!first || amount.count < 1) return days;
  if (amount.count === 1 && amount.unit === "day") return [first];
  const start =
    amount.unit === "day" ? addWorkdays(addDays(first.date, -1), 1, workdays) : first.date;
  return reaching(days, { end: addWorkdays(addAmount(start, amount, 1, workdays), -1, workdays) });
}

/** Undefined when the words hold no such edit. */
export function byAmount(words: string, days: Days, workdays: Workdays): Days | undefined {
  const text = amountIn(words.replace(REFUSED, "")) ? words.replace(REFUSED, "") : words;
  const [amount, extent] = [amountIn(text), extentOf(worked(days, workdays))];
  if (!extent) return undefined;
  if (!amount) return inAnotherMonth(text, days, workdays);
  const { start, end } = extent;
  const by = (date: string, sign: number): string => addAmount(date, amount, sign, workdays);
  const direction = EARLIER.test(text) ? -1 : Number(LATER.test(text));
  const isMove = direction !== 0 && MOVES.test(text) && !/\b(extra|more|add)\b/.test(text);
  const growth = isMove
    ? 0
    : SHORTER.test(text)
      ? -1
      : Number(LONGER.test(text) || /\b(too|as well|also)\b/.test(text));
  const isTotal = new RegExp(
    String.raw`\bto (just |only )?${COUNT} |\b(in all|total|altogether)\b`,
  ).test(text);

  if (/\b(either|each|both) (sides?|ends?)\b|\bbefore and (\w+ ){0,2}after\b/.test(text))
    return within(days, { start: by(start, -(growth || 1)), end: by(end, growth || 1) });
  if (growth && !isTotal) {
    const atStart = AT_START.test(text) || (growth > 0 && direction < 0);
    return within(days, atStart ? { start: by(start, -growth) } : { end: by(end, growth) });
  }
  if (direction && AT_START.test(text) && !AT_END.test(text) && by(start, direction) <= end)
    return within(days, { start: by(start, direction) });
  if (direction && AT_END.test(text) && !AT_START.test(text))
    return within(days, { end: by(end, direction) });
  if (!direction && !isTotal && !MOVES.test(text) && isShift(text))
    throw unreadable("Should it be that much longer, shorter, earlier or later?");
  if (!direction && (isTotal || !MOVES.test(text))) return lasting(days, amount, workdays);
  if (!direction && /\bforward\b/.test(text)) throw unreadable("Should it be earlier or later?");
  const first = by(start, direction || 1);
  return amount.unit === "day"
    ? startingOn(days, first, workdays)
    : shifted(days, daysBetween(start, first));
}

function within(days: Days, ends: Partial<DateRange>): Days {
  const left = reaching(days, ends);
  if (left.length === 0) throw unreadable("That would leave no days. Which dates do you want?");
  return left;
}

/** "Sorry, I meant February." */
export function inAnotherMonth(text: string, days: Days, { today }: Workdays): Days | undefined {
  const start = days[0]!.date;
  const wanted = text.replace(
    /\b(not|instead of|rather than|from|my|(save|saving|keep)( \w+){1,4} for) (in |this |next )?\w+/g,
    "",
  );
  // Of two months, or of "next month", the one meant is not the one that the draft is in.
  const months = [...monthsIn(wanted, today, 1), ...monthsIn(wanted, start, 1)];
  const named = months.find((month) => !start.startsWith(month)) ?? months[0];
  const year = named ? yearOf(named) : yearIn(wanted, today);
  if (!year) return undefined;
  const first = dateOf(year, monthNumberOf(named ?? start), dayOf(start));
  if (dayOf(first) !== dayOf(start))
    throw unreadable(`That month has no day ${dayOf(start)}. Which dates do you mean?`);
  return shifted(days, daysBetween(start, first));
}
