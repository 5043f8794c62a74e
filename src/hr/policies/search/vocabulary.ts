import { readFileSync } from "node:fs";
import { distance } from "fastest-levenshtein";
import { once } from "../../../common/async.js";
import { packageFile } from "../../../common/package-file.js";
import { remembered, stem, terms, words } from "../../../search/terms.js";

/** Something that a handbook may cover, and the comma-separated words for it. */
interface Concept {
  /** Words that mean it wherever they stand: in a policy or in a question. */
  names: string;
  /** Words that only hint at it, and so count in questions alone. */
  cues?: string;
  /** Concepts, by their first name, under which a handbook may have put this one. */
  near?: string[];
  /** Questions mention it in passing, so a passage can answer them without it. */
  incidental?: true;
  /** It is asked about another topic, and so does not replace that in a follow-up. */
  aspect?: true;
}

/** A concept, as search uses it. */
export interface Meaning {
  /** Written as a term that no text can hold. */
  concept: string;
  near: string[];
  isCue: boolean;
  incidental: boolean;
}

/** A concept, by its first name, that a question means when it has a word from each of two lists. */
type Situation = [concept: string, one: string, other: string];

interface Vocabulary {
  concepts: Concept[];
  situations: Situation[];
  /** Lists that situations name in capitals. */
  groups: Record<string, string>;
  /** Everyday words, which say little even where a short handbook has them once or never. */
  light: string;
}

export const vocabulary = once(
  () =>
    JSON.parse(
      readFileSync(packageFile("src", "hr", "policies", "search", "vocabulary.json"), "utf8"),
    ) as Vocabulary,
);

function withGroups(list: string): string {
  return list.replace(/[A-Z]+/g, (name) => withGroups(vocabulary().groups[name] ?? ""));
}
const SHORTEST_RESPELLED = 7;

const conceptFinder = once(() =>
  phraseFinder(
    vocabulary().concepts.flatMap((concept): [string, Meaning][] => [
      [concept.names, meaningOf(concept, false)],
      [concept.cues ?? "", meaningOf(concept, true)],
    ]),
  ),
);

const halfFinder = once(() =>
  phraseFinder(
    vocabulary().situations.flatMap(([, ...halves], situation) =>
      halves.map((half, side): [string, { key: string }] => [
        withGroups(half),
        { key: `${situation}.${side}` },
      ]),
    ),
  ),
);

const spellings = once(() => [
  ...new Set(vocabulary().concepts.flatMap(({ names }) => words(names))),
]);
const knownStems = once(
  () => new Set(vocabulary().concepts.flatMap(({ names, cues = "" }) => terms(`${names} ${cues}`))),
);

const lightWords = once(() => new Set(vocabulary().light.split(" ")));

export function isLight(word: string): boolean {
  return lightWords().has(word) || /^\d+$/.test(word);
}

const topicIds = once(() => {
  const topics = vocabulary().concepts.filter(({ incidental }) => !incidental);
  return new Set(topics.map((concept) => conceptId(firstName(concept))));
});

export function isTopicId(term: string): boolean {
  return topicIds().has(term);
}

export function isAspect(id: string): boolean {
  return vocabulary().concepts.some(
    (concept) => concept.aspect && conceptId(firstName(concept)) === id,
  );
}

/** For each word, the vocabulary's phrases that start at it. */
export function phrasesIn(said: readonly string[]): Spotted<Meaning>[][] {
  return conceptFinder()(said);
}

/** The concepts that words hint at together, however far apart they stand. */
export function situationsIn(said: readonly string[]): Meaning[] {
  const halves = new Set(
    halfFinder()(said)
      .flat()
      .map(({ key }) => key),
  );
  const names = vocabulary()
    .situations.filter((_, at) => halves.has(`${at}.0`) && halves.has(`${at}.1`))
    .map(([name]) => name);
  if (names.length === 0) return [];
  return vocabulary()
    .concepts.filter((concept) => names.includes(firstName(concept)))
    .map((concept) => meaningOf(concept, true));
}

/** The vocabulary's word for a slip such as "bereavment". A short word is too near to too many. */
export function respell(word: string): string {
  if (word.length < SHORTEST_RESPELLED || knownStems().has(stem(word))) return word;
  const slips = word.length > 8 ? 2 : 1;
  const isMeant = (known: string): boolean =>
    known[0] === word[0] && known.at(-1) === word.at(-1) && distance(known, word) <= slips;
  return spellings().find(isMeant) ?? word;
}

export function firstName({ names }: Concept): string {
  return names.split(",")[0]!;
}

export function conceptId(name: string): string {
  return `#${name}`;
}

function meaningOf(concept: Concept, isCue: boolean): Meaning {
  const { near = [], incidental = false } = concept;
  return {
    concept: conceptId(firstName(concept)),
    near: near.map(conceptId),
    isCue,
    incidental,
  };
}

/** A listed phrase that was found, with how many words it has. */
export type Spotted<Meaning> = Meaning & { length: number };

/** For each word, the phrases that start at it. */
export type PhraseFinder<Meaning> = (said: readonly string[]) => Spotted<Meaning>[][];

const DETERMINERS = new Set("a an the my our your his her their".split(" "));

export function isDeterminer(word: string): boolean {
  return DETERMINERS.has(word);
}

const wordsInPiece = remembered((piece) => words(piece).filter((word) => !isDeterminer(word)));

/** Without determiners, so that "hand in my notice" is "hand in notice". */
export function phraseWords(text: string): string[] {
  const found: string[] = [];
  for (const piece of text.split(" ")) for (const word of wordsInPiece(piece)) found.push(word);
  return found;
}

/** Finds comma-separated phrases, and their longer forms: "vest" finds "vesting", "dating" not "date". */
function phraseFinder<Meaning>(
  lists: readonly [phrases: string, meaning: Meaning][],
): PhraseFinder<Meaning> {
  type Entry = { parts: { stem: string; beginning: string }[]; spotted: Spotted<Meaning> };
  const byFirstStem = new Map<string, Entry[]>();
  for (const [phrases, meaning] of lists) {
    for (const phrase of phrases.split(",").filter(Boolean)) {
      const parts = phraseWords(phrase).map((word) => ({
        stem: stem(word),
        beginning: word.replace(/[ey]$/, ""),
      }));
      const entries = byFirstStem.get(parts[0]!.stem) ?? [];
      entries.push({ parts, spotted: { ...meaning, length: parts.length } });
      byFirstStem.set(parts[0]!.stem, entries);
    }
  }
  const none: Spotted<Meaning>[] = [];
  return (said) => {
    const stems = said.map(stem);
    const isAt = (start: number, { parts }: Entry): boolean => {
      for (let at = parts.length - 1; at >= 0; at--) {
        const part = parts[at]!;
        if (stems[start + at] !== part.stem || !said[start + at]!.startsWith(part.beginning))
          return false;
      }
      return true;
    };
    return stems.map((first, start) => {
      let found = none;
      for (const entry of byFirstStem.get(first) ?? [])
        if (isAt(start, entry)) found = [...found, entry.spotted];
      return found;
    });
  };
}
