// Finds the dates and weeks in a text, and leaves what they mean together to its callers.
import { once } from "../../common/async.js";
import { addDays, datesIn, nthWeekday, weekdayOnOrAfter } from "../../common/dates.js";
import {
  A_MONTH,
  DATE_FORMS,
  exactly,
  type Groups,
  inSomeMonth,
  type Reading,
  type Said,
  shiftOf,
} from "./date-forms.js";
import {
  DAY,
  mendDates,
  MONTH,
  NOT_A_QUANTITY,
  NTH,
  nthNamed,
  plainText,
  THROUGH,
  WEEKDAY,
} from "./date-words.js";
import { halvesWorked, type WorkWeek } from "./work-week.js";

export interface Mention extends Reading {
  text: string;
  /** The words between it and the mention before. */
  before: string;
  /** For a whole week, its last working day. */
  through?: string | undefined;
}

interface Mentions {
  mentions: Mention[];
  /** The words after the last. */
  rest: string;
}

/** "Put in a day" is not "in a day". */
const VERB_WITH_IN =
  /\b((?:put|putting|pencil|book|slot|fit|squeeze|cash|throw|add)(?: me)?) in\b/g;

const WEEK = String.raw`(?:the )?week after next|(?:the )?rest of (?:the|this) week|(?:the )?(?<nth>${NTH}|last) week (?:of|in) ${A_MONTH}|(?:this|next|last|coming) week\b(?! of\b)`;
const WEEK_OF = /\b(?:the )?(?:week (?:of|commencing|beginning|starting)|w\/c) $/;
/** It can match a text in only one way, or a long list of days would take exponential time. */
const JOINT = String.raw` ?(?:${THROUGH}|(?:, ?)?and|&|\+|,|or|n) ?(?:${WEEKDAY},? )?(?:the )?`;
const MONDAY = 1;

const compiled = once(() => ({
  forms: [...DATE_FORMS.map(([form]) => form), WEEK].map(
    (form) => new RegExp(String.raw`\b(?:${form})\b`, "g"),
  ),
  daysThenMonth: new RegExp(
    String.raw`(?<![\d/.-]|\b${MONTH} )\b${DAY}(?=(?:${JOINT}(${DAY})){1,9}(?: of)? ?(${MONTH})\b)`,
    "g",
  ),
  monthThenDays: new RegExp(
    String.raw`(?=\d)(?<=(?<!\d(?:st|nd|rd|th)? (?:of )?)\b(${MONTH}) ${DAY}(?:${JOINT}${DAY}){0,9}${JOINT})${DAY}\b(?![/.]\d|(?: of)? ?${MONTH}\b)${NOT_A_QUANTITY}`,
    "g",
  ),
  slashedDays: new RegExp(String.raw`\b(${DAY})/(?=${DAY} ${MONTH}\b)`, "g"),
}));

/** Every date and week named in `written`, in order. */
export function mentionsIn(written: string, today: string, week: WorkWeek): Mentions {
  const { forms, daysThenMonth, monthThenDays, slashedDays } = compiled();
  const text = mendDates(plainText(written))
    .replace(VERB_WITH_IN, "$1")
    .replace(slashedDays, "$1 and ")
    // "6-10 Nov" and "Nov 6-10" say their month once for both days.
    .replace(monthThenDays, "$1 $&")
    // In "28 to 3 Nov", the 28th is in the month before.
    .replace(daysThenMonth, (day, last: string, month: string) =>
      parseInt(day) > parseInt(last) + 14 ? `${parseInt(day)}th` : `${day} ${month}`,
    );
  const matches = forms
    .flatMap((form, index) =>
      [...text.matchAll(form)].map((match) => ({ match, read: DATE_FORMS[index]?.[1] })),
    )
    .sort((a, b) => a.match.index - b.match.index || b.match[0].length - a.match[0].length);

  const weekStart = startOfWeek(today, week);
  const mentions: Mention[] = [];
  let [position, namedWeek] = [0, ""];
  for (const { match, read } of matches) {
    if (match.index < position) continue;
    const before = text.slice(position, match.index);
    position = match.index + match[0].length;
    const [groups, said] = [match.groups ?? {}, { text: match[0], today, weekStart }];
    const reading = read?.(groups, said);
    if (reading && !WEEK_OF.test(before)) {
      mentions.push({ ...reading, text: match[0], before });
      continue;
    }
    namedWeek = startOfWeek(reading?.from(today) ?? dayInWeek(groups, said), week);
    const worked = workedInWeek(namedWeek, week);
    const left = namedWeek === weekStart ? worked.filter((date) => date >= today) : worked;
    const through = left.at(-1) ?? today;
    mentions.push({
      ...exactly(left[0] ?? today),
      through,
      text: match[0],
      before: before.replace(WEEK_OF, ""),
    });
  }
  return { mentions: withinWeek(mentions, namedWeek), rest: text.slice(position) };
}

/** A month's weeks are counted by their Mondays. */
function dayInWeek(groups: Groups, said: Said): string {
  const { nth } = groups;
  const { text, today } = said;
  if (!nth)
    return addDays(
      today,
      7 * (text.endsWith("after next") ? 2 : shiftOf(text.replace("coming", "next"))),
    );
  const place = nth === "last" ? -1 : nthNamed(nth);
  return inSomeMonth(groups, said, (year, month) => nthWeekday(year, month, MONDAY, place)).from(
    today,
  );
}

/** In "Monday to Wednesday next week", the week only says which Monday. */
function withinWeek(mentions: Mention[], weekStart: string): Mention[] {
  const at = mentions.findIndex(({ through }) => through);
  const [previous, week, next] = [mentions[at - 1], mentions[at], mentions[at + 1]];
  const touches = (day?: Mention, later?: Mention): boolean =>
    day?.given === "weekday" &&
    /^(?:[ ,:]|of|from|on|in|the|just|only|morning|afternoon|off)*$/.test(later?.before ?? "");
  if (!week || !(touches(previous, week) || touches(next, next))) return mentions;
  // The words before the week still lead up to the day after it.
  const lead = (day: Mention): string => (day === next ? week.before.trimEnd() : "") + day.before;
  return mentions
    .filter((mention) => mention !== week)
    .map((day) => ({
      ...day,
      before: lead(day),
      ...(day.given === "weekday" && exactly(day.from(weekStart))),
    }));
}

/** A week starts on Monday, or on Sunday for those who work Sundays and not Fridays. */
export function startOfWeek(date: string, week: WorkWeek): string {
  const works = (weekday: number): boolean => Boolean(week[weekday]?.flat().length);
  return weekdayOnOrAfter(addDays(date, -6), works(0) && !works(5) ? 0 : 1);
}

/** The usual working days of the week that holds `date`. */
export function workedInWeek(date: string, week: WorkWeek): string[] {
  const start = startOfWeek(date, week);
  return datesIn({ start, end: addDays(start, 6) }).filter(
    (day) => halvesWorked(week, day).length > 0,
  );
}
