// Makes a message ready to be read for dates: less its story, and with its shorthand spelt out.
import { addDays, dayOf, weekdayOnOrAfter } from "../../../common/dates.js";
import { spellOut } from "../../../common/text.js";
import { isStopWord, words } from "../../../search/terms.js";
import { unreadable } from "../../calendar/date-forms.js";
import { mentionsIn, workedInWeek } from "../../calendar/date-mentions.js";
import {
  COUNT,
  countNamed,
  mendDates,
  MONTH,
  NOT_A_QUANTITY,
  plainText,
  WEEKDAY,
  weekdayNamed,
} from "../../calendar/date-words.js";
import { type Days, extentOf, step, type Workdays, worked } from "./draft.js";

export const WHICH_DATES = 'Which dates? Say, for example, "next Monday" or "2 to 6 March".';

const A_DATE = String.raw`(?:the )?(?:\d|(?:${WEEKDAY}|${MONTH}|today|tomorrow|next|this)\b)`;
const SUBJECT = "(?:i|we|my|our|s?he|they|it|there|the [a-z]+)";
const CLAUSE_END = new RegExp(
  String.raw`(?<=(?<!\b(?:${MONTH}|${WEEKDAY})(?=\. \d))[.!?;] )|(?<=(?:,| -) )(?!${A_DATE})|(?<= )(?=(?:because|cos|so|but|since(?! ${A_DATE})|(?:as|and|when|while) ${SUBJECT}|for (?:my|our|his|her|an?|the)(?! (?:\d|day|week|whole|rest|next|morning|afternoon|half|first|last|following))|to attend)\b)`,
);

const ASKS_FOR_LEAVE =
  /\b(book|apply|request|mark|put (me|in|it|down)|log|make (it|that)|change|(move|shift|push) (it|that|my)|instead|extend|cost|leaves?(?! (for|at|early)\b)|off(?! to\b)|pto|vacation|[cesap]l|absent|away|ooo|out of (the )?office|(i am|be) out|sick day|not (be |able to )*(in|come|coming|make it|work|working|available))\b/;
const WANTS = /\b(need|want|like|can i|could i|please|pls|take|taking)\b/;
const NOT_THIS_LEAVE =
  /\b(was|were|took|had|already|(?<!\b(it|that|which)) (is|are|has) (\w+ )?(off|away|on leave|on vacation))\b(?! (hoping|thinking|wondering|planning))/;
/** A clause of these words and dates goes on from the one before. */
const GOES_ON =
  /^(back|return\w*|resum\w+|\w*join\w*|work\w*|office|desk|com(e|ing)|need|except|exclud\w+|skip\w*|drop|remove|add|plus|keep|includ\w+|inclusive|well|half|full|days?|weeks?|morning|afternoon|start\w*|end\w*|till?|sorry|wait|meant?|actually|please|pls|thanks|fine|ok|first|last|dates?)$/;
const NARRATES = new RegExp(
  String.raw`^(?:(?:because|cos|since|as|and|but|so) )?(?:i (?:have|had|got|woke)|my|our|s?he|they|there|for (?:my|our|his|her))\b`,
);

function weightOf(clause: string): number {
  return (
    2 * Number(ASKS_FOR_LEAVE.test(clause)) +
    Number(WANTS.test(clause)) -
    2 * Number(NOT_THIS_LEAVE.test(clause))
  );
}

/** The clauses that say which days are wanted. A wedding's date is not one of them, if others are given. */
function withoutStory(text: string, isEdit: boolean, { today, week }: Workdays): string {
  const clauses = text.split(CLAUSE_END).map((clause) => {
    const { mentions, rest } = mentionsIn(clause, today, week);
    const others = words([...mentions.map(({ before }) => before), rest].join(" "));
    const isBare = others.every((word) => isStopWord(word) || GOES_ON.test(word));
    const isSpan = mentions
      .slice(1)
      .some(({ before }) => /^ ?(-|to|till?|until|through) ?$/.test(before));
    return {
      clause,
      dated: mentions.length > 0,
      isBare,
      weight: weightOf(clause) + Number(isSpan) / 2,
    };
  });
  const dated = clauses.filter((clause) => clause.dated);
  const best = Math.max(
    ...dated.map(({ weight, isBare }) => (isBare ? Math.max(weight, 1) : weight)),
  );
  const kept = clauses.filter(({ clause, dated, isBare, weight }) =>
    dated
      ? isBare ||
        weight >= Math.min(best, 2) ||
        (isEdit && !NARRATES.test(clause) && !/^(because|cos|since|as|for|to|the)\b/.test(clause))
      : weight > 0 || !NARRATES.test(clause),
  );
  if (!isEdit && best < 1 && kept.filter((clause) => clause.dated).length > 1)
    throw unreadable(WHICH_DATES);
  return kept.map(({ clause }) => clause).join("");
}

const NOT_A_DAY = String.raw`\d+[-/.]\d+[-/.]\d+|\d+[/.:]\d+|\d+-[a-z]{3,}-\d+|\b(?:by|at|for|another|lr)[ -]\d+`;
const BARE_DAY = String.raw`\b([12]?\d|3[01]|0\d)\b${NOT_A_QUANTITY}(?=$|[,.!?)&-]| (?:[-&]|(?:and|to|till?|until|through|instead|too|as|also|only|not|but|off|then|please|pls|morning|afternoon)\b))`;

