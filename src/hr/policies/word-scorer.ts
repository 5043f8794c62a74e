import { createTextIndex, highest, type TextIndex } from "../../text/text-index.js";
import { asksForAmount, ideasIn, policyTerms } from "./ideas.js";
import { isAnswered, type Match, matchIdea, totalOf } from "./match.js";
import type { Passage } from "./policy.js";

/** A passage, with its document's title and country. */
interface Entry extends Passage {
  title: string;
  country: string | null;
}

const CANDIDATES = 20;
const OWN_COUNTRY_BOOST = 1.15;
/** A passage that has a question's ideas in one paragraph beats one that has them scattered. */
const BEST_PARAGRAPH = 0.7;

/** Scores each passage by words and concepts. It gives undefined when none answers the question. */
export function wordScorer(
  entries: readonly Entry[],
): (question: string) => Float32Array | undefined {
  const read = entries.map(({ title, headings, text }) => ({
    heading: policyTerms(headings.at(-1) ?? ""),
    context: policyTerms([title, ...headings.slice(0, -1)].join(". ")),
    paragraphs: text.split(/\n+/).map(policyTerms),
  }));
  const passageIndex = createTextIndex(
    read.map(({ heading, context, paragraphs }) => [
      { terms: heading, weight: 3 },
      { terms: context, weight: 1 },
      { terms: paragraphs.flat(), weight: 1 },
    ]),
  );
  const paragraphIndex = createTextIndex(
    read.flatMap(({ heading, paragraphs }) =>
      paragraphs.map((terms) => [
        { terms: heading, weight: 0.5 },
        { terms, weight: 1 },
      ]),
    ),
  );
  const passageOf = read.flatMap(({ paragraphs }, passage) => paragraphs.map(() => passage));

  return (question) => {
    const ideas = ideasIn(question, passageIndex.has);
    const wantsAmount = asksForAmount(question);
    const matchesIn = (index: TextIndex): Match[] =>
      ideas.map((idea) => matchIdea(index, idea, wantsAmount));
    const matches = matchesIn(passageIndex);
    const whole = totalOf(matches, passageIndex.size);
    if (!isAnswered(highest(whole, CANDIDATES), matches)) return undefined;

    const best = new Float32Array(passageIndex.size);
    totalOf(matchesIn(paragraphIndex), paragraphIndex.size).forEach((score, paragraph) => {
      const passage = passageOf[paragraph]!;
      best[passage] = Math.max(best[passage]!, score);
    });
    return whole.map(
      (score, at) =>
        (score + BEST_PARAGRAPH * best[at]!) * (entries[at]!.country ? OWN_COUNTRY_BOOST : 1),
    );
  };
}
