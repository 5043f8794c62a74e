import { perObject } from "../../../pipeline/catalogue.js";
import { words } from "../../../search/terms.js";
import { standardised } from "../../../search/text-index.js";
import { candidateFinder, type Examined, type SearchDeps } from "./candidates.js";
import { excerptOf } from "./excerpt.js";
import { ideasIn, isTopic } from "./ideas.js";
import { chancesOf, isCovered, weigh, type Weights, weights } from "./judge.js";
import type { Answer } from "../policy.js";
import type { Entry, Shelf } from "./shelf.js";

/** Undefined when the handbook does not cover the question. */
export type PolicyIndex = (question: string) => Promise<Answer | undefined>;

/** A passage, with the chance that each of its statements is the answer, and their sum. */
interface Ranked extends Examined {
  chances: number[];
  chance: number;
}

const MOST_RESULTS = 3;
/** How likely a further passage must be, beside the best, to be given at all, and to be quoted. */
const LEAST_SHARE = { given: 0.02, quoted: 0.1 };
/** Characters to aim for, in the first excerpt and in a second. */
const ROOM = [250, 160];
/** Rules, and so not fitted. They are added to a statement's score. */
const OVERRULED = -3;
const WORKED_EXAMPLE = -1.5;

export function searchOver(shelves: readonly Shelf[], deps?: SearchDeps): PolicyIndex {
  const find = candidateFinder(shelves, deps);
  return async (question) => {
    const { candidates, byEncoder } = await find(question);
    const by = weights()[byEncoder ? "encoder" : "words"];
    const statements = candidates.flatMap(({ signals }) => signals);
    return isCovered(statements, by) ? answerFrom(rank(candidates, by)) : undefined;
  };
}

/** Best first, and without copies. */
function rank(candidates: readonly Examined[], { ranking }: Weights): Ranked[] {
  const distinct = candidates.filter(({ entry }, at) =>
    candidates.slice(0, at).every((earlier) => !saysTheSame(earlier.entry, entry)),
  );
  // No cosine means the same for every model, so an endpoint's only help to order what words found.
  const cosines = distinct.flatMap((candidate) => [...(candidate.cosines ?? [])]);
  const byEndpoint = "cosine" in ranking ? [] : standardised(Float32Array.from(cosines));
  const scores = distinct
    .flatMap(({ entry, signals }) => {
      const prior = distinct.some((other) => overrules(other.entry, entry)) ? OVERRULED : 0;
      return signals.map((own) => weigh(own, ranking) + prior + WORKED_EXAMPLE * own.example!);
    })
    .map((score, at) => score + (byEndpoint[at] ?? 0));
  const all = chancesOf(scores);
  return distinct
    .map((candidate) => {
      const chances = all.splice(0, candidate.signals.length);
      return { ...candidate, chances, chance: chances.reduce((sum, each) => sum + each, 0) };
    })
    .sort((a, b) => b.chance - a.chance);
}

function answerFrom(ranked: readonly Ranked[]): Answer {
  const best = ranked[0]!;
  const given = ranked
    .slice(0, MOST_RESULTS)
    .filter(({ chance }) => chance >= best.chance * LEAST_SHARE.given);
  const quoted = given
    .slice(0, ROOM.length)
    .filter(({ chance }) => chance >= best.chance * LEAST_SHARE.quoted)
    .filter((other) => !overrules(best.entry, other.entry));
  return {
    results: given.map(({ entry: { source, title, headings, text } }) => ({
      source,
      heading: headings.join(" › ") || title,
      text,
    })),
    excerpts: quoted.map(({ entry, chances, signals }, place) => {
      const matches = signals.map(({ matched }) => matched!);
      return excerptOf(entry.statements(), { chances, matches }, ROOM[place]!);
    }),
  };
}

/** A passage's heading, and the topics that it names. */
const subjectsOf = perObject(({ headings, title }: Entry): string[] => {
  const heading = headings.at(-1) ?? title;
  const named = ideasIn(heading, () => true).filter(
    (idea) => isTopic(idea) && idea.kind === "named",
  );
  return [heading, ...named.flatMap(({ concepts }) => concepts)];
});

/** A country's own section goes before one for everyone on the same subject. */
function overrules(one: Entry, other: Entry): boolean {
  if (one.country === null || other.country !== null) return false;
  return subjectsOf(one).some((subject) => subjectsOf(other).includes(subject));
}

const wordsOf = perObject(({ text }: Entry) => new Set(words(text)));
const figuresOf = perObject(({ text }: Entry) => String(text.match(/\d+/g)));

/** Copies of one passage, give or take an edit. Passages whose figures differ are never copies. */
function saysTheSame(one: Entry, other: Entry): boolean {
  if (Math.abs(one.text.length - other.text.length) > one.text.length / 5) return false;
  if (figuresOf(one) !== figuresOf(other)) return false;
  const [ours, theirs] = [wordsOf(one), wordsOf(other)];
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  return shared >= 0.95 * Math.max(ours.size, theirs.size);
}
