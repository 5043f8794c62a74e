import { tally } from "../common/text.js";
import { MAX_TOOLS } from "../models/request.js";
import { legalToolName, type Tool } from "../pipeline/tool.js";
import type { Delegate } from "./selector.js";
import { groupsOf } from "./strategies.js";
import { isStopWord, words } from "./terms.js";

/** Half of what a request can hold. Smaller groups past it are found by search. */
const MOST_DELEGATES = MAX_TOOLS / 2;
const LONGEST_SUMMARY = 400;

/** A sub-agent for each of the named groups, or for every group. Confidential tools stay direct. */
export function delegatesFor(
  tools: readonly Tool[],
  named: readonly string[] | undefined,
): Delegate[] {
  const eligible = tools.filter(
    ({ group, sensitivity }) =>
      group && sensitivity !== "confidential" && (named?.includes(group) ?? true),
  );
  const taken = new Set(tools.map(({ name }) => name));
  return [...groupsOf(eligible)]
    .flatMap(([group, members]) => inParts(members).map((part) => toDelegate(group, part, taken)))
    .sort((a, b) => b.tools.length - a.tools.length)
    .slice(0, MOST_DELEGATES);
}

/** A sub-agent's request holds no more tools than any other. */
function inParts(tools: Tool[]): Tool[][] {
  const count = Math.ceil(tools.length / MAX_TOOLS);
  const size = Math.ceil(tools.length / count);
  return Array.from({ length: count }, (_, part) => tools.slice(part * size, (part + 1) * size));
}

function toDelegate(group: string, tools: Tool[], taken: Set<string>): Delegate {
  let name = legalToolName(`ask_${group}`);
  for (let copy = 2; taken.has(name); copy++) name = legalToolName(`ask_${group}_${copy}`);
  taken.add(name);
  return {
    name,
    description: `Hand a task to the ${group} specialist, who has: ${summaryOf(tools)}.`,
    tools,
  };
}

/** The tools' names or, when there are too many, the words that recur most in them. */
function summaryOf(tools: readonly Tool[]): string {
  const names = tools.map(({ alias, name }) => alias ?? name);
  if (names.join(", ").length <= LONGEST_SUMMARY) return names.join(", ");
  const topics = [...tally(names.flatMap(words)).keys()].filter((word) => !isStopWord(word));
  return `${tools.length} tools about ${topics.slice(0, 45).join(", ")}`;
}
