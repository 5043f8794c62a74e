// Makes a message ready to be read for dates: less its story, and with its shorthand spelt out.
import { addDays, dayOf, weekdayOnOrAfter } from "../../../common/dates.js";
import { spellOut } from "../../../common/text.js";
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
import { A_DATE, withoutStory } from "./story.js";

const NOT_A_DAY = String.raw`\d+[-/.]\d+[-/.]\d+|\d+[/.:]\d+|\d+-[a-z]{3,}-\d+|\b(?:by|at|for|another|lr)[ -]\d+`;
const BARE_DAY = String.raw`\b([12]?\d|3[01]|0\d)\b${NOT_A_QUANTITY}(?=$|[,.!?)&-]| (?:[-&]|(?:and|to|with|is(?! too| enough| plenty)|works|would|should|till?|until|through|instead|too|as|also|only|not|but|off|then|please|pls|morning|afternoon)\b))`;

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
    ["(?:the )?middle (?:day|one)", () => own[Math.floor(own.length / 2)]!.date],
    ["the one (after|before)", (side) => `the week ${side}`],
    ["(?:the )?(?:rest|end) of (?:the|that) week", () => `until ${week.at(-1)}`],
    [
      "(?:(?:the|that) (?:whole|entire|full)(?: of (?:that|the))?|all(?: of)?(?: that| the)?|whole|entire) week(?! (?:after|before|of))",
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

/** "That day", and "the day after" when there is no draft, go by the date that was named before. */
function withReferents(text: string, days: Days, workdays: Workdays): string {
  const at = text.search(
    new RegExp(
      String.raw`\b(?:that (?:day|date|one)|(?:day|${WEEKDAY}) (?:after|before)|the (?:next|following) day)\b`,
    ),
  );
  const named =
    at > 0
      ? mentionsIn(text.slice(0, at), workdays.today, workdays.week).mentions.at(-1)
      : undefined;
  if (!named) return withOwnDates(text, days, workdays);
  const said = text.replace(/\bthat (?:day|date|one)\b/g, named.text);
  return withOwnDates(
    said,
    days.length > 0 ? days : [{ date: named.from(workdays.today) }],
    workdays,
  );
}

export function gistOf(line: string, days: Days, workdays: Workdays): string {
  const text = mendDates(spellOut(plainText(line)))
    .replace(/\bgood (morning|afternoon)\b/g, "")
    .replace(/\b(?:a )?couple(?: of)?\b/g, "2")
    .replace(/\b(?:a )?fortnight\b/g, "2 weeks")
    .replace(/\b(?:1\/2|0?\.5)(?: a)? day\b|\bhalf-?day\b/g, "half day")
    .replace(
      new RegExp(String.raw`\b(?:all|whole|entire)(?: month)?(?: of)? (${MONTH})\b(?! \d\d?\b)`),
      "1 $1 to end of $1",
    )
    .replace(
      new RegExp(String.raw`\b(${COUNT}) (more|extra|less|fewer)(?=\W*$| (?:please|at|on|to)\b)`),
      "$1 $2 days",
    )
    .replace(/\btake off (?=the (?:first|last) (?:\w+ )?days?\W*$)/, "drop ")
    .replace(new RegExp(`(?<=${WEEKDAY}|\\dth)'s (?=no|not|out|fine|ok)`), " is ")
    .replace(/ ?(?:->|→|=>) ?/g, " to ");
  const dated = withToday(withReferents(withOrdinals(text, days), days, workdays));
  return withoutStory(dated, days.length > 0, workdays);
}
