import { DATE_FORMS, exactly, type Reading, shiftOf } from "./date-forms.js";
import { DAY, MONTH, NOT_A_QUANTITY, plainText, THROUGH, WEEKDAY } from "./date-words.js";
import { addDays, datesIn, weekdayOnOrAfter } from "./dates.js";
import { halvesWorked, type WorkWeek } from "./work-week.js";

export interface Mention extends Reading {
  /** The words between it and the mention before. */
  before: string;
  /** For a whole week, its last working day. */
  through?: string | undefined;
}

export interface Mentions {
  mentions: Mention[];
  /** The words after the last. */
  rest: string;
}

const WEEK = String.raw`(?:the )?week after next|(?:the )?rest of (?:the|this) week|(?:this|next|last) week\b(?! of\b)`;
const JOINT = String.raw` ?(?:${THROUGH}|,? ?and|&|,) ?(?:${WEEKDAY},? )?(?:the )?`;

let patterns: { forms: RegExp[]; daysThenMonth: RegExp; monthThenDays: RegExp } | undefined;

function compiled(): NonNullable<typeof patterns> {
  return (patterns ??= {
    forms: [...DATE_FORMS.map(([form]) => form), WEEK].map(
      (form) => new RegExp(String.raw`\b(?:${form})\b`, "g"),
    ),
    daysThenMonth: new RegExp(
      String.raw`(?<![\d/.-]|\b${MONTH} )\b${DAY}(?=(?:${JOINT}${DAY}){1,9}(?: of)? ?(${MONTH})\b)`,
      "g",
    ),
    monthThenDays: new RegExp(
      String.raw`(?<=\b(${MONTH}) ${DAY}(?:${JOINT}${DAY}){0,9}${JOINT})${DAY}\b(?![/.]\d|(?: of)? ?${MONTH}\b)${NOT_A_QUANTITY}`,
      "g",
    ),
  });
}

/** Every date and week named in `written`, in order. */
export function mentionsIn(written: string, today: string, week: WorkWeek): Mentions {
  const { forms, daysThenMonth, monthThenDays } = compiled();
  // "6-10 Nov" and "Nov 6-10" say their month once for both days.
  const text = plainText(written).replace(daysThenMonth, "$& $1").replace(monthThenDays, "$1 $&");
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
    if (read) {
      mentions.push({ ...read(match.groups ?? {}, { text: match[0], today, weekStart }), before });
      continue;
    }
    namedWeek = addDays(weekStart, 7 * (match[0].endsWith("after next") ? 2 : shiftOf(match[0])));
    const worked = datesIn({ start: namedWeek, end: addDays(namedWeek, 6) }).filter(
      (date) => halvesWorked(week, date).length > 0,
    );
    const left = namedWeek === weekStart ? worked.filter((date) => date >= today) : worked;
    mentions.push({ ...exactly(left[0] ?? today), through: left.at(-1) ?? today, before });
  }
  return { mentions: withinWeek(mentions, namedWeek), rest: text.slice(position) };
}

/** In "Monday to Wednesday next week", the week only says which Monday. */
function withinWeek(mentions: Mention[], weekStart: string): Mention[] {
  const at = mentions.findIndex(({ through }) => through);
  const [previous, week, next] = [mentions[at - 1], mentions[at], mentions[at + 1]];
  const touches = (day?: Mention, later?: Mention): boolean =>
    day?.given === "weekday" &&
    /^(?:[ ,:]|of|from|on|morning|afternoon|off)*$/.test(later?.before ?? "");
  if (!week || !(touches(previous, week) || touches(next, next))) return mentions;
  return mentions
    .filter((mention) => mention !== week)
    .map((day) => (day.given === "weekday" ? { ...day, ...exactly(day.from(weekStart)) } : day));
}

/** A week starts on Monday, or on Sunday for those who work Sundays and not Fridays. */
function startOfWeek(today: string, week: WorkWeek): string {
  const works = (weekday: number): boolean => Boolean(week[weekday]?.flat().length);
  return weekdayOnOrAfter(addDays(today, -6), works(0) && !works(5) ? 0 : 1);
}
