import type { Found } from "../../hr/policies/policy.js";
import { terms, words } from "../../search/terms.js";

/** The passages that a reply quotes, paraphrases closely or cites. A search may have found more. */
export function drawnOn(reply: string, results: readonly Found[]): Found[] {
  const said = ` ${words(reply).join(" ")} `;
  const names = (name: string): boolean => said.includes(` ${words(name).join(" ")} `);
  const unexplained = new Set(pairsIn(reply));
  const used = results.filter(({ source, heading, text }) => {
    // What an earlier passage already accounts for says nothing of this one.
    const shared = pairsIn(text).filter((pair) => unexplained.delete(pair));
    const isCited = names(source) && names(heading.split(" › ").at(-1)!);
    return isCited || shared.length > 1 || shared.some((pair) => /\d/.test(pair));
  });
  // A reply in another language shares no words, but may still name its source.
  return used.length > 0 ? used : results.filter(({ source }) => names(source)).slice(0, 1);
}

function pairsIn(text: string): string[] {
  const all = terms(text);
  return all.slice(1).map((term, at) => `${all[at]} ${term}`);
}
