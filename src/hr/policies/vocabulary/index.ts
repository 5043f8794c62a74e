import { distance } from "fastest-levenshtein";
import { once } from "../../../common/async.js";
import { stem, terms, words } from "../../../search/terms.js";
import { BENEFITS } from "./benefits.js";
import type { Concept } from "./concept.js";
import { CONDUCT } from "./conduct.js";
import { EMPLOYMENT } from "./employment.js";
import { EVERYDAY } from "./everyday.js";
import { TIME_AND_LEAVE } from "./leave.js";
import { PAY } from "./pay.js";
import { phraseFinder, type Spotted } from "./phrase-finder.js";
import { SITUATIONS } from "./situations.js";
import { WORKPLACE } from "./workplace.js";

/** A concept, as search uses it. */
export interface Meaning {
  /** Written as a term that no text can hold. */
  concept: string;
  near: string[];
  yieldsTo: string[];
  isCue: boolean;
  incidental: boolean;
}

export const CONCEPTS = [
  ...TIME_AND_LEAVE,
  ...PAY,
  ...BENEFITS,
  ...EMPLOYMENT,
  ...CONDUCT,
  ...WORKPLACE,
  ...EVERYDAY,
];
const SHORTEST_RESPELLED = 7;

const conceptFinder = once(() =>
  phraseFinder(
    CONCEPTS.flatMap((concept): [string, Meaning][] => [
      [concept.names, meaningOf(concept, false)],
      [concept.cues ?? "", meaningOf(concept, true)],
    ]),
  ),
);

const halfFinder = once(() =>
  phraseFinder(
    SITUATIONS.flatMap(([, ...halves], situation) =>
      halves.map((half, side): [string, { key: string }] => [
        half,
        { key: `${situation}.${side}` },
      ]),
    ),
  ),
);

const spellings = once(() => [...new Set(CONCEPTS.flatMap(({ names }) => words(names)))]);
const knownStems = once(
  () => new Set(CONCEPTS.flatMap(({ names, cues = "" }) => terms(`${names} ${cues}`))),
);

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
  const names = SITUATIONS.filter((_, at) => halves.has(`${at}.0`) && halves.has(`${at}.1`)).map(
    ([name]) => name,
  );
  return CONCEPTS.filter((concept) => names.includes(firstName(concept))).map((concept) =>
    meaningOf(concept, true),
  );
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

function meaningOf(concept: Concept, isCue: boolean): Meaning {
  const { near = [], yieldsTo = [], incidental = false } = concept;
  const asTerm = (name: string): string => `#${name}`;
  return {
    concept: asTerm(firstName(concept)),
    near: near.map(asTerm),
    yieldsTo: yieldsTo.map(asTerm),
    isCue,
    incidental,
  };
}
