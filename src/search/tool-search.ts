import { pacedMap } from "../common/async.js";
import { tally } from "../common/text.js";
import { perCatalogue } from "../pipeline/catalogue.js";
import { alternativesOf, choicesOf, propertiesOf } from "../pipeline/schema.js";
import type { Tool } from "../pipeline/tool.js";
import type { SemanticScorer } from "./embeddings.js";
import { terms, words } from "./terms.js";
import { Corpus, createTextIndex, highest, standardised } from "./text-index.js";

/** Best first. A `patient` search waits for the catalogue's embeddings, which no turn should. */
type ToolSearch = (
  tools: readonly Tool[],
  query: string,
  options: { limit: number; patient?: boolean },
) => Promise<Tool[]>;

/** Of a query, a description and the arguments: nobody else keeps their length in check. */
const LONGEST_TEXT = 2000;
const LEXICAL_WEIGHT = 0.7;
/** The built-in encoder's cosine, below which a query that shares no word finds nothing. */
const LEAST_COSINE = 0.25;

export function createToolSearch(semantic: () => Promise<SemanticScorer | undefined>): ToolSearch {
  const scorerFor = perCatalogue(lexicalScorer);
  const textsOf = perCatalogue((tools) => pacedMap(tools, embeddedTexts));
  return async (tools, text, { limit, patient = false }) => {
    const query = text.trim().slice(0, LONGEST_TEXT);
    if (!query) return [];
    const scores = (await scorerFor(tools))(query);
    const scorer = await semantic();
    const cosines = await scorer?.(await textsOf(tools), query, { patient });
    const near = !scorer?.builtIn || cosines?.some((cosine) => cosine >= LEAST_COSINE);
    if (!near && !scores.some(Boolean)) return [];
    // A weak match of words stays weak, even when it is the best that there is.
    const ranked = cosines
      ? standardised(cosines).map((score, at) => score + LEXICAL_WEIGHT * scores[at]!)
      : scores;
    return highest(ranked, limit).map((at) => tools[at]!);
  };
}

const FRAGMENT_LENGTH = 4;
const FIELD_WEIGHT = { name: 3, description: 1, arguments: 0.7, examples: 0.2 };
const WEIGHT = { number: 0.2, pair: 0.2 };

/**
 * Scores every tool by BM25F: on words, on pairs of words, and on fragments,
 * which find `weatherapi` from "weather". A long query scores no higher for being long.
 */
async function lexicalScorer(tools: readonly Tool[]): Promise<(query: string) => Float32Array> {
  const corpus = new Corpus();
  await pacedMap(tools, (tool) =>
    corpus.add([
      withParts(terms(nameOf(tool))),
      withParts(terms(descriptionOf(tool))),
      withPairs(terms(argumentText(tool))),
      withPairs(terms(tool.examples?.join("\n") ?? "")),
    ]),
  );
  const index = createTextIndex([corpus], Object.values(FIELD_WEIGHT));
  return (query) => {
    const scores = new Float32Array(tools.length);
    const said = terms(query);
    for (const [term, count] of tally(said)) {
      const weight = Math.sqrt(count) * weightOf(term);
      index.score(term, weight, scores);
      const fragments = fragmentsOf(term);
      for (const fragment of fragments) index.score(fragment, weight / fragments.length, scores);
    }
    for (const pair of new Set(pairsOf(said))) index.score(pair, WEIGHT.pair, scores);
    return scores.map((score) => score / Math.sqrt(said.length || 1));
  };
}

/** A number in a request is a value for an argument, and seldom says which tool. */
function weightOf(term: string): number {
  return /^\d/.test(term) ? WEIGHT.number : 1;
}

function withParts(whole: string[]): string[] {
  return [...withPairs(whole), ...whole.flatMap(fragmentsOf)];
}

function withPairs(whole: string[]): string[] {
  return [...whole, ...pairsOf(whole)];
}

function pairsOf(whole: string[]): string[] {
  return whole.slice(1).map((term, at) => `${whole[at]} ${term}`);
}

function fragmentsOf(term: string): string[] {
  const marked = `<${term}>`;
  const count = Math.max(0, marked.length - FRAGMENT_LENGTH + 1);
  return Array.from({ length: count }, (_, at) => `~${marked.slice(at, at + FRAGMENT_LENGTH)}`);
}

/** Without the hash that makes an illegal name legal. */
function nameOf(tool: Tool): string {
  return tool.name.replace(/_[\da-f]{8}$/, "");
}

function descriptionOf(tool: Tool): string {
  return tool.description.slice(0, LONGEST_TEXT);
}

/** The names, descriptions and choices of a tool's arguments. */
function argumentText({ schema: { json } }: Tool): string {
  const parts = Object.entries(propertiesOf(json)).flatMap(([name, property]) => [
    name,
    ...alternativesOf(property, json).flatMap((one) => [one.description, choicesOf(one)].flat()),
  ]);
  return parts
    .filter((part) => typeof part === "string")
    .join(" ")
    .slice(0, LONGEST_TEXT);
}

/** What stands for a tool in the embeddings. The mean of several wordings is steadier than one. */
function embeddedTexts(tool: Tool): string[] {
  const name = words(nameOf(tool)).join(" ");
  const description = descriptionOf(tool);
  const whole = [
    `${name}:`,
    description,
    ...(tool.examples?.slice(0, 5) ?? []),
    argumentText(tool),
  ];
  return [whole.join(" ").trim(), `${name}: ${description}`, description, name].filter(Boolean);
}
