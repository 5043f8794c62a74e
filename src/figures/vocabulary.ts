import { beginningsOf } from "../common/text.js";
import languages from "./languages.json" with { type: "json" };

export type Unit = "day" | "hour" | "week" | "month" | "year" | "percent" | "money";

export type Role =
  /** "A week" is one week, but is seldom meant as a count. */
  | "article"
  | "and"
  | "half"
  /** Adds a half to the number after it. */
  | "halfMore"
  /** Stands between two days of one month. */
  | "link"
  | "of"
  /** Before a number, it makes it a day of the month. */
  | "dayLead"
  /** After a number, it does the same. */
  | "suffix"
  /** It turns to the days around a date. */
  | "nearby"
  /** It may stand before any unit: "four working weeks". */
  | "qualifier"
  /** What comes right after these is not said to be so. */
  | "if"
  | "example"
  /** It opens a question. */
  | "asking"
  /** What an answer counts of its own accord: "3 options". */
  | "things"
  | "dial"
  | "next"
  | "this"
  /** It says when something is: "is", "falls on", "paid". */
  | "dating"
  /** The date beside it starts or ends a period. */
  | "bound"
  | "hedge"
  | "left"
  | "clock"
  /** The number after it is a name, as in "Form 16". */
  | "label"
  /** It has an everyday meaning too, in some language: "may", "once". */
  | "alsoWord";

/** In a list whose places count, "|" joins the spellings of one entry and "-" is a gap. */
interface Language {
  months?: string;
  /** From Sunday. */
  weekdays?: string;
  /** From yesterday. */
  nearDays?: string;
  /** From zero. */
  counting?: string;
  /** From thirty. */
  tens?: string;
  ordinals?: string;
  numbers?: Record<string, number>;
  scales?: Record<string, number>;
  /** It writes a number as one word. */
  compounds?: boolean;
  units?: Partial<Record<Unit, string>>;
  /** By a name that is the same in every language. */
  currencies?: Record<string, string | undefined>;
  roles?: Partial<Record<Role, string>>;
}

/** All that a word can mean, in any language. */
export type Meaning = Partial<Record<Role, true>> & {
  languages: Set<string>;
  month?: number;
  weekday?: number;
  daysAway?: number[];
  number?: number;
  ordinal?: number;
  scale?: number;
  unit?: Unit;
  currency?: string;
  /** The words that a compound number is made of. */
  parts?: Meaning[];
};

interface Vocabulary {
  meanings: Map<string, Meaning>;
  /** Of the words that can open a figure. */
  beginnings: Set<string>;
  part: RegExp;
  compoundStart: RegExp;
}

let built: Vocabulary | undefined;
const vocabulary = (): Vocabulary => (built ??= buildVocabulary());

function buildVocabulary(): Vocabulary {
  const meanings = new Map<string, Meaning>();
  const parts = new Set<string>();
  for (const [name, language] of Object.entries<Language>(languages)) {
    const entry = (word: string): Meaning => {
      const meaning = meanings.get(word) ?? { languages: new Set() };
      meanings.set(word, meaning);
      meaning.languages.add(name);
      return meaning;
    };
    learn(language, entry);
    if (!language.compounds) continue;
    for (const [word, { languages, number, scale, and }] of meanings)
      if (languages.has(name) && (and || (number ?? scale) !== undefined)) parts.add(word);
  }
  const openers = [...meanings].flatMap(([word, meaning]) =>
    opensFigure(meaning) || meaning.daysAway ? word : [],
  );
  const part = [...parts].sort((a, b) => b.length - a.length).join("|");
  return {
    meanings,
    beginnings: beginningsOf(openers),
    part: new RegExp(part, "gy"),
    compoundStart: new RegExp(`^(?=...)(?!e|und)(?:${part})|^e[ei]n`),
  };
}

function learn(language: Language, entry: (word: string) => Meaning): void {
  const inOrder = (list = "", set: (meaning: Meaning, place: number) => unknown): void => {
    for (const [place, spellings] of list.split(" ").entries())
      for (const word of spellings.split("|")) if (word && word !== "-") set(entry(word), place);
  };
  inOrder(language.months, (word, place) => (word.month ??= place + 1));
  inOrder(language.weekdays, (word, place) => (word.weekday = place));
  inOrder(language.nearDays, (word, place) => (word.daysAway ??= []).push(place - 1));
  inOrder(language.counting, (word, place) => (word.number = place));
  inOrder(language.tens, (word, place) => (word.number = 30 + place * 10));
  inOrder(language.ordinals, (word, place) => (word.ordinal = place + 1));
  for (const [words, value] of Object.entries(language.numbers ?? {}))
    inOrder(words, (word) => (word.number = value));
  for (const [words, value] of Object.entries(language.scales ?? {}))
    inOrder(words, (word) => (word.scale = value));
  for (const [unit, words] of Object.entries(language.units ?? {}))
    inOrder(words, (word) => (word.unit = unit as Unit));
  for (const [currency, words] of Object.entries(language.currencies ?? {}))
    inOrder(words, (word) => Object.assign(word, { unit: "money", currency }));
  for (const [role, words] of Object.entries(language.roles ?? {}))
    for (const word of words.split(" ")) entry(word)[role as Role] = true;
}

export function opensFigure(meaning: Partial<Meaning>): boolean {
  const { month, weekday, number, ordinal, scale, half, parts } = meaning;
  return (month ?? weekday ?? number ?? ordinal ?? scale ?? half ?? parts) !== undefined;
}

/** `word` is in lower case. */
export function meaningOf(word: string): Meaning | undefined {
  const { meanings, part, compoundStart } = vocabulary();
  const known = meanings.get(word);
  if (known || !compoundStart.test(word)) return known;
  const pieces = word.match(part) ?? [];
  if (pieces.join("") !== word) return undefined;
  const parts = pieces.map((piece) => meanings.get(piece)!);
  return parts.at(-1)!.and ? undefined : { languages: parts.at(-1)!.languages, parts };
}

/** Whether some letters, in lower case, may grow into a word that begins a figure. */
export function mayOpenFigure(letters: string): boolean {
  const { beginnings, compoundStart } = vocabulary();
  return beginnings.has(letters) || compoundStart.test(letters);
}
