import { once, pacedMap } from "../../../common/async.js";
import { createTextIndex, highest, type TextIndex } from "../../../search/text-index.js";
import type { Deps } from "../../capability.js";
import { type Candidate, evidenceFor } from "./evidence.js";
import { hintAt, type Idea, IMPORTANCE } from "./ideas.js";
import type { Signals } from "./judge.js";
import { offTopicSignals } from "./off-topic.js";
import { type Forecast, type Forecaster, forecaster } from "./precedents.js";
import { readQuestion } from "./question.js";
import type { Shelf } from "./shelf.js";

/** Without it, search goes by words alone. */
export type SearchDeps = Pick<Deps, "semantic">;

/** A candidate, with the signals of each of its statements. */
export interface Examined extends Candidate {
  signals: Signals[];
}

interface Meaning {
  /** For each passage, the cosines of its statements to the question. */
  cosines: Float32Array[];
  /** Only with the built-in encoder: the question's own vector, and the forecast by it. */
  vector?: Float32Array;
  forecast?: Forecast;
}

const FIELD_WEIGHTS = { heading: 3, headingsAbove: 1, text: 1 };
const MOST = { byWords: 8, byForecast: 4, byMeaning: 5 };
/** Beside the concept itself. Of two passages on it, the one in the asker's words is a little better. */
const SHARE = { ownWords: 0.4, hint: 0.3, near: 0.25 };

/**
 * Finds the few passages that are worth reading closely for a message. The shelves count as one
 * handbook, and no other shelf has any effect, even on the scores.
 */
export function candidateFinder(
  shelves: readonly Shelf[],
  deps?: SearchDeps,
): (message: string) => Promise<{ candidates: Examined[]; byEncoder: boolean }> {
  const entries = shelves.flatMap((shelf) => shelf.entries);
  const corpora = shelves.map(({ corpus }) => corpus);
  const index = createTextIndex(corpora, Object.values(FIELD_WEIGHTS));
  const embedded = once(async () => {
    const passages = (await Promise.all(shelves.map((shelf) => shelf.embedded()))).flat();
    const items: (readonly string[])[] = [];
    const starts = await pacedMap(passages, (own) => items.push(...own) - own.length);
    return { items, starts };
  });

  /** Undefined while the handbook's vectors are not all there. */
  async function meaningOf(text: string, forecastFor: Forecaster): Promise<Meaning | undefined> {
    const semantic = await deps?.semantic();
    if (!semantic) return undefined;
    const { items, starts } = await embedded();
    const meaning: Meaning = { cosines: [] };
    function adjust(vector: Float32Array): Float32Array {
      meaning.vector = vector;
      meaning.forecast = forecastFor(text, vector);
      return meaning.forecast.vector!;
    }
    const all = await semantic(items, text, { raw: true, ...(semantic.builtIn && { adjust }) });
    if (!all) return undefined;
    return { ...meaning, cosines: starts.map((start, at) => all.subarray(start, starts[at + 1])) };
  }

  return async (message) => {
    const question = readQuestion(message, index.has);
    if (question.ideas.length === 0) return { candidates: [], byEncoder: false };
    const byWords = new Float32Array(index.size);
    await pacedMap(question.ideas, (idea) => score(idea, index, byWords));
    const forecastFor = await forecaster();
    const meaning = await meaningOf(question.text, forecastFor);
    const { cosines, vector, forecast = forecastFor(question.text) } = meaning ?? {};
    const byMeaning = Float32Array.from(cosines ?? [], (own) => Math.max(...own));
    const byForecast = new Float32Array(index.size);
    for (const [term, chance] of forecast.terms) index.score(term, chance, byForecast);

    const best = highest(byWords, MOST.byWords);
    const others = [...highest(byForecast, MOST.byForecast), ...highest(byMeaning, MOST.byMeaning)];
    const offTopic = offTopicSignals(question.text, vector);
    const signalsOf = evidenceFor(question, forecast, index);
    const candidates = await pacedMap(new Set([...best, ...others]), (at) => {
      const candidate = {
        entry: entries[at]!,
        byWords: byWords[at]! / (byWords[best[0]!] ?? 1),
        cosines: cosines?.[at],
      };
      return {
        ...candidate,
        signals: signalsOf(candidate).map((own) => Object.assign(own, offTopic)),
      };
    });
    return { candidates, byEncoder: vector !== undefined };
  };
}

function score({ terms, concepts, near, kind }: Idea, index: TextIndex, into: Float32Array): void {
  const add = (term: string, share: number): void =>
    index.score(term, IMPORTANCE[kind] * share, into);
  for (const concept of concepts) {
    add(concept, 1 / Math.sqrt(concepts.length));
    add(hintAt(concept), SHARE.hint);
  }
  for (const concept of near) add(concept, SHARE.near);
  for (const term of terms) add(term, (concepts.length > 0 ? SHARE.ownWords : 1) / terms.length);
}
