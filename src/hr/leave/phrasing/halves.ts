// Half days: "Friday afternoon", "I will work the morning", "make it a full day".
import { unreadable } from "../../calendar/date-forms.js";
import { type Half, HALVES } from "../../calendar/work-week.js";
import { phrasesIn } from "./date-phrases.js";
import { type Day, type Days, isIn, type Workdays, worked } from "./draft.js";

const MORNING = String.raw`mornings?|forenoon|(?:first|1st) half|(?:before|till?|until) (?:lunch\w*|noon|midday)|(?<=(?:day|the|only|just|@|^) ?\(?)a\.?m`;
const AFTERNOON = String.raw`afternoons?|leav(?:e|ing) early|(?:second|2nd|later) half|(?:after|post|from|at|by)[ -](?:lunch\w*|noon|midday)|(?<!\d ?)p\.?m`;
const PART = new RegExp(String.raw`\b(?:(${MORNING})|${AFTERNOON})\b`);
const WHOLE =
  /\b((full|whole|entire|complete)[ -]days?|all day|(no|not an?|not|remove the|drop the|without the|forget the|cancel the) half( days?)?)\b/;
const NOT_THAT =
  /\b(not|instead of|rather than) (the |an? |in the )?(morning|afternoon|(first|second) half|(full|whole) day)\b|\b(?<=(change|switch|swap|from) (the )?)(morning|afternoon) (to|for)\b/g;
const WORKS =
  /(?<!\b(not|off|of|from|leave|leaving)( be)? )\b(work|working|(be|come|coming) in|back|log(ging)? ?(on|in)|join|online|in the office)\b/;
const FLIPS =
  /\b(the other half|other way (a?round)|(flip|swap|switch) (it|that|the hal\w+)(?=$|[,.!]))/;
const HALF = /\bhalf\b|\d\.5\b/;

export const speaksOfHalves = (text: string): boolean =>
  PART.test(text) || HALF.test(text) || WHOLE.test(text) || FLIPS.test(text);

/** The half that is taken off. Someone who will work the morning is off in the afternoon. */
function partIn(clause: string): Half | undefined {
  const found = PART.exec(clause);
  if (!found) return undefined;
  return Boolean(found[1]) === WORKS.test(clause) ? "afternoon" : "morning";
}

/** The days with the half days that a reworded message sets or clears. */
export function withHalves(wording: string, days: Days, workdays: Workdays): Days {
  const own = worked(days, workdays);
  const text = wording.replace(NOT_THAT, "");
  if (FLIPS.test(text) && !PART.test(text))
    return days.map((day) => ({
      ...day,
      part: day.part && HALVES.find((half) => half !== day.part),
    }));
  const daysNamed = (words: string): Day[] => {
    const ranges = phrasesIn(words, days, workdays).phrases.flatMap((phrase) => phrase.ranges);
    return own.filter(({ date }) => ranges.some((range) => isIn(range, date)));
  };
  const clauses = text
    .split(
      /[,;.] |\b(?:to|(?:till?|until)(?! lunch| noon| midday)|through|with|and|but|plus)\b| - /,
    )
    .filter(speaksOfHalves);
  const parts = new Map<string, Half | undefined>();
  const isRange = /\b(to|till?|until|through)\b| - /.test(text) && own.length > 1;
  const halved = clauses.filter((other) => HALF.test(other)).flatMap(daysNamed);
  const onlyNamed = [daysNamed(text)].filter((named) => named.length === 1);

  for (const clause of clauses) {
    const part = WHOLE.test(clause) ? undefined : partIn(clause);
    if (!part && !WHOLE.test(clause)) continue;
    const all =
      own.length === 1 || !part || /\b(both|all|each|every|mornings|afternoons)\b/.test(clause);
    const place = /\b(first|last) day\b/.exec(clause)?.[1];
    const candidates = [
      place ? own.slice(...(place === "first" ? [0, 1] : [-1])) : daysNamed(clause),
      all ? own : halved,
      ...onlyNamed,
      own.filter((day) => day.part),
      own.filter(({ date }) => date === [...parts.keys()].at(-1)),
    ];
    const meant = candidates.find((some) => some.length > 0);
    if (!meant) throw unreadable(`Which day is the ${part} only?`);
    for (const { date } of meant) {
      // "From Monday morning to Friday afternoon" is five whole days.
      const atEdge = date === (part === "morning" ? own[0] : own.at(-1))?.date;
      const isWhole =
        (isRange && atEdge && !/half|only|just/.test(clause)) ||
        (parts.get(date) && parts.get(date) !== part);
      parts.set(date, isWhole ? undefined : part);
    }
  }
  const result = days.map((day) =>
    parts.has(day.date) ? { ...day, part: parts.get(day.date) } : day,
  );
  if (parts.size === 0 && HALF.test(text) && !(own.length === 1 && own[0]?.part))
    throw unreadable(
      `Which half is that: the morning or the afternoon${own.length > 1 && clauses.flatMap(daysNamed).length === 0 ? ", and of which day" : ""}?`,
    );
  return result;
}
