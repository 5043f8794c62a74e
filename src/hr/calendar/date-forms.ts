import {
  addDays,
  dateOf,
  monthNumberOf,
  MONTHS,
  nthWeekday,
  weekdayOf,
  weekdayOnOrAfter,
  wordDate,
  yearOf,
} from "../../common/dates.js";
import { ToolError } from "../../pipeline/result.js";
import {
  COUNT,
  countNamed,
  DAY,
  MONTH,
  monthNamed,
  NOT_A_QUANTITY,
  NTH,
  nthNamed,
  WEEKDAY,
  weekdayNamed,
} from "./date-words.js";

/** A date as it was said, perhaps without its year or month. */
export interface Reading {
  given: "weekday" | "day" | "month" | "year";
  /** Fills in what was left out with the first fit from `anchor`: forwards, or with -1 backwards. */
  from(anchor: string, direction?: 1 | -1): string;
}

export interface Said {
  text: string;
  today: string;
  /** The first day of the speaker's current week. */
  weekStart: string;
}

export type Groups = Record<string, string | undefined>;

/** "29 Dec", said on 4 January, is the one just gone. */
const RECENT_DAYS = 31;

const YEAR = String.raw`(?:,? (?<year>\d{4}|(?:this|next|last) year)|(?<=[a-z])-(?<shortYear>\d{4}|\d\d)(?![ -]?${MONTH}))?`;
/** Good Friday is not the coming Friday. */
const FEAST = "(?:good|easter|holy|maundy|palm|shrove|ash|whit|black|cyber)";
const ON_WEEKDAY = String.raw`(?:(?<weekday>${WEEKDAY})[,.]? )?(?:the )?`;
export const A_MONTH = `(?<month>${MONTH}|(?:this|next|last|the) month)`;
/** What else is counted in ordinals. */
const RANKED =
  "(?:birthday|anniversary|wedding|floor|grade|year|child|baby|round|dose|opinion|shift|attempt|semester|trimester)";
const SHIFTS: Record<string, number> = { last: -1, next: 1 };
const NEARBY: Record<string, number> = {
  before: -2,
  yesterday: -1,
  tomorrow: 1,
  tmrw: 1,
  after: 2,
};

/** Each way of saying a date. Where two match at one place, the longer match wins. */
export const DATE_FORMS: readonly [string, (groups: Groups, said: Said) => Reading][] = [
  [
    String.raw`${ON_WEEKDAY}(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)(?:t(?:00:00|23:59)[\d:.]*(?:z|[+-]\d\d:?\d\d)?)?`,
    calendarDate,
  ],
  [`${ON_WEEKDAY}(?<day>${DAY})(?: of | in |[ -])?(?<month>${MONTH})${YEAR}`, calendarDate],
  [`${ON_WEEKDAY}(?<day>${DAY}) of ${A_MONTH}`, calendarDate],
  [
    String.raw`${ON_WEEKDAY}(?<month>${MONTH})\.? ?(?:the )?(?<day>${DAY})\b${NOT_A_QUANTITY}${YEAR}`,
    calendarDate,
  ],
  [
    String.raw`(?<!(?:\b(?:my|our|a|his|her|their)|s'|(?<!\b(?:it|that))'s) )${ON_WEEKDAY}(?<day>\d\d?)(?:st|nd|rd|th)\b(?! ${WEEKDAY}| ${RANKED})${NOT_A_QUANTITY}`,
    calendarDate,
  ],
  [
    String.raw`${ON_WEEKDAY}(?<!/)(?<one>\d\d?)(?<mark>[-/.])(?<other>\d\d?)\k<mark>(?<shortYear>\d{4}|\d\d)`,
    numericDate,
  ],
  [
    String.raw`${ON_WEEKDAY}(?!24/7\b)(?<one>\d\d?)/(?<other>\d\d?)\b(?! (?:of )?a day)${NOT_A_QUANTITY}`,
    numericDate,
  ],
  [
    `(?:the )?(?<nth>${NTH}|last) (?<weekday>${WEEKDAY}) (?:of|in) ${A_MONTH}${YEAR}`,
    nthWeekdayDate,
  ],
  [
    String.raw`(?!(?<=\b(?:i|we|s?he|they) )sat\b|(?<=\b(?:the|some|of) )sun\b)(?<!\b${FEAST} )(?:(?<which>this|next|last|(?:this )?(?:up)?coming) )?(?<weekday>${WEEKDAY})`,
    weekdayDate,
  ],
  [
    `(?:the )?(?<weekday>${WEEKDAY}) after next`,
    (groups, said) => exactly(addDays(weekdayDate({ ...groups, which: "next" }, said).from(""), 7)),
  ],
  [`(?<count>a) (?<unit>week) on (?<weekday>${WEEKDAY})`, weeksOn],
  [`(?<weekday>${WEEKDAY}) in (?<count>${COUNT}) (?<unit>week)s?`, weeksOn],
  [
    `(?:the )?(?:end|last day) of ${A_MONTH}`,
    (groups, said) => inSomeMonth(groups, said, (year, month) => dateOf(year, month + 1, 0)),
  ],
  [
    "(?:the )?day (?:(?<far>after) tomorrow|(?<past>before) yesterday)|(?<near>today|tomorrow|tmrw|yesterday|this morning|this afternoon)",
    ({ far, past, near = "" }, { today }) =>
      exactly(addDays(today, NEARBY[far ?? past ?? near] ?? 0)),
  ],
  [`in (?<count>${COUNT}) (?<unit>day|week)s?`, (groups, { today }) => offset(today, groups, 1)],
  [`(?<count>${COUNT}) (?<unit>day|week)s? ago`, (groups, { today }) => offset(today, groups, -1)],
];