/** "Till 23" is "till the 23rd". With no draft, a number needs a word such as "on" to be a day. */
function withOrdinals(text: string, days: Days): string {
  const count = /^(?:\w+,? )*?(?:make (?:it|that)|only|just) ([1-5])\W*$/.exec(text)?.[1];
  if (count && !days.some(({ date }) => Math.abs(dayOf(date) - Number(count)) <= 2))
    return `make it ${count} days`;
  if (days.length === 0 && !/\b(the|on|from|till?|until|except) \d\d?\b/.test(text)) return text;
  return text.replace(new RegExp(`${NOT_A_DAY}|${BARE_DAY}`, "g"), (all, day?: string) =>
    day ? `${day}th` : all,
  );
}

/** "The day before" and "the last two days" as dates. */
function withOwnDates(text: string, days: Days, workdays: Workdays): string {
  const own = worked(days, workdays);
  const extent = extentOf(own);
  if (!extent) return text;
  const { start, end } = extent;
  const week = workedInWeek(start, workdays.week);
  const beside = (side: string, weekday?: string): string => {
    const earlier = /before|prior|previous|preceding/.test(side);
    if (!weekday) return earlier ? step(start, -1, workdays) : step(end, 1, workdays);
    return weekdayOnOrAfter(earlier ? addDays(start, -7) : addDays(end, 1), weekdayNamed(weekday));
  };
  const forms: [string, (first: string, second?: string) => string][] = [
    [
      String.raw`(?<!\b(?:a|one|\d) )(?:the )?(?:day|(${WEEKDAY})) (before|after|prior)(?: that| it)?(?! ${A_DATE}| (?:yesterday|lunch|noon|midday|christmas))`,
      (weekday, side = "") => beside(side, weekday),
    ],
    [
      `(?:the (?=next)|(?:the )?(?!next))(next|following|previous|preceding) (?:day|(${WEEKDAY}))`,
      beside,
    ],
    [
      String.raw`(?:the )?(first|second|last|final) (?:(${COUNT})(?: (?:working )?days?)?|days?)\b(?! (?:week|half)| of ${MONTH}|(?: (?:is|should|will|be|to|as|on|off|of leave))*:? ${A_DATE})`,
      (place, count = "1") => {
        const size = countNamed(count);
        const some =
          place === "first"
            ? own.slice(0, size)
            : place === "second"
              ? own.slice(1, 2)
              : own.slice(-size);
        return [...new Set(Object.values(extentOf(some) ?? extent))].join(" to ");
      },
    ],
    ["(?:the )?(?:rest|end) of (?:the|that) week", () => `until ${week.at(-1)}`],
    [
      "(?:(?:the|that) (?:whole|entire|full)|all(?: of)?(?: that| the)?|whole|entire) week(?! (?:after|before|of))",
      () => `${week[0]} to ${week.at(-1)}`,
    ],
  ];
  return forms.reduce(
    (said, [form, dates]) =>
      said.replace(new RegExp(String.raw`\b${form}\b`, "g"), (_, first: string, second: unknown) =>
        dates(first, typeof second === "string" ? second : undefined),
      ),
    text,
  );
}

/** "The next 3 days", and "the day off" from someone who names no day. */
function withToday(text: string): string {
  return text
    .replace(
      new RegExp(String.raw`\b(?:the )?next (${COUNT} (?:working )?days)\b(?! from| start)`),
      (_, length: string) => (/\btoday\b/.test(text) ? length : `${length} from tomorrow`),
    )
    .replace(/\b(till?|until|through|to) (?:the )?end of (?:the |this )?week\b/, "$1 this week")
    .replace(/\b(?:the )?rest of the day\b/, "this afternoon off")
    .replace(/\bday after(?=$|[,.?!]| off)/, "day after tomorrow")
    .replace(/\bthis (morning|afternoon)\b/g, (_, half: string, at: number) =>
      /(\b(take|taking|off|out|leave|half|half day|need|book|just|only|it|for|in) )$/.test(
        text.slice(0, at),
      ) ||
      /^this \w+ off/.test(text.slice(at)) ||
      (at === 0 && text.length < 20)
        ? `today ${half}`
        : "today",
    );
}

export function gistOf(line: string, days: Days, workdays: Workdays): string {
  const text = mendDates(spellOut(plainText(line)))
    .replace(/\bgood (morning|afternoon)\b/g, "")
    .replace(/\b(?:a )?couple(?: of)?\b/g, "2")
    .replace(/\b(?:a )?fortnight\b/g, "2 weeks")
    .replace(/\b(?:1\/2|0?\.5)(?: a)? day\b|\bhalf-?day\b/g, "half day")
    .replace(/ ?(?:->|→|=>) ?/g, " to ");
  const dated = withToday(withOwnDates(withOrdinals(text, days), days, workdays));
  return withoutStory(dated, days.length > 0, workdays);
}
