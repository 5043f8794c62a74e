// What is known for and against a statement being the answer. weights.json says how much each counts.
import { perObject } from "../../../pipeline/catalogue.js";
import type { TextIndex } from "../../../search/text-index.js";
import { hintAt, type Idea, IMPORTANCE, isTopic, policyTerms } from "./ideas.js";
import type { Signals } from "./judge.js";
import type { Forecast } from "./precedents.js";
import { FIGURE, type Question } from "./question.js";
import { type Entry, headingTerms } from "./shelf.js";
import { isTopicId } from "./vocabulary.js";

/** A passage that may hold the answer. */
export interface Candidate {
  entry: Entry;
  /** Its score by words, as a share of the best passage's. */
  byWords: number;
  /** The cosine of each of its statements to the question. */
  cosines: Float32Array | undefined;
}

type Terms = Pick<ReadonlySet<string>, "has">;

/** What is left of an idea that a text has in other words, only hints at, or only comes near to. */
const PRESENCE = { concept: 0.7, hint: 0.3, near: 0.25 };
/** In passages. The longer a handbook, the more of its mentions of a topic are in passing. */
const HANDBOOK = { short: 20, long: 300 };
/** Terms added to the length of each statement, so that a very short one does not win by that. */
const SHORT_STATEMENT = 5;

/** Only candidates are read this closely, and each only once. */
const termsOf = perObject((entry: Entry) => {
  const headings = headingTerms(entry).flat();
  const each = entry.statements().map(({ text }) => policyTerms(text));
  const statements = entry.statements().map(({ lead = -1, text }, at) => {
    const headed = [...headings, ...(each[lead] ?? []), ...each[at]!];
    const nearby = [...headed, ...(each[at - 1] ?? []), ...(each[at + 1] ?? [])];
    const figure = FIGURE.test(text);
    return { own: new Set(each[at]), headed: new Set(headed), nearby: new Set(nearby), figure };
  });
  return { headings: new Set(headings), statements };
});

/** How fully some terms hold an idea, from 0 to 1. The asker's own words are the surest. */
function presence({ terms, concepts, near, kind }: Idea, held: Terms): number {
  const own = terms.filter((term) => held.has(term)).length / (terms.length || 1);
  if (concepts.some((concept) => held.has(concept)))
    return PRESENCE.concept + (1 - PRESENCE.concept) * own;
  // A name's stem alone misleads: "several" is not "severance".
  if (own === 1 && (kind !== "named" || terms.length > 1)) return 1;
  if (concepts.some((concept) => held.has(hintAt(concept)))) return PRESENCE.hint;
  return near.some((concept) => held.has(concept)) ? PRESENCE.near : 0;
}

/** Gives the signals of each statement of a candidate. */
export function evidenceFor(
  { ideas, background, expects, wantsTopic, aboutWork }: Question,
  forecast: Forecast,
  index: TextIndex,
): (candidate: Candidate) => Signals[] {
  const rarityOf = ({ concepts, terms }: Idea): number =>
    Math.min(...(concepts.length > 0 ? concepts : terms).map(index.rarity)) / index.rarity("");
  const weightOf = perObject((idea: Idea) => IMPORTANCE[idea.kind] * rarityOf(idea));
  const found = (some: readonly Idea[], held: Terms): number =>
    some.reduce((sum, idea) => sum + weightOf(idea) * presence(idea, held), 0);
  const worstLack = (some: readonly Idea[], held: Terms): number =>
    Math.max(0, ...some.map((idea) => weightOf(idea) * (1 - presence(idea, held))));

  const asked = ideas.reduce((sum, idea) => sum + weightOf(idea), 0) || 1;
  const words = [...new Set(ideas.flatMap(({ terms }) => terms))];
  const worded = (held: Terms): number =>
    words.reduce((sum, word) => sum + (held.has(word) ? index.rarity(word) : 0), 0);
  const allWords = worded({ has: () => true }) || 1;
  const topics = ideas.filter(isTopic);
  const named = topics.filter(({ kind }) => kind === "named");
  const hasTopic = (held: Terms): boolean =>
    topics.some((topic) => presence(topic, held) >= PRESENCE.concept);
  const onlyTopic = topics.length > 0 && !ideas.some(({ kind }) => kind === "detail");
  const length = Math.log1p(Math.min(index.size, HANDBOOK.long) / HANDBOOK.short);
  const usual = [...forecast.terms].map(
    ([term, chance]) => [term, chance * index.rarity(term)] as const,
  );
  const usualLength = Math.hypot(...usual.map(([, weight]) => weight)) + 1;
  /** Much like a cosine to the precedents' answers, by their terms. */
  const likeUsual = (held: ReadonlySet<string>): number =>
    usual.reduce((sum, [term, weight]) => sum + (held.has(term) ? weight : 0), 0) /
    (usualLength * Math.sqrt(held.size + SHORT_STATEMENT));
  const related = new Set(ideas.flatMap(({ concepts, near }) => [...concepts, ...near]));
  const isOtherTopic = (term: string): boolean =>
    isTopicId(term) && !related.has(term) && !forecast.terms.has(term);
  const strange = ideas.filter((idea) => idea.kind === "detail" && !presence(idea, index));
  const ofQuestion = {
    strangeWords: Math.log1p(strange.length),
    asked: Math.log1p(asked),
    onlyTopic: Number(onlyTopic),
    wantsTopic: Number(wantsTopic),
    aboutWork: Number(aboutWork),
    topicNowhere: Number(named.some((topic) => presence(topic, index) <= PRESENCE.near)),
  };

  return ({ entry, byWords, cosines }) => {
    const { headings, statements } = termsOf(entry);
    const bestCosine = Math.max(...(cosines ?? []));
    const likeness = statements.map(({ headed }) => likeUsual(headed));
    const ofPassage = {
      byWords,
      bestLikeness: Math.max(...likeness),
      mentions: Math.log1p(statements.filter(({ own }) => hasTopic(own)).length),
      inPassing: onlyTopic && entry.headings.length > 0 && !hasTopic(headings) ? length : 0,
      ...(cosines && { bestCosine, topicCosine: wantsTopic ? bestCosine : 0 }),
    };
    return entry.statements().map(({ text, example, listed }, at) => {
      const { own, headed, nearby, figure } = statements[at]!;
      const matched = found(ideas, headed);
      const expected = Number(expects?.test(text) ?? 0);
      // The spreads go last: V8 is a hundred times slower at adding fields after one.
      return {
        matched: Math.log1p(matched),
        shareAlone: found(ideas, own) / asked,
        shareWithHeading: matched / asked,
        shareNearby: found(ideas, nearby) / asked,
        sameWords: worded(headed) / allWords,
        background: Math.min(1, found(background, nearby)),
        lacksIdea: worstLack(ideas, headed),
        lacksTopic: worstLack(named, nearby),
        otherTopics: Math.log1p([...own].filter(isOtherTopic).length),
        likeness: likeness[at]!,
        expected,
        expectedAndMatched: (expected * matched) / asked,
        figure: Number(figure),
        first: Number(at === 0),
        listed: Number(listed),
        example: Number(example),
        ...ofQuestion,
        ...ofPassage,
        ...(cosines && { cosine: cosines[at]! }),
      };
    });
  };
}
