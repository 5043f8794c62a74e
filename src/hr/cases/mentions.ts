// Whether someone's words name a person. A wrong "yes" is shown to the writer, who can overrule
// it, while a wrong "no" lets a person read a complaint about themselves. So doubt means "yes".
import { escapeRegExp, inPlainLetters } from "../../common/text.js";
import { isTypoOf } from "../../search/terms.js";
import type { Employee } from "../people/employee.js";

export type Person = Pick<Employee, "id" | "name" | "email">;

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

/** Parts of a name by which nobody is called. */
const PARTICLES = setOf(`de del della der den di da dos du la van von bin binti ibn el ter
  mr mrs ms dr jr sr ii iii`);
/** Names that are also words of grammar, which nearly every account holds. */
const GRAMMAR = setOf("will may can an do he her me my no so to you");
/** Names that are also ordinary words, so that the words around them must decide. */
const EVERYDAY = new Set([
  ...GRAMMAR,
  ...setOf(`april june august mark bill hope grace faith joy rose pat sue rob art chase grant frank
    rich ray dawn drew lane long young white black brown green price page day early best good little
    case hall park bell king cook love man`),
]);
const MONTHS = setOf("april may june august");
const BEFORE_A_MONTH =
  /(\b(in|since|until|till|last|next|this|early|late|mid|during|(end|start|middle) of)|\d( (st|nd|rd|th))?( of)?)$/;
const BEFORE_A_NAME = setOf("about against with by from of to told called named mr mrs ms dr");
const PRONOUNS_AND_ARTICLES = setOf(
  "i you he she it we they a an the my your his her our their no any this there",
);
const AFTER_A_NAME =
  /^(\w{2,}ed|\w*[^s]s|and|who|from|in|at|said|told|made|took|sent|put|hit|did|had|got|kept|came|went|gave|threw|left|always|often|also|will|won|would|can|\w+(?:s|d)n)$/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
const WORD =
  /(?:(?!\p{sc=Han}|\p{sc=Hiragana}|\p{sc=Katakana}|\p{sc=Hangul}|\p{sc=Thai})\p{L})+|\d+/gu;

interface Word {
  /** In lower case, without accents. */
  plain: string;
  capitalised: boolean;
  /** The spaces and punctuation before it. */
  gap: string;
}

/** By any part of their name, their id or their email. */
export function mentions(text: string, { id, name, email }: Person): boolean {
  const folded = fold(text);
  if ((email && folded.includes(fold(email))) || holdsId(folded, fold(id))) return true;
  const unspaced = fold(name)
    .split(/\s+/)
    .filter((part) => UNSPACED.test(part));
  if (unspaced.some((part) => folded.includes(part))) return true;
  const parts = partsOf(name);
  return wordsOf(text).some((word, at, all) =>
    parts.some((part) =>
      word.plain === part && EVERYDAY.has(part)
        ? isUsedAsName(word, all.slice(Math.max(0, at - 3), at), all[at + 1])
        : isFormOf(word, part),
    ),
  );
}

/** Those whose id or email this is, or whose name holds every word of it. */
export function meantBy<P extends Person>(label: string, people: readonly P[]): P[] {
  const plainWords = (text: string): string[] => wordsOf(text).map(({ plain }) => plain);
  const words = plainWords(label);
  const tests: ((person: P) => boolean)[] = [
    ({ id }) => id === label,
    ({ id, name, email }) =>
      [id, name, email].some((known) => known && fold(known) === fold(label)),
    ({ name }) => words.length > 0 && words.every((word) => plainWords(name).includes(word)),
  ];
  return tests.map((test) => people.filter(test)).find(({ length }) => length > 0) ?? [];
}

function withoutAccents(text: string): string {
  return text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "");
}

function fold(text: string): string {
  return inPlainLetters(withoutAccents(text));
}

function wordsOf(text: string): Word[] {
  const bare = withoutAccents(text);
  let end = 0;
  return Array.from(bare.matchAll(WORD), ({ 0: word, index }) => {
    const gap = bare.slice(end, index);
    end = index + word.length;
    return { plain: inPlainLetters(word), capitalised: /^\p{Lu}\p{Ll}/u.test(word), gap };
  });
}

/** "Müller" is also typed "Mueller", and "O'Brien" as "OBrien", and a user name has no spaces. */
function partsOf(name: string): string[] {
  const spellings = [
    name,
    name.normalize("NFD").replace(/\u0308/g, "e"),
    name.replace(/['’-]/g, ""),
    name.replace(/[\s'’-]/g, ""),
  ];
  const parts = spellings.flatMap(wordsOf).map(({ plain }) => plain);
  const telling = parts.filter((part) => /^\D{2}/.test(part) && !PARTICLES.has(part));
  // "Di" and "Van" are first names too.
  const first = parts[0] ?? "";
  const title = /^(.?|mrs?|ms|dr)$/.test(first);
  return [...new Set(title ? telling : [first, ...telling])];
}

function holdsId(text: string, id: string): boolean {
  // A bare "12" is far more often a day or a count.
  const lead = /^\d\d?$/.test(id) ? "(?:#|\\b(?:id|employee|handler) )" : "(?<![\\p{L}\\d])";
  return new RegExp(`${lead}${escapeRegExp(id)}(?![\\p{L}\\d])`, "u").test(text);
}

const opensSentence = (word: Word): boolean => word.gap === "" || /[.!?:\n]/.test(word.gap);

/** The name, its possessive with no apostrophe or, written as a name, a slip, a short form or an inflection. */
function isFormOf(word: Word, part: string): boolean {
  const { plain, capitalised } = word;
  if (plain === part) return true;
  if (plain === `${part}s`) return capitalised || (part.length > 2 && !EVERYDAY.has(part));
  if (!capitalised || EVERYDAY.has(plain)) return false;
  // As in "Anjaliji" and "Helenin".
  if (part.length > 4 && !EVERYDAY.has(part) && plain.startsWith(part)) return true;
  return (
    isTypoOf(plain, part) || (plain.length > 2 && part.startsWith(plain) && !opensSentence(word))
  );
}

function isUsedAsName(word: Word, previous: Word[], next: Word | undefined): boolean {
  const before = word.gap.trim() === "" ? (previous.at(-1)?.plain ?? "") : "";
  const after = next?.gap.trim() === "" ? next.plain : "";
  if (next?.plain === "s" && /^['’]$/.test(next.gap)) return true;
  const lead = before && previous.map(({ plain }) => plain).join(" ");
  if (MONTHS.has(word.plain) && (BEFORE_A_MONTH.test(lead) || /^\d/.test(after))) return false;
  const grammar = GRAMMAR.has(word.plain);
  if (word.capitalised)
    return !(grammar && opensSentence(word) && PRONOUNS_AND_ARTICLES.has(after));
  if (BEFORE_A_NAME.has(before)) return true;
  if (PRONOUNS_AND_ARTICLES.has(before)) return false;
  return (
    !grammar || after === "" || (AFTER_A_NAME.test(after) && !PRONOUNS_AND_ARTICLES.has(after))
  );
}
