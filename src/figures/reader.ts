import { readAmount } from "./amounts.js";
import { readDate } from "./dates.js";
import type { Figure, Parsed, Reading } from "./figure.js";
import { Tokens } from "./tokens.js";
import { mayOpenFigure } from "./vocabulary.js";

/** The last run of a text without a space, or the punctuation that stands for one. */
const LAST_RUN = /(?:^|[\s。、，])([^\s。、，]*)$/;
const CODE =
  /[A-Za-z][A-Za-z\d]*(?:\\?[-_][A-Za-z\d]+)*|#\d+|(?=[a-f\d]{8}-[a-f\d]{4}-)[a-f\d-]{36}/y;
const REFERENCE = /\d{3}|^[A-Z]{2,}-(\d\d|(?=.*\d)\w{5})/;
const TIME = /(\d\d?)(?:(?::\d\d)+|h\d\d)/y;
/** Names such as 401(k), 80C and 24/7. */
const NAME =
  /\d{3}\([a-z]\)|401[kK]|\d{1,3}[A-JM-Z]{1,3}\b(?<!INR|USD|GBP|EUR|D|H)|24[/x×]7\b|1[:-]1\b|1-on-1|1\/2(?![\d/])/y;
const WEEKEND = /week-end|(?<=fi[nm]s? de )semana/iy;
const LIST_NUMBER = /\d\d?\\?[.)](?=[\s*])|\d\ufe0f?\u20e3/y;

/** Reads the figures of a text as it arrives. Where the text was cut into pieces changes nothing. */
export class FigureReader {
  readonly #tokens = new Tokens();
  #lastRun = "";
  #at = 0;

  /** The figures that this piece completes, and how much of the text so far holds no other. */
  push(piece: string): { figures: Figure[]; settled: number } {
    const tokens = this.#tokens;
    const text = this.#lastRun + piece;
    this.#lastRun = LAST_RUN.exec(text)![1]!;
    const words = text.slice(0, text.length - this.#lastRun.length);
    tokens.add(words);
    const figures = words ? this.#read(false) : [];
    const settled =
      this.#at < tokens.length
        ? tokens.at(this.#at).start
        : tokens.text.length + plainLength(this.#lastRun);
    return { figures, settled };
  }

  /** The figures that were still open. */
  end(): Figure[] {
    this.#tokens.add(this.#lastRun);
    this.#lastRun = "";
    return this.#read(true);
  }

  #read(isWhole: boolean): Figure[] {
    const tokens = this.#tokens;
    const figures: Figure[] = [];
    while (this.#at < tokens.length) {
      tokens.overran = false;
      const parsed = readAt(tokens, this.#at);
      if (tokens.overran && !isWhole) break;
      if (parsed) figures.push(...parsed.figures);
      this.#at = parsed?.next ?? this.#at + 1;
    }
    return figures;
  }
}

export function figuresIn(text: string): Figure[] {
  const reader = new FigureReader();
  return [...reader.push(text).figures, ...reader.end()];
}

/** How much of an unfinished run can be no part of a figure. */
function plainLength(run: string): number {
  for (const { 0: word, index } of run.matchAll(/[\p{L}\p{M}]+|\p{N}|#/gu)) {
    const mayBeCode = /^([A-Z]+|\p{N}|#)$/u.test(word);
    if (mayBeCode || mayOpenFigure(word.toLowerCase().normalize())) return index;
  }
  return run.length;
}

function readAt(tokens: Tokens, at: number): Parsed | undefined {
  const { type, means } = tokens.at(at);
  if (type === "digits") return readFromDigits(tokens, at);
  const code = /[\d\\_-]/.test(tokens.after(at)) ? readCode(tokens, at) : undefined;
  if (code || !means.languages) return code;
  // "Week-end" and "fin de semana" are several tokens.
  if (!means.nearby && !tokens.match(WEEKEND, at))
    return readDate(tokens, at) ?? readAmount(tokens, at);
  return { figures: [{ ...tokens.figure(at, at + 1, [], true), nearby: true }], next: at + 1 };
}

function readFromDigits(tokens: Tokens, at: number): Parsed | undefined {
  const passed = (next: number): Parsed => ({ figures: [], next });
  const name = tokens.match(NAME, at);
  if (name) return passed(name.next);
  const time = tokens.match(TIME, at);
  if (time) return asTime(tokens, at, time.next);
  const parsed = readCode(tokens, at) ?? readDate(tokens, at);
  if (parsed) return parsed;
  if (isListNumber(tokens, at)) return passed(at + 1);
  if (tokens.at(at + 1).means.clock) return asTime(tokens, at, at + 1);
  const amount = readAmount(tokens, at);
  // "Form 16" names a form, but "the rule 27 days" would not name a rule.
  const isLabel = tokens.at(at - 1).means.label && amount?.next === at + 1;
  return isLabel ? passed(at + 1) : amount;
}

/** A time of day is not checked, but it is the source of "16 h" and "9 to 5". */
function asTime(tokens: Tokens, at: number, next: number): Parsed {
  const hour = parseInt(tokens.at(at).text);
  const hours = [hour, hour % 12].map((value): Reading => ({ kind: "amount", value, slack: 0 }));
  return tokens.parsed(at, next, hours, true);
}

/** A reference such as LR-0042, or a name such as W-2 or P60. */
function readCode(tokens: Tokens, at: number): Parsed | undefined {
  const { means } = tokens.at(at);
  const code = tokens.match(CODE, at);
  const id = code?.found[0].replaceAll("\\", "") ?? "";
  // "INR500", "Oct-2026", "mid-2026".
  const isProse =
    means.unit === "money" || means.month || /^[A-Z]?[a-z]+-\d{1,4}(?<!-0\d+)\b/.test(id);
  if (!code || !/\d/.test(id) || isProse) return undefined;
  if (means.label || !REFERENCE.test(id)) return { figures: [], next: code.next };
  return tokens.parsed(at, code.next, [{ kind: "reference", id: id.toUpperCase() }]);
}

function isListNumber(tokens: Tokens, at: number): boolean {
  const { text } = tokens.at(at - 1);
  const isInline = /[(:;,.]/.test(text) && tokens.after(at) === ")" && +tokens.at(at).text < 6;
  if (isInline)
    return tokens.at(at + 2).type === "word" && (text !== "(" || tokens.at(at - 2).type === "mark");
  return (
    /[\n#>]/.test(text) && Boolean(tokens.match(LIST_NUMBER, at)) && tokens.at(at + 2).text !== "\n"
  );
}
