import type { Amount, Parsed, Reading } from "./figure.js";
import type { Token, Tokens } from "./tokens.js";
import type { Meaning, Unit } from "./vocabulary.js";

/** "12 earned leave days". */
const WORDS_BEFORE_UNIT = 2;
/** Up to here, a number in words with no unit is more often a figure of speech. */
const FEW = 3;
/** However it is hedged, a rounded figure is this close to the true one. */
const LOOSEST = 0.05;
/** "About two weeks" may be any length that is nearer to two than a whole week is. */
const LONG_UNITS: (Unit | undefined)[] = ["week", "month", "year"];
const FRACTIONS: Readonly<Record<string, number>> = { "¼": 0.25, "½": 0.5, "¾": 0.75 };

export interface Numeral {
  /** "1.125" may be a thousand and more, or one and an eighth. */
  values: number[];
  /** The size of its last digit. */
  step: number;
  next: number;
}

/** A number with its unit, in digits, in words or in both. */
export function readAmount(tokens: Tokens, at: number): Parsed | undefined {
  const first = tokens.at(at);
  if (first.means.half) return readFraction(tokens, at);
  const numeral = readNumeral(tokens, at);
  if (!numeral) return first.means.article ? readArticle(tokens, at) : undefined;
  const sign = tokens.at(at - 1).text === "." ? tokens.at(at - 2) : tokens.at(at - 1);
  // A dot after a currency ends the sentence, except in "Rs. 500".
  const isSign = sign.means.currency && (sign === tokens.at(at - 1) || /^(rs|रु)$/.test(sign.text));
  const found = isSign ? undefined : readUnit(tokens, numeral.next, first);
  const { unit, currency } = isSign ? sign.means : (found?.means ?? {});
  const end = found?.next ?? numeral.next;
  const halfAfter =
    found && !tokens.at(end - 1).means.languages?.has("en") && readHalf(tokens, end);
  const more = halfAfter ? 0.5 : 0;
  const hedged = [1, 2, 3].some((back) => tokens.at(at - back).means.hedge);
  const following = unit ? undefined : tokens.at(end);
  const ofThings =
    !unit && !following?.means.left && [first, following].some((each) => each?.type === "word");
  const readings = numeral.values.map((value): Reading => {
    const slack = slackOf(value, unit, numeral.step, hedged);
    return {
      kind: "amount",
      value: value + more,
      unit,
      currency,
      slack,
      ofThings,
    };
  });
  if (end <= at + 2 && numeral.next === at + 1)
    readings.push(...asPartOfDate(first, tokens.at(at + 1), readings[0]!));
  const isWord = end === at + 1 && first.means.alsoWord;
  const isFew = numeral.values[0]! <= FEW && !following?.means.left;
  const loose = first.type === "word" && !unit && (isWord || isFew);
  const isArticle = first.means.article && numeral.next === at + 1;
  return tokens.parsed(at, halfAfter || end, readings, loose || isArticle);
}

/** A year, "9月" and "20日", or a day in a language whose dates we cannot parse. */
function asPartOfDate({ text }: Token, next: Token, amount: Reading): Reading[] {
  if (amount.kind !== "amount" || !/^\d+$/.test(text)) return [];
  const { value, unit, ofThings } = amount;
  if (/^(19|20)\d\d$/.test(text)) return unit ? [] : [{ kind: "date", year: value }];
  if (/[月월]/.test(next.text)) return [{ kind: "date", month: value }];
  return value > 0 && (ofThings || /[日일]/.test(next.text)) ? [{ kind: "date", day: value }] : [];
}

/** "Half a million" is an amount, and "half" alone may be a share of one. */
function readFraction(tokens: Tokens, at: number): Parsed {
  const place = tokens.at(at + 1).means.article ? at + 2 : at + 1;
  const { scale } = tokens.at(place).means;
  const half: Amount = { kind: "amount", value: (scale ?? 1) / 2, slack: 0 };
  return tokens.parsed(at, scale ? place + 1 : at + 1, [half], !scale);
}

function readArticle(tokens: Tokens, at: number): Parsed | undefined {
  const { unit } = tokens.at(at + 1).means;
  const one: Amount = { kind: "amount", value: 1, unit, slack: 0 };
  return unit && tokens.parsed(at, at + 2, [one], true);
}

/** A whole number of days is exact, but nobody minds the pence left off a salary. */
function slackOf(value: number, unit: Unit | undefined, step: number, hedged: boolean): number {
  if (hedged && LONG_UNITS.includes(unit)) return 0.99;
  if (unit === "percent" && value < 10 && (hedged || step < 1)) return step / 2;
  if (!hedged) return step === 1 && value < 100 ? 0 : Math.min(step / 2, value * LOOSEST);
  const zeros = /0*$/.exec(String(value))![0].length;
  return Math.min(
    Math.max(step, Number.isInteger(value) ? 10 ** zeros : 0) * 0.99,
    value * LOOSEST,
  );
}

function readUnit(
  tokens: Tokens,
  from: number,
  number: Token,
): { means: Token["means"]; next: number } | undefined {
  const start = tokens.after(from - 1) === "-" || tokens.at(from).means.qualifier ? from + 1 : from;
  const reach = number.means.article || number.means.alsoWord ? 0 : WORDS_BEFORE_UNIT;
  for (let at = start; at <= start + reach; at++) {
    const { type, text, means } = tokens.at(at);
    const { unit } = means;
    // "Once a year" holds no Spanish eleven.
    const fits = type === "mark" || shareLanguage(number.means, means);
    const isNear = at === start || (text.length > 2 && (unit === "day" || unit === "hour"));
    // In "12 £300", the sign is the next figure's.
    if (unit && fits && isNear && !/\d/.test(tokens.after(at))) return { means, next: at + 1 };
    if (type !== "word" || unit || means.article || means.and || means.number) return undefined;
  }
  return undefined;
}

