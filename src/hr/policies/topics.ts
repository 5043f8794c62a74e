// Guesses a question's topic from examples, since many name none: "when does the money land?"
import { readFileSync } from "node:fs";
import { once } from "../../common/async.js";
import { packageFile } from "../../common/package-file.js";
import { stem, terms, words } from "../../search/terms.js";
import { Corpus, createTextIndex } from "../../search/text-index.js";
import { dot, toUnit } from "../../search/vectors.js";
import { chancesOf, type Signals } from "./judge.js";
import { conceptId, firstName, vocabulary } from "./vocabulary.js";

/** The chance that a question is about each of some concepts. The rest is that of none. */
export type Guesses = ReadonlyMap<string, number>;

const FIELD_WEIGHTS = { examples: 1, names: 1, cues: 0.7 };
/** How much a topic's scores count, and the score of being about no topic at all. */
const BY_WORDS = { words: 1.2, cosine: 0, none: 3 };
const WITH_ENCODER = { words: 0.6, cosine: 15, none: 6.25 };
const LEAST_CHANCE = 0.03;

function readData(name: string): string {
  return readFileSync(packageFile("src", "hr", "policies", name), "utf8");
}

/** By a concept's first name. */
export const topicExamples = once(() => {
  const sections = readData("topics.txt").split(/^\[/m).slice(1);
  const split = sections.map((section) => section.trim().split(/\r?\n/));
  return new Map(split.map(([heading = "", ...lines]) => [heading.slice(0, -1), lines]));
});

export const topics = once(() =>
  vocabulary().concepts.flatMap((concept) => {
    const examples = topicExamples().get(firstName(concept));
    if (concept.incidental && !examples) return [];
    const [names, cues] = [concept.names.split(", "), concept.cues?.split(", ") ?? []];
    return [{ id: conceptId(firstName(concept)), examples: examples ?? [], names, cues }];
  }),
);

const index = once(() => {
  const corpus = new Corpus();
  for (const { examples, names, cues } of topics())
    corpus.add([examples, names, cues].map((texts) => texts.flatMap(termsAndPairs)));
  return createTextIndex([corpus], Object.values(FIELD_WEIGHTS));
});

/** What bench/search/fit-policies.ts makes of the examples. Vectors are signed bytes, in base64. */
export interface Learned {
  /** The mean of each topic's examples. */
  topics: Record<string, string>;
  /** What sets off-topic messages apart from handbook questions: a direction, and terms' log odds. */
  offTopic: { vector: string; terms: Record<string, number> };
}

export const learned = once(() => {
  const { topics, offTopic } = JSON.parse(readData("learned.json")) as Learned;
  const vectorOf = (text: string): Float32Array =>
    toUnit(new Float32Array(new Int8Array(Buffer.from(text, "base64"))));
  return {
    topics: once(() => new Map(Object.entries(topics).map(([id, text]) => [id, vectorOf(text)]))),
    offTopic: { vector: vectorOf(offTopic.vector), terms: new Map(Object.entries(offTopic.terms)) },
  };
});

/** How much a text is like messages that have nothing to do with work. */
export function offTopicSignals(text: string, vector: Float32Array | undefined): Signals {
  const { offTopic } = learned();
  const odds = words(text).map((word) => offTopic.terms.get(stem(word)) ?? 0);
  return {
    offTopicWords: odds.reduce((sum, each) => sum + each, 0) / (odds.length + 1),
    ...(vector && { offTopicCosine: dot(offTopic.vector, vector) }),
  };
}

/** `vector` is the built-in encoder's, for the same text. */
export function guessTopics(text: string, vector: Float32Array | undefined): Guesses {
  const weight = vector ? WITH_ENCODER : BY_WORDS;
  const byWords = new Float32Array(topics().length);
  for (const term of new Set(termsAndPairs(text))) index().score(term, weight.words, byWords);
  const scores = topics().map(({ id }, at) => {
    const usual = vector && learned().topics().get(id);
    return byWords[at]! + (usual ? weight.cosine * dot(usual, vector) : 0);
  });
  const chances = chancesOf([...scores, weight.none]);
  const all = topics().map(({ id }, at) => [id, chances[at]!] as const);
  return new Map(all.filter(([, chance]) => chance > LEAST_CHANCE));
}

const topicIds = once(() => new Set(topics().map(({ id }) => id)));

export function isTopicId(term: string): boolean {
  return topicIds().has(term);
}

function termsAndPairs(text: string): string[] {
  const each = terms(text);
  return [...each, ...each.slice(1).map((term, at) => `${each[at]} ${term}`)];
}
