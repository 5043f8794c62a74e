import { inPlainLetters } from "../../../common/text.js";
import { wordsOf } from "../../../import/cell.js";

/**
 * How one name stands to another, nearest first: the `same` words; a `variant`, with an initial, a
 * short form or a word left out; the same given name with another `surname`; or `unrelated`.
 */
const LIKENESS = ["same", "variant", "surname", "unrelated"] as const;
export type Likeness = (typeof LIKENESS)[number];

export const isNearer = (a: Likeness, b: Likeness): boolean =>
  LIKENESS.indexOf(a) < LIKENESS.indexOf(b);

/** Short forms that are not simply the start of the name. */
const NICKNAMES = `robert bob bobby robbie, william bill billy liam, richard dick rick ricky,
  james jim jimmy jamie, john jack jon johnny, michael mike mick, thomas tom tommy, anthony tony,
  andrew andy drew, edward ted eddie ned, charles charlie chuck, henry harry hank, joseph joe joey,
  david dave, stephen steven steve, nicholas nick, daniel danny, lawrence larry, jacob jake,
  elizabeth liz lizzie beth betty, margaret maggie meg peggy, susan sue susie, rebecca becky,
  katherine catherine kathryn kate katie kathy cathy, jennifer jenny, deborah debbie, amanda mandy,
  victoria vicky, abigail abby, patricia trish patty, cynthia cindy, jose pepe, francisco paco,
  aleksandr alexander sasha, mohammed mohammad mohamed muhammad mohd md`
  .split(",")
  .map((names) => new Set(names.trim().split(" ")));

/** Family names that are mostly written first, so that sharing one says little. */
const FAMILY_NAME_FIRST =
  /^(wang|li|zhang|liu|chen|yang|huang|zhao|wu|zhou|xu|lin|tan|lim|wong|chan|ng|kim|lee|park|choi|nguyen|tran|le|pham|hoang)$|\p{sc=Hangul}/u;
/** Two of those are English given names too, which the words after them show: Kim Jones, but Kim Minjun. */
const ALSO_GIVEN = /^(kim|lee)$/;
const EAST_ASIAN_SYLLABLES = /^(([csz]h|[a-z])?[wy]?[aeiou]{1,3}(ng|[hklmn])?){1,2}$/;
const GENERATION = /^(jr|sr|ii|iii|iv)$/;

export function wordsOfName(name: string): string[] {
  return inPlainLetters(wordsOf(name.replace(/['’]/g, "")))
    .replace(/^(mrs?|ms|mx|miss|dr|prof|shri|smt) /, "")
    .split(" ");
}

/** "Núñez, José" and "Jose Nunez" are one name. */
export const keyOfName = (name: string): string => wordsOfName(name).sort().join(" ");

/** "Reyes, Dana" is Dana Reyes, and "Dana Reyes, Jr." stays as it is. */
export function firstNameFirst(name: string): string {
  if (/, ?(jr|sr|i{2,3}|iv|ph\.?d|md|cpa|esq|mba)\.?$/i.test(name)) return name;
  return name.replace(/^([^,]+), ?([^,]+)$/, "$2 $1");
}

export function likeness(one: string, other: string): Likeness {
  if (one === other) return "same";
  const [a, b] = [wordsOfName(firstNameFirst(one)), wordsOfName(firstNameFirst(other))];
  if (a.join("") === b.join("") || a.toSorted().join() === b.toSorted().join()) return "same";
  if (a.length <= b.length ? isWithin(a, b) : isWithin(b, a)) return "variant";
  if (a.length < 2 || b.length < 2) return "unrelated";
  if ([a, b].every((words) => words.some((word) => GENERATION.test(word)))) return "unrelated";
  const [first, last] = [0, -1].map((at) => isFormOf(a.at(at) ?? "", b.at(at) ?? ""));
  const isGivenFirst = (words: string[]): boolean =>
    !FAMILY_NAME_FIRST.test(words[0] ?? "") ||
    (ALSO_GIVEN.test(words[0] ?? "") && !EAST_ASIAN_SYLLABLES.test(words.at(-1) ?? ""));
  const keepsGivenName = /\p{sc=Han}/u.test(one)
    ? last && !first
    : first && !last && [a, b].every(isGivenFirst);
  return keepsGivenName ? "surname" : "unrelated";
}

/** A name in Latin letters cannot be compared with one in Devanagari. */
export function areInOtherScripts(one: string, other: string): boolean {
  return /\p{sc=Latin}/u.test(one) !== /\p{sc=Latin}/u.test(other);
}

/** Whether each word stands for one of the longer name's, and at least one is written out. */
function isWithin(shorter: string[], longer: string[]): boolean {
  const free = [...longer];
  function unmatched(words: string[], fits: (a: string, b: string) => boolean): string[] {
    return words.filter((word) => {
      const at = free.findIndex((other) => fits(word, other));
      return at < 0 || !free.splice(at, 1);
    });
  }
  const notWrittenOut = unmatched(
    unmatched(shorter, (a, b) => a === b),
    isSpellingOf,
  );
  if (notWrittenOut.length === shorter.length) return false;
  const isInitial = (a: string, b: string): boolean =>
    a[0] === b[0] && Math.min(a.length, b.length) === 1 && /\p{Lowercase}/u.test(a);
  return unmatched(unmatched(notWrittenOut, isFormOf), isInitial).length === 0;
}

/** Ben is Benjamin, but Daniel is not Daniela. */
function isFormOf(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  const isShortened = /^[a-z]{2,5}$/.test(short) && long.length > short.length + 2;
  return (
    isSpellingOf(a, b) ||
    (isShortened && long.startsWith(short)) ||
    NICKNAMES.some((names) => names.has(a) && names.has(b))
  );
}

/** Müller and Mueller, or Sara and Sarah; not Karan and Kiran, or Maria and Mario. */
function isSpellingOf(a: string, b: string): boolean {
  const plain = (word: string): string => word.replace(/(?<=[aeiou])h$|([a-z])(?=\1)/g, "");
  const outline = (word: string): string => plain(word).replace(/(?<=.)[aeiouyh](?=.)/g, "");
  return plain(a) === plain(b) || (Math.min(a.length, b.length) > 5 && outline(a) === outline(b));
}
