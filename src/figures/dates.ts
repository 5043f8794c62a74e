import { readNumeral } from "./amounts.js";
import type { Amount, Figure, Parsed, PartialDate, Reading } from "./figure.js";
import type { Tokens } from "./tokens.js";
import { opensFigure } from "./vocabulary.js";

/** "19, 21, 22 and 23 October". */
const MOST_DAYS = 12;
/** ". bis zum", ", and the". */
const MOST_LINKS = 4;

const NEXT_TWO_WEEKS = Array.from({ length: 13 }, (_, days) => days + 1);

const YEAR_FIRST =
  /(\d{4})\\?[-/.年년](\d\d?)(?:\\?[-/.月월](\d\d?)[日일]?(?:T[\d:.]+Z?)?|[月월])?(?![.,]?\d)/y;
const YEAR_LAST = /(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?![.,]?\d)/y;
const MONTH_AND_YEAR = /(\d\d?)[/.](20\d\d)(?!\d)/y;
/** "Sep '26" and "Sep-26". */
const SHORT_YEAR = /(?:['’]|(?<=\p{L})-)(\d\d)(?![\d-])/uy;
const NO_YEAR = /(\d\d?)(?:\/(\d\d?)|\.(\d\d?)\.|[月월](\d\d?)[日일])(?![.,]?\d)/y;

type Parts = Omit<PartialDate, "kind">;

const date = (parts: Parts): PartialDate => ({ kind: "date", ...parts });
const amount = (value: number): Amount => ({ kind: "amount", value, slack: 0 });

/** A date, several days of one month, or a word that may be part of a date. */
export function readDate(tokens: Tokens, at: number): Parsed | undefined {
  const { type, means } = tokens.at(at);
  const isNextWeek =
    means.unit === "week" && [at - 1, at + 1].some((place) => tokens.at(place).means.next);
  const away = isNextWeek ? NEXT_TWO_WEEKS : means.daysAway;
  if (away) {
    const readings = away.map((daysAway) => date({ daysAway }));
    return tokens.parsed(at, at + 1, readings, true);
  }
  if (type !== "digits" && !opensFigure(means)) return undefined;
  const weekday = nameAt(tokens, at, "weekday");
  const start = weekday === undefined ? at : pastLinks(tokens, at + 1);
  // In "Monday to Friday, 19-23 October", Friday is not the 19th.
  const inRange = [1, 2].some((back) => tokens.at(at - back).means.weekday !== undefined);
  const lead = { from: at, weekday: inRange ? undefined : weekday };
  const parsed = readMonthFirst(tokens, start, lead) ?? readDaysFirst(tokens, start, lead);
  if (parsed || weekday === undefined) return parsed;
  return tokens.parsed(at, at + 1, [date({ weekday })], true);
}

/** What comes before a day's number. */
interface Lead {
  from: number;
  weekday: number | undefined;
}

interface Place extends Lead {
  at: number;
}

interface Day extends Lead {
  day: number;
  next: number;
  /** It is written as only a day of the month is: "26th", "twelfth". */
  ordinal: boolean;
}

function nameAt(tokens: Tokens, at: number, part: "month" | "weekday"): number | undefined {
  const { means } = tokens.at(at);
  if (means[part] === undefined || !means.alsoWord) return means[part];
  const isClear = tokens.isCapital(at) || tokens.after(at) === "." || means.number !== undefined;
  return isClear ? means[part] : undefined;
}

/** Past the comma and the article in "Monday, the 9th". */
function pastLinks(tokens: Tokens, from: number): number {
  let at = from;
  if (tokens.at(at).text === "." && tokens.at(at - 1).text.length <= 4) at++;
  if (tokens.at(at).text === ",") at++;
  return tokens.at(at).means.dayLead ? at + 1 : at;
}

function readDay(tokens: Tokens, at: number, lead: Lead): Day | undefined {
  const { type, text, means } = tokens.at(at);
  const found = (day: number | undefined, next: number, ordinal: boolean): Day | undefined =>
    day && Number.isInteger(day) && day < 100 ? { ...lead, day, next, ordinal } : undefined;
  if (type === "digits") {
    if (!/^\d\d?$/.test(text)) return undefined;
    const suffix = tokens.at(at + 1);
    const ordinal = Boolean(
      suffix.means.suffix && (suffix.text !== "e" || tokens.after(at) === "e"),
    );
    return found(Number(text), ordinal ? at + 2 : at + 1, ordinal);
  }
  if (means.ordinal) return found(means.ordinal, at + 1, true);
  const numeral = means.article ? undefined : readNumeral(tokens, at);
  if (!numeral) return undefined;
  const [value = 0] = numeral.values;
  const last = tokens.at(numeral.next).text === "-" ? numeral.next + 1 : numeral.next;
  const ordinal = value >= 20 && tokens.at(last).means.ordinal;
  return ordinal ? found(value + ordinal, last + 1, true) : found(value, numeral.next, false);
}

/** Where the next day of a list would stand. */
function nextInList(tokens: Tokens, from: number): Place | undefined {
  let at = from;
  while (at < from + MOST_LINKS && tokens.at(at).means.link) at++;
  if (at === from) return undefined;
  const weekday = nameAt(tokens, at, "weekday");
  return { from: at, weekday, at: weekday === undefined ? at : pastLinks(tokens, at + 1) };
}

function readDaysFirst(tokens: Tokens, start: number, lead: Lead): Parsed | undefined {
  const days: Day[] = [];
  let place: Place | undefined = { ...lead, at: start };
  while (place && days.length < MOST_DAYS) {
    const numeric = readNumeric(tokens, place.at, place);
    if (numeric) return withEarlier(tokens, days, numeric);
    const day = readDay(tokens, place.at, place);
    if (!day) break;
    const named = readMonthAfter(tokens, day);
    if (named) return withEarlier(tokens, days, named);
    days.push(day);
    place = nextInList(tokens, day.next);
  }
  return days[0] && readLoneDay(tokens, start, days[0]);
}

/** The days before a date share its month. One that could not is a number of its own. */
function withEarlier(tokens: Tokens, days: readonly Day[], last: Parsed): Parsed | undefined {
  const dates = last.figures[0]!.readings.filter((reading) => reading.kind === "date");
  const earlier = days.map(({ from, next, day, weekday, ordinal }): Figure => {
    const readings: Reading[] = dates.map((each) => {
      const month = day > each.day! ? ((each.month! + 10) % 12) + 1 : each.month;
      return date({ year: month! > each.month! ? undefined : each.year, month, day, weekday });
    });
    const isPlain = !ordinal && weekday === undefined && /[,.]/.test(tokens.after(next - 1));
    return tokens.figure(from, next, isPlain ? [...readings, amount(day)] : readings);
  });
  if (days.length > 0 && dates.length === 0) return undefined;
  return { figures: [...earlier, ...last.figures], next: last.next };
}

/** "The 26th", "Monday 9", "el 30". */
function readLoneDay(tokens: Tokens, at: number, found: Day): Parsed | undefined {
  const { from, next, day, weekday, ordinal } = found;
  const inWords = tokens.at(at).type === "word";
  const isLed = from < at || tokens.at(at - 1).means.dayLead;
  if (day > 31 || (!ordinal && (inWords || !isLed || countsSomething(tokens, next))))
    return undefined;
  // "The first step" and "2nd half" name no day, and "the first of the month" may not.
  const isPlace = ordinal && from === at && day <= (inWords ? 10 : 4);
  if (isPlace && inWords && !tokens.at(next).means.of) return undefined;
  return tokens.parsed(from, next, [date({ day, weekday }), amount(day)], isPlace);
}

/** Whether the number before this token is an amount or a time, and so no day. */
function countsSomething(tokens: Tokens, at: number): boolean {
  const { unit, scale, clock } = tokens.at(tokens.after(at - 1) === "-" ? at + 1 : at).means;
  return Boolean(unit ?? scale ?? clock ?? tokens.match(/(?<=\d):\d|½/y, at));
}

function readMonthAfter(tokens: Tokens, { from, next, day, weekday }: Day): Parsed | undefined {
  let at = next;
  if (/[.-]/.test(tokens.after(at - 1))) at++;
  if (tokens.at(at).means.of) at++;
  const month = nameAt(tokens, at, "month");
  // "Vingt sept" is twenty-seven.
  if (!month || (tokens.at(at).means.number && tokens.at(next - 1).type === "word"))
    return undefined;
  const ending = readEnding(tokens, at + 1);
  const parts = { day, month, year: ending.year, weekday: weekday ?? ending.weekday };
  return tokens.parsed(from, ending.next, [date(parts)]);
}

/** The year and the weekday of ", 2026 (Monday)", if they are there. */
function readEnding(tokens: Tokens, from: number): Parts & { next: number } {
  let at = from;
  if (tokens.after(at - 1) === "." && tokens.at(at - 1).text.length <= 4) at++;
  if (/[,-]/.test(tokens.after(at - 1)) || tokens.at(at).means.of) at++;
  const { text } = tokens.at(at);
  const year = /^(19|20)\d\d$/.test(text) ? Number(text) : undefined;
  const next = year ? at + 1 : from;
  const weekday = tokens.at(next).text === "(" ? nameAt(tokens, next + 1, "weekday") : undefined;
  const isAlone = weekday !== undefined && tokens.after(next + 1) === ")";
  return isAlone ? { year, weekday, next: next + 3 } : { year, next };
}

/** "October 19-23, 2026", "October 2026" and "October". */
function readMonthFirst(tokens: Tokens, at: number, lead: Lead): Parsed | undefined {
  const { means, text } = tokens.at(at);
  const month =
    means.number !== undefined && !tokens.isCapital(at) ? 0 : nameAt(tokens, at, "month");
  if (!month) return undefined;
  const short = tokens.match(SHORT_YEAR, at + 1);
  if (short) {
    const number = Number(short.found[1]);
    return tokens.parsed(lead.from, short.next, [
      date({ month, year: 2000 + number }),
      date({ month, day: number }),
    ]);
  }
  const days: Day[] = [];
  const first = tokens.after(at) === "." && text.length <= 4 ? at + 2 : at + 1;
  let place: Place | undefined = {
    ...lead,
    at: tokens.at(first).text === "the" ? first + 1 : first,
  };
  while (place && days.length < MOST_DAYS) {
    const day = readDay(tokens, place.at, place);
    if (!day || day.day <= (days.at(-1)?.day ?? 0) || countsSomething(tokens, day.next)) break;
    if (readMonthAfter(tokens, day) || (!day.ordinal && tokens.at(place.at).type === "word")) break;
    days.push(day);
    place = nextInList(tokens, day.next);
  }
  if (days.length === 0 && lead.from < at) return undefined;
  const { next, year, weekday } = readEnding(tokens, days.at(-1)?.next ?? at + 1);
  if (days.length === 0) return tokens.parsed(at, next, [date({ month, year })], !year);
  const figures = days.map((each, place) => {
    const isLast = place === days.length - 1;
    const named = each.weekday ?? (isLast ? weekday : undefined);
    const readings: Reading[] = [date({ year, month, day: each.day, weekday: named })];
    // "October 20, 25 of them" and "im Oktober 2 Feiertage" may name no such day.
    const isDoubtful =
      place > 0 ? tokens.at(each.from - 1).text === "," : !means.languages?.has("en");
    if (isDoubtful) readings.push({ ...amount(each.day), ofThings: true });
    return tokens.figure(each.from, isLast ? next : each.next, readings);
  });
  return { figures, next };
}

function readNumeric(tokens: Tokens, at: number, { from, weekday }: Lead): Parsed | undefined {
  if (tokens.at(at).type !== "digits") return undefined;
  const numbersOf = (found: RegExpExecArray): number[] =>
    found.slice(1).filter(Boolean).map(Number);
  const eitherOrder = (one = 0, other = 0, year?: number): Parts[] => [
    { year, month: other, day: one },
    { year, month: one, day: other },
  ];
  const parsed = (next: number, dates: Parts[], others: Reading[] = []): Parsed => {
    const possible = dates.filter(({ month = 1, day = 1 }) => month <= 12 && day <= 31);
    const kept = possible.length + others.length > 0 ? possible : dates;
    return tokens.parsed(from, next, [
      ...kept.map((parts) => date({ ...parts, weekday })),
      ...others,
    ]);
  };

  let match = tokens.match(YEAR_FIRST, at);
  if (match) {
    const [year = 0, month, day] = numbersOf(match.found);
    if (day) return parsed(match.next, [{ year, month, day }]);
    // The tax year 2026-27.
    const isSpan = month === (year + 1) % 100;
    const isMonth = year >= 1900 && year < 2100 && !match.found[0].includes(".");
    return isMonth
      ? parsed(match.next, [{ year, month }, ...(isSpan ? [{ year }] : [])])
      : undefined;
  }
  if ((match = tokens.match(YEAR_LAST, at))) {
    const [one, , other, year = 0] = numbersOf(match.found);
    return parsed(match.next, eitherOrder(one, other, year < 100 ? 2000 + year : year));
  }
  if ((match = tokens.match(MONTH_AND_YEAR, at))) {
    const [month, year] = numbersOf(match.found);
    return parsed(match.next, [{ year, month }]);
  }
  if (!(match = tokens.match(NO_YEAR, at)) || countsSomething(tokens, match.next)) return undefined;
  const [one = 0, other = 0] = numbersOf(match.found);
  const dates = eitherOrder(one, other);
  if (match.found[3])
    return parsed(match.next, dates.slice(0, 1), [amount(+`${one}.${match.found[3]}`)]);
  return match.found[4] ? parsed(match.next, dates.slice(1)) : asDateOrPair(match.next);

  /** "20/10" is a date, and "4/12" may be four days of twelve. */
  function asDateOrPair(next: number): Parsed {
    const [first] = parsed(next, dates, [amount(one)]).figures;
    const [second] = parsed(next, dates, [amount(other)]).figures;
    return { figures: [first!, second!], next };
  }
}
