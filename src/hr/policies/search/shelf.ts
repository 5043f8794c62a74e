import { once, pacedMap } from "../../../common/async.js";
import { Corpus } from "../../../search/text-index.js";
import { policyTerms } from "./ideas.js";
import type { PolicyDocument } from "../policy.js";
import { type Statement, statementsIn } from "./statements.js";

/** A passage, with its document's title and country. */
export interface Entry {
  source: string;
  country: string | null;
  title: string;
  headings: string[];
  text: string;
  statements(): Statement[];
}

/** The passages of one country, or those for everyone, as read for searching. */
export interface Shelf {
  entries: readonly Entry[];
  /** Its fields are a passage's own heading, those above it, and its text. */
  corpus: Corpus;
  /** For each passage, what stands for each of its statements in the embeddings. */
  embedded(): Promise<(readonly string[])[][]>;
}

/** The slow part of indexing, done once for documents that are all of one country, or of none. */
export async function shelfOf(documents: readonly PolicyDocument[]): Promise<Shelf> {
  const entries = (await pacedMap(documents, entriesOf)).flat();
  const corpus = new Corpus();
  await pacedMap(entries, (entry) => corpus.add([...headingTerms(entry), policyTerms(entry.text)]));
  return { entries, corpus, embedded: once(() => pacedMap(entries, embeddedTexts)) };
}

export function entriesOf({ source, country, passages }: PolicyDocument): Entry[] {
  const title = source.replace(/^.*\/|\.\w+$/g, "").replace(/[-_]+/g, " ");
  return passages.map(({ headings, text }) => {
    const statements = once(() => statementsIn(text, headings.at(-1)));
    return { source, country, title, headings, text, statements };
  });
}

/** The terms of a passage's own heading, and of those above it. */
export function headingTerms({ title, headings }: Entry): [own: string[], above: string[]] {
  return [
    policyTerms(headings.at(-1) ?? ""),
    [title, ...headings.slice(0, -1)].flatMap(policyTerms),
  ];
}

/** A statement is embedded with its heading and its lead, which often hold its subject. */
export function embeddedTexts({ title, headings, statements }: Entry): string[][] {
  const heading = (headings.at(-1) ?? title).replace(/^[\d.]+ /, "");
  return statements().map(({ text, lead }) => {
    const leadIn = lead === undefined ? "" : `${statements()[lead]!.text} `;
    return [`${heading}: ${leadIn}${text}`.replace(/ ?\(?https?:\S+/g, "")];
  });
}
