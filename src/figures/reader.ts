import { readAmount } from "./amounts.js";
import { isListNumber, readCode, readTime } from "./codes.js";
import { readDate } from "./dates.js";
import type { Figure, Parsed } from "./figure.js";
import { type Earlier, inSurroundings } from "./surroundings.js";
import { Tokens } from "./tokens.js";
import { mayOpenFigure } from "./vocabulary.js";

/** The last run of a text without a space. Chinese and Japanese have none, and may part between two signs. */
const LAST_RUN = /(?:^|[\s。、，]|[\u3040-\u9fff]{2})((?:(?![\u3040-\u9fff]{2})[^\s。、，])*)$/;
/** No figure is longer. */
const LONGEST_RUN = 200;
const WEEKEND = /week-end|(?<=fi[nm]s? de )semana/iy;

/** Reads the figures of a text as it arrives. Where the text was cut into pieces changes nothing. */
export class FigureReader {
  readonly #tokens = new Tokens();
  readonly #numbered = new Set<number>();
  #lastRun = "";
  #at = 0;
  #earlier: Earlier | undefined;

  /** The figures that this piece completes, and how much of the text so far holds no other. */
  push(piece: string): { figures: Figure[]; settled: number } {
    const tokens = this.#tokens;
    const text = this.#lastRun + piece;
    this.#lastRun = LAST_RUN.exec(text.slice(-LONGEST_RUN))![1]!;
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
      const parsed = readAt(tokens, this.#at, this.#numbered);
      const found = parsed ? inSurroundings(tokens, this.#at, parsed, this.#earlier) : [];
      if (tokens.overran && !isWhole) break;
      figures.push(...found);
      this.#at = parsed?.next ?? this.#at + 1;
      if (found.length > 0) this.#earlier = { figure: found.at(-1)!, next: this.#at };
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
  for (const { 0: word, index } of run.matchAll(/[\p{L}\p{M}]+|\p{N}|#|(?<=\p{L})[.@]/gu)) {
    const mayBeCode = /^([A-Z]+|\p{N}|[#.@]|ht?t?p?s?|w{1,3})$/u.test(word);
    if (mayBeCode || mayOpenFigure(word.toLowerCase().normalize())) return index;
  }
  return run.length;
}

function readAt(tokens: Tokens, at: number, numbered: Set<number>): Parsed | undefined {
  const { type, means } = tokens.at(at);
  const code = readCode(tokens, at);
  if (code || (type !== "digits" && !means.languages)) return code;
  if (means.nearby || (type === "word" && tokens.match(WEEKEND, at)))
    return { figures: [{ ...tokens.figure(at, at + 1, [], true), nearby: true }], next: at + 1 };
  if (type !== "digits") return readDate(tokens, at) ?? readAmount(tokens, at);

  const parsed = readDate(tokens, at) ?? readTime(tokens, at);
  if (parsed) return parsed;
  const amount = readAmount(tokens, at);
  // "Form 16" names a form, but "the rule 27 days" would not name a rule.
  const isLabel =
    amount?.next === at + 1 && (tokens.at(at - 1).means.label ?? tokens.at(at + 1).means.things);
  return isLabel || isListNumber(tokens, at, numbered) ? { figures: [], next: at + 1 } : amount;
}