export function unreadable(message: string): ToolError {
  return new ToolError(
    "invalid_arguments",
    message,
    "Ask the user which date they mean, then send it as YYYY-MM-DD.",
  );
}

export function exactly(date: string): Reading {
  return { given: "year", from: () => date };
}

/** -1 for "last ...", 1 for "next ...", else 0. */
export function shiftOf(words: string): number {
  return SHIFTS[words.slice(0, 4)] ?? 0;
}

function offset(today: string, { count = "", unit }: Groups, direction: number): Reading {
  return exactly(addDays(today, direction * countNamed(count) * (unit === "week" ? 7 : 1)));
}

function weeksOn(groups: Groups, said: Said): Reading {
  return offset(weekdayDate(groups, said).from(said.today), groups, 1);
}

/** "Next Friday" is the Friday of next week; "last Friday" is the latest one before today. */
function weekdayDate({ which, weekday = "" }: Groups, { today, weekStart }: Said): Reading {
  const first = (from: string): string => weekdayOnOrAfter(from, weekdayNamed(weekday));
  if (which === "next") return exactly(first(addDays(weekStart, 7)));
  if (which === "last") return exactly(first(addDays(today, -7)));
  if (which) return exactly(first(which === "this" ? today : addDays(today, 1)));
  return {
    given: "weekday",
    from: (anchor, direction) => first(addDays(anchor, direction === -1 ? -6 : 0)),
  };
}

/** Either figure of "11/3" could be the month. */
export function isAmbiguous(one: number, other: number): boolean {
  return one !== other && [one, other].every((number) => MONTHS[number - 1]);
}

function numericDate(groups: Groups, said: Said): Reading {
  const [one, other] = [Number(groups.one), Number(groups.other)];
  if (isAmbiguous(one, other)) {
    const question = `"${said.text}" could be ${one} ${MONTHS[other - 1]} or ${other} ${MONTHS[one - 1]}. Which do you mean?`;
    return {
      given: "year",
      from() {
        throw unreadable(question);
      },
    };
  }
  return calendarDate(
    { ...groups, day: String(Math.max(one, other)), month: String(Math.min(one, other)) },
    said,
  );
}

function calendarDate(groups: Groups, said: Said): Reading {
  const day = parseInt(groups.day ?? "");
  const reading = inSomeMonth(groups, said, (year, month) => dateOf(year, month, day));
  return {
    given: reading.given,
    from(anchor, direction) {
      const date = reading.from(anchor, direction);
      if (!groups.weekday || weekdayNamed(groups.weekday) === weekdayOf(date)) return date;
      throw unreadable(
        `"${said.text}" names the wrong weekday: that date is ${wordDate(date)}. Which day do you mean?`,
      );
    },
  };
}

function nthWeekdayDate(groups: Groups, said: Said): Reading {
  const { nth = "", weekday = "" } = groups;
  return inSomeMonth(groups, said, (year, month) =>
    nthWeekday(year, month, weekdayNamed(weekday), nth === "last" ? -1 : nthNamed(nth)),
  );
}

/** `dateIn` may run over into the next month, which shows that there is no such date. */
export function inSomeMonth(
  groups: Groups,
  { text, today }: Said,
  dateIn: (year: number, month: number) => string,
): Reading {
  const { year, month } = yearAndMonth(groups, today);
  const given = year !== undefined ? "year" : month !== undefined ? "month" : "day";
  return {
    given,
    from(anchor, direction = 1) {
      const limit = addDays(anchor, given === "month" ? -direction * RECENT_DAYS : 0);
      for (const step of given === "year" ? [0] : [0, direction]) {
        const first =
          month === undefined
            ? dateOf(yearOf(limit), monthNumberOf(limit) + step, 1)
            : dateOf((year ?? yearOf(limit)) + step, month, 1);
        const date = dateIn(yearOf(first), monthNumberOf(first));
        const passed = direction > 0 ? date < limit : date > limit;
        const real =
          monthNumberOf(date) === (month ?? monthNumberOf(first)) &&
          yearOf(date) === (year ?? yearOf(date));
        if (real && (given === "year" || !passed)) return date;
      }
      throw unreadable(`"${text}" is not a date that exists. Which day do you mean?`);
    },
  };
}

function yearAndMonth(
  { year, shortYear, month }: Groups,
  today: string,
): { year: number | undefined; month: number | undefined } {
  if (month?.endsWith(" month")) {
    const first = dateOf(yearOf(today), monthNumberOf(today) + shiftOf(month), 1);
    return { year: yearOf(first), month: monthNumberOf(first) };
  }
  const digits = year ?? shortYear?.padStart(4, "20");
  return {
    year: digits?.endsWith("year")
      ? yearOf(today) + shiftOf(digits)
      : digits
        ? Number(digits)
        : undefined,
    month: month ? (/\d/.test(month) ? Number(month) : monthNamed(month)) : undefined,
  };
}
