// How a tool that the router has never seen is recognised: by its examples, or by its description.
import { once } from "../common/async.js";
import { propertiesOf } from "../pipeline/schema.js";
import type { Tool } from "../pipeline/tool.js";
import { isStopWord, stem, terms, words } from "../search/terms.js";
import { asksForFacts, QUOTED } from "./cues.js";

/** From 0 to 1. Tools that share no word with the text are left out. */
type Scores = Map<Tool, number>;

/** `examples` leaves out the tools that have none, and so costs the same with thousands of them. */
export type Reach = "examples" | "everything";

/** Stems that fit any tool. */
const EMPTY =
  /^(get|list|find|show|fetch|look|lookup|check|tell|give|us|tool|ask|want|need|todai|tomorrow|now|\d+)$/;
const UNDOES = /^\W*(please |can you |i (want|need) to )?(cancel|delete|remove|undo)\b/i;
const MAY_UNDO = /\b(cancel|delet|remov|undo|releas|withdraw)/i;
const BY_NAME = 0.9;
const BY_DESCRIPTION = 0.75;
/** At this likeness to an example, the words of another tool's name no longer count. */
const TAUGHT = 0.3;
/** What a write keeps of its score when the text only asks a question. */
const ONLY_ASKED_ABOUT = 0.2;

export function indexLikeness(tools: readonly Tool[]): (text: string, reach: Reach) => Scores {
  const byExample = indexExamples(tools);
  const byDescription = once(() => indexDescriptions(tools));

  function likenessTo(text: string, reach: Reach): Scores {
    const scores = byExample(text);
    if (reach === "examples") return scores;
    const taught = [...scores.values()].some((score) => score >= TAUGHT);
    for (const [tool, score] of byDescription()(text)) {
      if (taught && tool.examples?.length) continue;
      const share = tool.effect === "write" && asksForFacts(text) ? ONLY_ASKED_ABOUT : 1;
      scores.set(tool, Math.max(scores.get(tool) ?? 0, score * BY_DESCRIPTION * share));
    }
    const named: string[] = text.match(/\b[a-z\d]+(?:[_-]+[a-z\d]+)+/gi) ?? [];
    for (const tool of named.length > 0 ? tools : [])
      if (named.includes(tool.alias ?? tool.name) || named.includes(tool.name))
        scores.set(tool, BY_NAME);
    return scores;
  }

  return (text, reach) => {
    const scores = likenessTo(text, reach);
    // "Cancel my desk" is very like "book my desk", and is its opposite.
    for (const tool of UNDOES.test(text) ? scores.keys() : []) {
      const own = [...words(tool.name), tool.description, ...(tool.examples ?? [])];
      if (tool.effect === "write" && !own.some((said) => MAY_UNDO.test(said))) scores.delete(tool);
    }
    return scores;
  };
}

const WEIGHT = { grammar: 0.25, pair: 0.5 };

/** A text's words and pairs of neighbours, with weights of unit length. */
function weightsOf(text: string): Map<string, number> {
  const weights = new Map<string, number>();
  let [previous, previousWeight] = ["^", WEIGHT.grammar];
  for (const word of words(text)) {
    const term = /^\d/.test(word) ? "0" : stem(word);
    const weight = isStopWord(word) || EMPTY.test(term) ? WEIGHT.grammar : 1;
    weights.set(term, weight);
    weights.set(`${previous} ${term}`, WEIGHT.pair * Math.max(weight, previousWeight));
    [previous, previousWeight] = [term, weight];
  }
  const length = Math.hypot(...weights.values());
  return new Map(Array.from(weights, ([term, weight]) => [term, weight / length]));
}

/** A tool scores the cosine of its nearest example. */
function indexExamples(tools: readonly Tool[]): (text: string) => Scores {
  const postings = new Map<string, [example: { tool: Tool }, weight: number][]>();
  for (const tool of tools) {
    for (const text of tool.examples ?? []) {
      const example = { tool };
      for (const [term, weight] of weightsOf(text)) post(postings, term, [example, weight]);
    }
  }
  return (text) => {
    const cosines = new Map<{ tool: Tool }, number>();
    for (const [term, asked] of postings.size > 0 ? weightsOf(text) : [])
      for (const [example, weight] of postings.get(term) ?? [])
        cosines.set(example, (cosines.get(example) ?? 0) + asked * weight);
    const scores: Scores = new Map();
    for (const [{ tool }, cosine] of cosines)
      scores.set(tool, Math.max(scores.get(tool) ?? 0, cosine));
    return scores;
  };
}

const IN_DESCRIPTION = 0.8;
const DESCRIPTION_READ = 400;

const keywords = (text: string): Set<string> =>
  new Set(terms(text).filter((term) => !EMPTY.test(term)));

/** Half of a score is how much of the tool's name was said, and half how much of the text it explains. */
function indexDescriptions(tools: readonly Tool[]): (text: string) => Scores {
  const postings = new Map<string, { tool: Tool; ofName: number }[]>();
  for (const tool of tools) {
    const name = keywords(tool.alias ?? tool.name);
    const fields = Object.keys(propertiesOf(tool.schema.json)).join(" ");
    const description = tool.description.slice(0, DESCRIPTION_READ);
    for (const term of keywords(`${tool.name} ${description} ${fields}`))
      post(postings, term, { tool, ofName: name.has(term) ? 1 / name.size : 0 });
  }
  const rarity = (term: string): number =>
    Math.log(1 + tools.length / (postings.get(term)?.length ?? 1));

  return (text) => {
    const asked = [...keywords(text.replace(QUOTED, " "))];
    const total = asked.reduce((sum, term) => sum + rarity(term), 0);
    const scores: Scores = new Map();
    for (const term of asked) {
      const share = rarity(term) / total;
      for (const { tool, ofName } of postings.get(term) ?? []) {
        const gain = ofName + share * (ofName > 0 ? 1 : IN_DESCRIPTION);
        scores.set(tool, (scores.get(tool) ?? 0) + gain / 2);
      }
    }
    return scores;
  };
}

function post<Entry>(postings: Map<string, Entry[]>, term: string, entry: Entry): void {
  const list = postings.get(term) ?? [];
  list.push(entry);
  postings.set(term, list);
}
