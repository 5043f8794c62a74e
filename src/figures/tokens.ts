import type { Figure, Parsed, Reading } from "./figure.js";
import { type Meaning, meaningOf } from "./vocabulary.js";

export interface Token {
  type: "digits" | "word" | "mark";
  /** In lower case. */
  text: string;
  start: number;
  end: number;
  means: Partial<Meaning>;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}`;
/** Markdown's emphasis and escapes are passed over, like spaces. */
const TOKEN = new RegExp(
  String.raw`(\d+(?:[.,'’]\d+)*)|([${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}])+)|\n|[^\s*_\x60\\]`,
  "gu",
);
const UNKNOWN = {};
const NONE: Token = { type: "mark", text: "\n", start: 0, end: 0, means: UNKNOWN };

/** The same text, place for place, with every script's digits and every dash in ASCII. */
function inAscii(text: string): string {
  return text.replace(/(?![\d-])(?=[\0-\uffff])[\p{Nd}\p{Pd}−٫٬]/gu, (character) => {
    if (!/\p{Nd}/u.test(character)) return { "٫": ".", "٬": "," }[character] ?? "-";
    // A script's zero ends in a hexadecimal 0 or 6.
    const code = character.charCodeAt(0);
    const zero = /\p{Nd}/u.test(String.fromCharCode(code & ~15)) ? 0 : 6;
    return String((code & 15) - zero);
  });
}

/** The tokens of a text that may still be growing. */
export class Tokens {
  readonly #all: Token[] = [];
  text = "";
  /** Set when something looks past the last token, so that what it read may yet change. */
  overran = false;

  get length(): number {
    return this.#all.length;
  }

  /** `words` must not end inside a word. */
  add(words: string): void {
    const from = this.text.length;
    const added = inAscii(words);
    this.text += added;
    TOKEN.lastIndex = 0;
    for (let match; (match = TOKEN.exec(added));) {
      const [written, digits, word] = match;
      const text = digits ?? written.toLowerCase().normalize();
      const start = from + match.index;
      const means = (!digits && meaningOf(text)) || UNKNOWN;
      const type = digits ? "digits" : word ? "word" : "mark";
      this.#all.push({ type, text, start, end: start + written.length, means });
    }
  }

  /** Before the first token and after the last, there is a line break. */
  at(place: number): Token {
    this.overran ||= place >= this.#all.length;
    return this.#all[place] ?? NONE;
  }

  /** What is written right after a token. Looking does not count as overrunning. */
  after(place: number): string {
    return this.text[this.at(place).end] ?? "";
  }

  isCapital(place: number): boolean {
    const { start, text } = this.at(place);
    return this.text[start] !== text[0];
  }

  /** Matches a sticky pattern without spaces from a token's start, and finds the token after it. */
  match(pattern: RegExp, place: number): { found: RegExpExecArray; next: number } | undefined {
    pattern.lastIndex = this.at(place).start;
    const found = pattern.exec(this.text);
    if (!found) return undefined;
    let next = place + 1;
    while (next < this.length && this.at(next).start < pattern.lastIndex) next++;
    return { found, next };
  }

  figure(from: number, next: number, readings: Reading[], loose = false): Figure {
    return { start: this.at(from).start, end: this.at(next - 1).end, readings, loose };
  }

  parsed(from: number, next: number, readings: Reading[], loose = false): Parsed {
    return { figures: [this.figure(from, next, readings, loose)], next };
  }
}
