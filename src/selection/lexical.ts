import { once } from "../runtime/once.js";
import type { Tool } from "../runtime/tool.js";
import { tally } from "../text/tally.js";
import { terms } from "../text/terms.js";
import { createTextIndex } from "../text/text-index.js";
import { argumentText, descriptionOf, nameOf } from "./tool-text.js";

const FRAGMENT_LENGTH = 4;
const ASKING_WEIGHT = 0.4;

// Any request has these words. Few descriptions do, so rarity alone would take them for its subject.
const askingTerms = once(
  () =>
    new Set(
      terms(`help assist need want wish like love hope try able possible interested curious wonder look
      find get give provide show tell know see use make take go offer share suggest recommend check
      access information info details specific particular certain various different relevant available
      best good great top most more all one few many new way kind type thing tool app plugin user based
      related regarding including currently up out now today right well lot sure comprehensive latest
      recent popular`),
    ),
);

/** Scores every tool by BM25F: on whole words, and on fragments, which find `weatherapi` from "weather". */
export function lexicalScorer(tools: readonly Tool[]): (query: string) => Float32Array {
  const index = createTextIndex(
    tools.map((tool) => [
      { terms: withFragments(terms(nameOf(tool))), weight: 2 },
      { terms: withFragments(terms(descriptionOf(tool))), weight: 1 },
      { terms: terms(argumentText(tool)), weight: 0.7 },
      { terms: terms(tool.examples?.join("\n") ?? ""), weight: 0.4 },
    ]),
  );
  return (query) => {
    const scores = new Float32Array(tools.length);
    for (const [term, count] of tally(terms(query))) {
      const weight = Math.sqrt(count) * (askingTerms().has(term) ? ASKING_WEIGHT : 1);
      index.score(term, weight, scores);
      const fragments = fragmentsOf(term);
      for (const fragment of fragments) index.score(fragment, weight / fragments.length, scores);
    }
    return scores;
  };
}

function withFragments(whole: string[]): string[] {
  return [...whole, ...whole.flatMap(fragmentsOf)];
}

function fragmentsOf(term: string): string[] {
  const marked = `<${term}>`;
  const count = Math.max(0, marked.length - FRAGMENT_LENGTH + 1);
  return Array.from({ length: count }, (_, at) => `~${marked.slice(at, at + FRAGMENT_LENGTH)}`);
}
