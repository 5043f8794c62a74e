// What the words around a figure add to it.
import type { Amount, Figure, Parsed, Reading } from "./figure.js";
import type { Tokens } from "./tokens.js";
import { meaningOf } from "./vocabulary.js";

const EXAMPLE_REACH = 8;
/** In tokens. */
const LONGEST_QUESTION = 30;
/** ", which falls on a". */
const MOST_BEFORE_WEEKDAY = 5;
const JOINER = /^([,.|(:'’-]|which|that|it|on)$/;
const LONGEST_LABEL = 80;
/** Not the "days" of "for 2 days", which has its own number. */
const MEASURE_WORD = /(?<![\p{L}\p{M}]|\d )(?:[\p{L}\p{M}]{2,}|\p{Sc})/gu;

/** A figure that was read, and the place of the first token after it. */
export interface Earlier {
  figure: Figure;
  next: number;
}

/** The figures that were parsed at a place, as their surroundings make them. */
export function inSurroundings(
  tokens: Tokens,
  at: number,
  { figures, next }: Parsed,
  earlier: Earlier | undefined,
): Figure[] {
  const [first] = figures;
  const dated = first && earlier && asWeekdayOf(earlier, tokens, at, first);
  if (dated) return [dated];
  const isBound = (): boolean =>
    [at - (tokens.at(at - 1).means.dayLead ? 2 : 1), next].some(
      (place) => tokens.at(place).means.bound,
    ) || /\d\s?-\s?\d\d?\.?\s/.test(tokens.text.slice(first!.start, figures.at(-1)!.end + 1));
  const placed = (reading: Reading, { start, loose }: Figure): Reading => {
    if (loose || reading.kind === "reference") return reading;
    if (reading.kind === "date")
      return reading.month ? { ...reading, isBound: isBound() } : reading;
    return reading.unit ? reading : { ...reading, heading: headingOf(tokens.text, start) };
  };
  return figures.map((figure) => ({
    ...figure,
    readings: figure.readings.map((reading) => placed(reading, figure)),
    mood: figure.loose ? moodOfLoose(tokens, at) : moodOf(tokens, at, figure),
  }));
}

/** In "29 January, a Friday" and "| 29 Jan | Friday |", the weekday is that date's. */
function asWeekdayOf(
  { figure: date, next }: Earlier,
  tokens: Tokens,
  at: number,
  figure: Figure,
): Figure | undefined {
  const { weekday } = tokens.at(at).means;
  if (weekday === undefined || !figure.loose || at - next > MOST_BEFORE_WEEKDAY) return undefined;
  const between = Array.from({ length: at - next }, (_, step) => tokens.at(next + step));
  const joins = between.every(
    ({ text, means }) => means.dating ?? means.article ?? JOINER.test(text),
  );
  // "The day after 23 October is Monday" speaks of another day.
  const isOfThatDay = between.some(({ text, means }) => means.dating ?? text === ".")
    ? between.some(({ means }) => means.dating) && tokens.at(at - 1).means.article
    : /^[,.;!|)\n]$/.test(tokens.at(at + 1).text);
  const readings = date.readings.flatMap((reading) =>
    reading.kind === "date" && reading.day && reading.month ? { ...reading, weekday } : [],
  );
  return joins && isOfThatDay && readings.length > 0
    ? { ...figure, readings, loose: false }
    : undefined;
}

/** The one measure that a figure's label names, if there is just one. */
function headingOf(text: string, start: number): Amount["heading"] {
  const measures = (labelOf(text, start).toLowerCase().match(MEASURE_WORD) ?? [])
    .flatMap((word) => meaningOf(word) ?? [])
    .filter(({ unit }) => unit);
  const [only] = measures;
  const agree = measures.every(
    (each) => each.unit === only!.unit && each.currency === only!.currency,
  );
  return only && agree ? { unit: only.unit, currency: only.currency } : undefined;
}

/** The words before a colon, or the heads of a table's row and column. */
function labelOf(text: string, start: number): string {
  const lineStartOf = (place: number): number =>
    place > 0 ? text.lastIndexOf("\n", place - 1) + 1 : 0;
  const line = lineStartOf(start);
  if (text[line] !== "|") {
    const parts = text.slice(Math.max(line, start - LONGEST_LABEL), start).split(/([.,;:])/);
    return parts.at(-2) === ":" && /^[\s*_]*$/.test(parts.at(-1)!) ? parts.at(-3)! : "";
  }
  let top = line;
  while (top > 0 && text[lineStartOf(top - 1)] === "|") top = lineStartOf(top - 1);
  const cells = text.slice(line, start).split("|");
  const header = top < line ? text.slice(top, text.indexOf("\n", top)).split("|") : [];
  return `${cells[1]} | ${header[cells.length - 1] ?? ""}`;
}

/** "Is tomorrow" and "paid this Friday" give a date. "Take Friday off" does not. */
function moodOfLoose(tokens: Tokens, at: number): Figure["mood"] {
  const { daysAway, weekday } = tokens.at(at).means;
  const isPointedAt = tokens.at(at - 1).means.this ?? tokens.at(at - 1).means.next;
  if (!daysAway && !(isPointedAt && weekday !== undefined)) return undefined;
  const lead = isPointedAt ? at - 2 : at - 1;
  const isStatement = tokens.at(lead).means.dating && !/^[.!?\n]$/.test(tokens.at(lead - 1).text);
  return isStatement && !moodOf(tokens, at, { readings: [] }) ? "asserted" : undefined;
}

/** Money is never supposed or proposed. */
function moodOf(
  tokens: Tokens,
  at: number,
  { readings }: Pick<Figure, "readings">,
): Figure["mood"] {
  const isMeasure = readings.some(
    (each) => each.kind === "amount" && (each.value > 31 || (each.unit ?? "day") !== "day"),
  );
  if (isMeasure) return undefined;
  const before = Array.from({ length: LONGEST_QUESTION }, (_, back) => tokens.at(at - 1 - back));
  const condition = before.findIndex(({ type, means }) => means.if || type !== "word");
  if (condition < 3 && before[condition]?.means.if) return "supposed";
  const example = before.slice(0, EXAMPLE_REACH).findIndex(({ means }) => means.example);
  const isQuoted = before.slice(0, example + 4).some(({ text }) => /[("“„«]/.test(text));
  if (example >= 0) return isQuoted ? "supposed" : "proposed";
  const length = before.findIndex(({ text }) => /^[.!?।\n]$/.test(text));
  return before[length - 1]?.means.asking ? "proposed" : undefined;
}
