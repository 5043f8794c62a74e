import { propertiesOf } from "../pipeline/schema.js";
import type { Tool } from "../pipeline/tool.js";
import { terms } from "../search/terms.js";
import { QUOTED } from "./cues.js";

/** Scores a text against tools' names and descriptions, from 0 to 1. */
export type DescriptionIndex = (text: string) => Map<Tool, number>;

/** `ofName` is the share of the tool's name that the term makes up. */
type Posting = { tool: Tool; ofName: number };

/** Verbs that fit any tool. */
const EMPTY = /^(get|list|find|show|fetch|look|lookup|check|tell|give|us|tool|ask|want|need|\d+)$/;
const IN_DESCRIPTION = 0.8;
const DESCRIPTION_READ = 400;

const keywords = (text: string): Set<string> =>
  new Set(terms(text).filter((term) => !EMPTY.test(term)));

/** Half of a score is how much of the tool's name was said, and half how much of the text it explains. */
export function indexDescriptions(tools: readonly Tool[]): DescriptionIndex {
  const postings = new Map<string, Posting[]>();
  for (const tool of tools) {
    const name = keywords(tool.alias ?? tool.name);
    const fields = Object.keys(propertiesOf(tool.schema.json)).join(" ");
    const description = tool.description.slice(0, DESCRIPTION_READ);
    for (const term of keywords(`${tool.name} ${description} ${fields}`)) {
      const list = postings.get(term) ?? [];
      list.push({ tool, ofName: name.has(term) ? 1 / name.size : 0 });
      postings.set(term, list);
    }
  }
  const rarity = (term: string): number =>
    Math.log(1 + tools.length / (postings.get(term)?.length ?? 1));

  return (text) => {
    const asked = [...keywords(text.replace(QUOTED, " "))];
    const total = asked.reduce((sum, term) => sum + rarity(term), 0);
    const scores = new Map<Tool, number>();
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
