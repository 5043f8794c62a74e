import { pacedMap } from "../../common/async.js";
import { Corpus, createTextIndex, highest } from "../../search/text-index.js";
import { asksForAmount, ideasIn, policyTerms } from "./ideas.js";
import { addTo, isAnswered, matchIdea } from "./match.js";
import type { Passage } from "./policy.js";

/** A passage, with its document's title and country. */
export interface Entry extends Passage {
  source: string;
  title: string;
  country: string | null;
  /** What stands for it in the embeddings. */
  readonly embedded: readonly string[];
}

/** The passages of one country, or those for everyone, as read for searching. */
export interface Shelf {
  entries: readonly Entry[];
  passages: Corpus;
  paragraphs: Corpus;
  /** How many paragraphs each passage has. */
  paragraphCounts: readonly number[];
}

const CANDIDATES = 20;
const OWN_COUNTRY_BOOST = 1.15;
/** A passage that has a question's ideas in one paragraph beats one that has them scattered. */
const BEST_PARAGRAPH = 0.7;
const PASSAGE_WEIGHT = { heading: 3, context: 1, text: 1 };
const PARAGRAPH_WEIGHT = { heading: 0.5, text: 1 };

export async function shelve(entries: readonly Entry[]): Promise<Shelf> {
  const [passages, paragraphs] = [new Corpus(), new Corpus()];
  const paragraphCounts = await pacedMap(entries, ({ title, headings, text }) => {
    const heading = policyTerms(headings.at(-1) ?? "");
    const context = policyTerms([title, ...headings.slice(0, -1)].join(". "));
    const parts = text.split(/\n+/).map(policyTerms);
    passages.add([heading, context, ([] as string[]).concat(...parts)]);
    for (const terms of parts) paragraphs.add([heading, terms]);
    return parts.length;
  });
  return { entries, passages, paragraphs, paragraphCounts };
}

/** Scores each passage by words and concepts. It gives undefined when none answers the question. */
export function wordScorer(
  shelves: readonly Shelf[],
): (question: string) => Promise<Float32Array | undefined> {
  const passages = createTextIndex(
    shelves.map((shelf) => shelf.passages),
    Object.values(PASSAGE_WEIGHT),
  );
  const paragraphs = createTextIndex(
    shelves.map((shelf) => shelf.paragraphs),
    Object.values(PARAGRAPH_WEIGHT),
  );

  return async (question) => {
    const ideas = ideasIn(question, passages.has);
    const wantsAmount = asksForAmount(question);
    const scores = new Float32Array(passages.size);
    const matches = await pacedMap(ideas, (idea) =>
      addTo(scores, matchIdea(passages, idea, wantsAmount)),
    );
    if (!isAnswered(highest(scores, CANDIDATES), matches)) return undefined;

    const byParagraph = new Float32Array(paragraphs.size);
    await pacedMap(
      ideas,
      (idea) => void addTo(byParagraph, matchIdea(paragraphs, idea, wantsAmount)),
    );
    let [passage, paragraph] = [0, 0];
    for (const { entries, paragraphCounts } of shelves) {
      const boost = entries[0]?.country ? OWN_COUNTRY_BOOST : 1;
      for (const count of paragraphCounts) {
        let best = 0;
        for (const end = paragraph + count; paragraph < end; paragraph++)
          best = Math.max(best, byParagraph[paragraph]!);
        scores[passage] = (scores[passage]! + BEST_PARAGRAPH * best) * boost;
        passage++;
      }
    }
    return scores;
  };
}
