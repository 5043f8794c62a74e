// What one message does to the days of a draft. A first message edits an empty one.
import { isDeepStrictEqual } from "node:util";
import { wordDate } from "../../../common/dates.js";
import { isStopWord, words } from "../../../search/terms.js";
import { unreadable } from "../../calendar/date-forms.js";
import { type Amount, amountIn, byAmount, inAnotherMonth, isShift, lasting } from "./by-amount.js";
import { byDates, daysOf, firstDay, isOneDay } from "./by-dates.js";
import { type DatePhrase, phrasesIn } from "./date-phrases.js";
import { type Days, extentOf, holds, touches, type Workdays, worked } from "./draft.js";
import { speaksOfHalves } from "./halves.js";
import { reworded } from "./rewording.js";

export interface Edit {
  /** Undefined when the message says nothing of which days. */
  days: Days | undefined;
  /** The message as `reworded` gives it. */
  wording: string;
  phrases: DatePhrase[];
}

const AN_END = String.raw`(?:the |my )?(?:(start|beginning|first day)|end|finish|last day|return)(?: date)?`;
/** "The end stays put" shows that the rest of the message is about the start. */
const STAYS = new RegExp(
  String.raw`\b${AN_END}(?: is|['’]s| can| should)? (?:still )?(?:fine|ok|okay|proper|right|correct|good|unchanged|(?:stays?|remains?)(?: put| the same)?|the same|where it is|as (?:it )?is)\b|\b(?:come |be )?(?:back|return) (?:on )?the same day|\b(?:keep(?:ing)?(?: the same)?|same) ${AN_END}(?: the same| as (?:it )?is)?(?=$|[,.;!]| but| and)`,
  "i",
);
/** With none of these, and words that were not understood, a lone date may be meant in any way. */
const REPLACES_ALL =
  /\b(instead|rather|make (it|that)|change|switch|meant?|book|only|just|actually|sorry|no|about|better|go with|do|off|leave|take)\b/;

/** It throws a question when a detail is missing. `namesType` tells whether some words name a type of leave. */
export function editOf(
  line: string,
  draft: Days,
  workdays: Workdays,
  namesType: (text: string) => boolean = () => false,
): Edit {
  const stays = draft.length > 0 ? STAYS.exec(line) : null;
  const freeEnd = stays && ((stays[1] ?? stays[2]) ? "end" : "start");
  const wording = reworded(stays ? line.replace(STAYS, "") : line, draft, workdays);
  const { phrases, rest } = phrasesIn(wording, draft, workdays);
  const isDrafted = ({ ranges }: DatePhrase): boolean =>
    ranges.every(({ start, end }) => holds(draft, start) && holds(draft, end));
  // "Make Friday a half day" and "my Friday leave" point at a day, and do not ask for it alone.
  const points = (phrase: DatePhrase): boolean =>
    isDrafted(phrase) &&
    (phrase.role === "named" ||
      (phrase.role === "keep" && phrases.length > 1) ||
      (speaksOfHalves(phrase.words) &&
        isOneDay(phrase) &&
        !/\b(only|just) @/.test(phrase.words) &&
        !["start", "end", "back"].includes(phrase.role)) ||
      (phrase.role === "wanted" &&
        namesType(phrase.words) &&
        !/\b(it|that|instead|book)\b/.test(phrase.words)));
  const keepsLength = /\bsame (length|duration|(number|amount) of days)\b/.test(rest);
  const acting = lessRemarks(
    phrases.filter((phrase) => !points(phrase)),
    worked(draft, workdays),
  ).map((phrase): DatePhrase => {
    if (!isOneDay(phrase)) return phrase;
    if (freeEnd && ["wanted", "move"].includes(phrase.role)) return { ...phrase, role: freeEnd };
    const slides =
      phrase.role === "start" &&
      isShift(rest) &&
      /\b(it|everything|thing) (back|forward|up|out|by)\b/.test(rest);
    return keepsLength || slides ? { ...phrase, role: "move" } : phrase;
  });
  const amount = amountIn(rest);
  // In "I have a deadline on Monday, push it by two days", the date is only the reason.
  const moves = amount && /\b(push|move|shift|later|earlier)\b/.test(rest);
  if (acting.every(({ role }) => moves && role === "remove"))
    return { days: byAmount(`${freeEnd ?? ""} ${rest}`.trim(), draft, workdays), wording, phrases };
  const [only, other] = acting.filter(({ role }) => role !== "remove");
  const measured = acting.map((phrase) =>
    amount && !isShift(rest) && phrase === only && !other
      ? withLength(phrase, amount, workdays)
      : phrase,
  );
  if (only && acting.length === 1 && !amount) checkClear(only, worked(draft, workdays), rest);
  // "Same dates but December, and stop on the 4th" is two edits.
  const moved =
    /\bsame (dates|days)\b/.test(rest) && draft.length > 0 && inAnotherMonth(rest, draft, workdays);
  return { days: byDates(measured, moved || draft, workdays), wording, phrases };
}

/** Of two dates, the first may only be spoken of: "The 18th is taken. The 11th is free." */
function lessRemarks(phrases: readonly DatePhrase[], draft: Days): readonly DatePhrase[] {
  const [first, second, third] = phrases;
  if (first?.role !== "wanted" || !second || third || draft.length === 0) return phrases;
  if (isDeepStrictEqual(first.ranges, second.ranges)) return [second];
  if (second.role !== "wanted" || /\b(want|need|keep|with|plus)\b/.test(first.words))
    return phrases;
  if (firstDay(first) === draft[0]?.date && first.ranges.at(-1)?.end === draft.at(-1)?.date)
    return [second];
  const isSwap =
    isOneDay(first) &&
    isOneDay(second) &&
    touches(draft, first.ranges[0]!) &&
    !touches(draft, second.ranges[0]!);
  return isSwap ? [{ ...first, role: "remove" }, second] : phrases;
}

/** Several days are not given up for one on a guess. */
function checkClear(phrase: DatePhrase, draft: Days, rest: string): void {
  const isPlain = words(rest).filter((word) => !isStopWord(word)).length < 2;
  if (phrase.role !== "wanted" || !isOneDay(phrase) || draft.length < 2) return;
  if (isPlain || REPLACES_ALL.test(phrase.words) || speaksOfHalves(rest)) return;
  const date = firstDay(phrase);
  const choice = holds(draft, date) ? "drop" : "add";
  throw unreadable(
    `What should I do with ${wordDate(date)}: ${choice} it, start there, end there, or book only that day?`,
  );
}

/** "Three days from Monday" as a period. */
function withLength(phrase: DatePhrase, amount: Amount, workdays: Workdays): DatePhrase {
  const { role, form, ranges } = phrase;
  if (["add", "end", "back"].includes(role)) return phrase;
  if (
    form === "week" &&
    role !== "start" &&
    amount.unit === "day" &&
    amount.count < daysOf(ranges, []).length
  )
    throw unreadable("Which days of that week do you mean?");
  if (!isOneDay(phrase) && form !== "week") return phrase;
  const period = extentOf(lasting([{ date: firstDay(phrase) }], amount, workdays));
  return period ? { ...phrase, role: "only", ranges: [period] } : phrase;
}