/** Digits belong to every language. */
function shareLanguage({ languages }: Partial<Meaning>, other: Partial<Meaning>): boolean {
  return !languages || [...languages].some((language) => other.languages?.has(language));
}

/** The token after "and a half". */
function readHalf(tokens: Tokens, at: number): number | undefined {
  const past = (place: number): number => (tokens.at(place).text === "-" ? place + 1 : place);
  const and = past(at);
  if (!tokens.at(and).means.and) return undefined;
  const article = past(and + 1);
  const half = tokens.at(article).means.article ? past(article + 1) : article;
  return tokens.at(half).means.half ? half + 1 : undefined;
}

/** Adds up the pieces of "one lakh 20 thousand and fifty". */
class Sum {
  #total = 0;
  #group = 0;
  /** The next piece must be smaller than this, or "two three-day breaks" would be five. */
  room = Infinity;

  get value(): number {
    return this.#total + this.#group;
  }

  fits({ number, scale }: Partial<Meaning>): boolean {
    if (scale) return scale !== this.room;
    return number !== undefined && (number < this.room || this.#isFourScore(number));
  }

  add({ number, scale, parts = [] }: Partial<Meaning>): void {
    for (const part of parts) this.add(part);
    if (scale) {
      this.#group = (this.#group || 1) * scale;
      if (scale > 100) [this.#total, this.#group] = [this.value, 0];
      this.room = scale;
    } else if (number !== undefined) {
      const added = this.#isFourScore(number) ? 76 : number;
      this.#group += added;
      // French counts on from sixty and eighty up to nineteen.
      const tens = [60, 76].includes(added) ? 20 : added % 10 === 0 ? 10 : 0;
      this.room = added % 100 === 0 ? Math.min(added, 100) : tens;
    }
  }

  #isFourScore(number: number): boolean {
    return number === 20 && this.#group % 100 === 4;
  }
}

export function readNumeral(tokens: Tokens, at: number): Numeral | undefined {
  const { type, means } = tokens.at(at);
  const digits = type === "digits" ? readDigits(tokens, at) : undefined;
  const isScale = means.scale && !means.alsoWord && !means.languages?.has("cjk");
  const opensScale = means.scale && means.alsoWord && tokens.at(at + 1).means.number;
  if (!digits && means.number === undefined && !means.parts && !isScale && !opensScale)
    return undefined;
  const sum = new Sum();
  sum.add(digits ? { number: digits.values.at(-1)! } : means);
  if (tokens.at(at - 1).means.halfMore) sum.add({ number: 0.5 });
  if (digits) sum.room = 0;
  let { step = 1 } = digits ?? {};
  let next = digits?.next ?? at + 1;
  for (;;) {
    const joiner = tokens.at(next);
    const joins = joiner.means.and || (joiner.text === "-" && !digits);
    const place = joins ? next + 1 : next;
    const token = tokens.at(place);
    const followsScale = sum.room >= 100 && !joins && /^\d{1,4}(,\d{3})?$/.test(token.text);
    const piece = followsScale ? { number: Number(token.text.replace(",", "")) } : token.means;
    const isForeign = !followsScale && !shareLanguage(means, piece);
    if (!sum.fits(piece) || isForeign || (piece.scale && joiner.means.and)) break;
    sum.add(piece);
    step = piece.scale && digits ? step * piece.scale : 1;
    next = place + 1;
  }
  const fraction = FRACTIONS[tokens.at(next).text];
  const half = readHalf(tokens, next);
  if (fraction || half)
    return { values: [sum.value + (fraction ?? 0.5)], step: 0, next: half ?? next + 1 };
  return digits && sum.value === digits.values.at(-1)
    ? digits
    : { values: [sum.value], step, next };
}

/** 1,18,000 and 118,000.00; 118.000,00 and 118 000; 5,5 and 5.5. */
function readDigits(tokens: Tokens, at: number): Numeral {
  let written = tokens.at(at).text;
  let next = at + 1;
  const isSpaced = (): boolean =>
    /^\d{1,3}( \d{3})*$/.test(written) &&
    /^\d{3}([.,]\d\d?)?$/.test(tokens.at(next).text) &&
    /^\p{Zs}$/u.test(tokens.text.slice(tokens.at(next - 1).end, tokens.at(next).start));
  while (isSpaced()) written += ` ${tokens.at(next++).text}`;
  const [, whole = written, mark = "", last = ""] = /^(.*)([.,])(\d+)$/.exec(written) ?? [];
  const grouped = Number(written.replace(/\D/g, ""));
  const decimal = Number(`${whole.replace(/\D/g, "")}.${last || 0}`);
  const step = 10 ** -last.length;
  if (whole.includes(mark)) return { values: [grouped], step: 1, next };
  if (last.length !== 3 || !/^[1-9]\d{0,2}$/.test(whole)) return { values: [decimal], step, next };
  // Nobody writes twelve as 12,000.
  return last.endsWith("0")
    ? { values: [grouped], step: 1, next }
    : { values: [grouped, decimal], step, next };
}
