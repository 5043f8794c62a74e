import { figuresIn } from "../../figures/reader.js";
import type { Found } from "../../hr/policies/policy.js";
import { terms, words } from "../../search/terms.js";

const CLAUSE_END = /[.!?;](?=\s|$)|\n|\b(?:but|however|although|though|only that)\b/i;
/** Says that something was not found, and so may name a passage or its subject without using it. */
const FOUND_NOTHING =
  /\b(?:(?:not|cannot|unable to) (?:\w+ )?(?:find|say|says|mention|mentioned|specify|specified|address|addressed)|(?:says?|found|has|is) nothing|no (?:mention|information))\b/;

/**
 * The passages that a reply quotes, paraphrases closely or cites. A search may have found more.
 * Words and numbers that the reply could have taken from `elsewhere` count for no passage.
 */
export function drawnOn(reply: string, results: readonly Found[], elsewhere = ""): Found[] {
  const claims = reply.split(CLAUSE_END).filter((clause) => !FOUND_NOTHING.test(plain(clause)));
  const said = ` ${plain(claims.join(" "))} `;
  const passages = [...new Map(results.map((found) => [found.text, found])).values()];
  const unexplained = new Set(claims.flatMap(tracesIn));
  for (const trace of tracesIn(elsewhere)) unexplained.delete(trace);

  const traces = new Map(
    passages.map((passage) => [passage, [...new Set(tracesIn(passage.text))]]),
  );
  const sharedBy = (passage: Found): string[] =>
    traces.get(passage)!.filter((trace) => unexplained.has(trace));
  const closestFirst = passages.toSorted((a, b) => sharedBy(b).length - sharedBy(a).length);
  const used = closestFirst.filter((passage) => {
    const shared = sharedBy(passage);
    if (shared.length < 2 && !cites(said, passage)) return false;
    // What a closer passage accounts for says nothing of the next one.
    for (const trace of shared) unexplained.delete(trace);
    return true;
  });
  if (used.length > 0) return passages.filter((passage) => used.includes(passage));

  // A reply in another language shares no words, but may still give a number or name its source.
  const hinted =
    closestFirst.find((passage) => sharedBy(passage).some((trace) => !trace.includes(" "))) ??
    closestFirst.find(({ source }) => said.includes(` ${plain(source)} `));
  return hinted ? [hinted] : [];
}

/** A heading's words may be the reply's subject by chance, so they must follow the source's name. */
function cites(said: string, { source, heading }: Found): boolean {
  const section = plain(heading.split(" › ").at(-1)!);
  const citation = ` ${plain(source)} (\\S+ ){0,2}${section} | ${section} section `;
  return section !== "" && new RegExp(citation).test(said);
}

function plain(text: string): string {
  return words(text).join(" ");
}

/** What a text leaves in one that draws on it: its numbers, and its pairs of neighbouring terms. */
function tracesIn(text: string): string[] {
  const all = terms(text);
  const pairs = all.slice(1).map((term, at) => `${all[at]} ${term}`);
  const amounts = figuresIn(text)
    .flatMap(({ readings, loose }) => (loose ? [] : readings.slice(0, 1)))
    .flatMap((reading) => (reading.kind === "amount" ? String(reading.value) : []));
  return [...amounts, ...pairs];
}
