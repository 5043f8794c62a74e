// Makes a message ready to be read for dates: less its story, and with its shorthand spelt out.
import { addDays, dayOf, weekdayOnOrAfter } from "../../../common/dates.js";
import { spellOut } from "../../../common/text.js";
import { type Mention, mentionsIn, workedInWeek } from "../../calendar/date-mentions.js";
import {
  A_COUPLE,
  COUNT,
  countNamed,
  mendDates,
  MONTH,
  NOT_A_QUANTITY,
  plainText,
  WEEKDAY,
  weekdayNamed,
} from "../../calendar/date-words.js";
import { addWorkdays, type Days, extentOf, type Workdays, worked } from "./draft.js";
import { dateNear } from "./nearest-date.js";
import { A_DATE, withoutStory } from "./story.js";

/** They hold a word of time, and say nothing of when. */
const IDIOMS =
  /\b(?:good (?:morning|afternoon)|half[ -]term|my (?:other|better) half|after all|(?<=i am )after|on second thoughts?)\b/g;
const NOT_A_DAY = String.raw`\d+[-/.]\d+[-/.]\d+|\d+[/.:]\d+|\d+-[a-z]{3,}-\d+|\b(?:by|at|for|another|lr)[ -]\d+|\bwork(?:ing)? (?:till?|until) \d\b|\bbetween \d and (?:1[0-2]|\d)\b`;
const BARE_DAY = String.raw`\b([12]?\d|3[01]|0\d)\b${NOT_A_QUANTITY}(?=$|[,.!?)&-]| (?:[-&]|(?:and|n|to|with|is(?! too| enough| plenty)|works|would|should|till?|until|through|instead|too|as|also|only|not|but|off|then|please|pls|morning|afternoon)\b))`;

/** "Make it 3" and "two will do" leave out the word "days". */
const A_LENGTH =
  /^(?:\w+,? )*?(?:(?:make (?:it|that)|only|just) |(?=[a-z])(?<!\b(?:the|that|this|not|option|number|in|at|or|of) ))([1-5]|two|three|four|five)(?: (?:is enough|\w+(?: to)? do(?: it)?))?\W*$/;

/** "Till 23" is "till the 23rd". With no draft, a number needs a word such as "on" to be a day. */
function withOrdinals(text: string, days: Days): string {
  const count = A_LENGTH.exec(text)?.[1];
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
    if (!weekday) return earlier ? addWorkdays(start, -1, workdays) : addWorkdays(end, 1, workdays);
    return weekdayOnOrAfter(earlier ? addDays(start, -7) : addDays(end, 1), weekdayNamed(weekday));
  };
  const forms: [string, (first: string, second?: string) => string][] = [
    [
      String.raw`(?<!\b(?:a|one|\d) )(?:the )?(?:day|(${WEEKDAY})) (before|after|prior)(?: that| it)?(?! ${A_DATE}| (?:yesterday|lunch|noon|midday|christmas|all|the|my|our))`,
      (weekday, side = "") => beside(side, weekday),
    ],
    [
      `(?:the (?=next)|(?:the )?(?!next))(next|following|previous|preceding) (?:day|(${WEEKDAY}))`,
      beside,
    ],
    [
      String.raw`(?:the )?(first|second|last|final) (?:(${COUNT})(?: (?:working )?days?)?|days?)\b(?! week|(?<!day) half| of ${MONTH}|(?: (?:is|should|will|would|be|to|as|on|off|out|of leave))*:? ${A_DATE})`,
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
    ["the next week|next week after that", () => "the following week"],
    [
      String.raw`(week (?:of|commencing|beginning|starting)) (?:${WEEKDAY} )?(?:the )?(\d\d?(?:st|nd|rd|th))(?! (?:of )?${MONTH})`,
      (words, day = "") => {
        const [mention] = mentionsIn(day, workdays.today, workdays.week).mentions;
        return `${words} ${mention ? dateNear(mention, "wanted", extent, workdays) : day}`;
      },
    ],
    [`same ${COUNT} days`, () => "same days"],
    ["(?:the )?(?:rest|end) of (?:the|that) week", () => `until ${week.at(-1)}`],
    [
      "(?:(?:the|that) (?:whole|entire|full)(?: of (?:that|the))?|all(?: of)?(?: that| the)?|whole|entire) week(?! (?:after|before|of))",
      () => `${week[0]} to ${week.at(-1)}`,
    ],
  ];
  return forms.reduce(
    (said, [form, dates]) =>
      said.replace(
        new RegExp(String.raw`\b(?:${form})\b`, "g"),
        (_, first: string, second: unknown) =>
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

/** Words that stand for the date before them. */
const THAT_DAY = String.raw`\bthat (?:day|date|one)\b`;
const THOSE = String.raw`(?<=\b(?:remove|drop|skip|exclude|lose|include|cover|add) |\b(?:leave|take|cut) (?=\w+(?: days)? (?:out|off the))|\b(?:need|want|take|book) (?=\w+ (?:too|as well)))(?:it|that|(?:those|these|them|both)(?: two)?(?: days| dates)?)(?=\W*$|,| (?:out|off|too|as well|in|from|please|pls|and)\b)|(?<=\b(?:end|stop|finish|start)(?: it)? )(?:there|then)\b`;
const JOINS = /^,? ?(?:and|&|-|to|till?|until|through)? ?$/;

/** "That day", "remove those" and "the day after that" go by the dates that were named before. */
function withReferents(text: string, days: Days, workdays: Workdays): string {
  const { today, week } = workdays;
  const namedBefore = (at: number): Mention[] =>
    at > 0 ? mentionsIn(text.slice(0, at), today, week).mentions : [];
  const near = extentOf(days);
  const said = text.replace(
    new RegExp(near ? `${THAT_DAY}|${THOSE}` : THAT_DAY),
    (all, at: number) => {
      const named = namedBefore(at);
      const from = all.startsWith("that ")
        ? -1
        : named.findLastIndex(({ before }, place) => place === 0 || !JOINS.test(before));
      return (
        named
          .slice(from)
          .map(({ before, text: date }, place) => (place > 0 ? before : "") + date)
          .join("") || all
      );
    },
  );
  const beside = near
    ? String.raw`\bday (?:after|before) that\b`
    : String.raw`\b(?:(?:day|${WEEKDAY}) (?:after|before)|the (?:next|following) day)\b`;
  const named = namedBefore(text.search(new RegExp(beside))).at(-1);
  const date = named && (near ? dateNear(named, "named", near, workdays) : named.from(today));
  return withOwnDates(said, date ? [{ date }] : days, workdays);
}

export function reworded(line: string, days: Days, workdays: Workdays): string {
  const text = mendDates(spellOut(plainText(line)))
    .replace(IDIOMS, "")
    .replace(/\b(?:up ?to|to|till?|until|through) and including\b/g, "until")
    .replace(
      new RegExp(
        String.raw`\b(?:starting|initial|opening)(?= ${COUNT} days\b(?! (?:earl|later|sooner|before|after|from)))`,
      ),
      "first",
    )
    .replace(/\bworking week\b/g, "week")
    .replace(A_COUPLE, "2")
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
