import type { Tool } from "../runtime/tool.js";
import type { Finders, Strategy } from "./strategy.js";

const MOST_GROUPS = 3;
const LEAST_MATCH = 0.2;
/** A second topic in one question scores lower than the first, but not far lower. */
const LEAST_SHARE_OF_BEST = 0.6;

/** Tools by their group. One with no group is its own. */
export function groupsOf(tools: readonly Tool[]): Map<string, Tool[]> {
  const groups = new Map<string, Tool[]>();
  for (const tool of tools) {
    const members = groups.get(groupOf(tool)) ?? [];
    members.push(tool);
    groups.set(groupOf(tool), members);
  }
  return groups;
}

/** The whole groups that the matcher, or else the best search result, points to. */
export function routing(tools: readonly Tool[], { rank, search }: Finders): Strategy {
  const groups = groupsOf(tools);

  async function leadsFor(text: string): Promise<Tool[]> {
    const ranked = rank(text);
    const least = Math.max(LEAST_MATCH, (ranked[0]?.score ?? 0) * LEAST_SHARE_OF_BEST);
    const matched = ranked.filter(({ score }) => score >= least).map(({ tool }) => tool);
    return [...matched.slice(0, 1), ...(await search(text, 1)), ...matched];
  }

  return {
    async pick({ question, before }) {
      const own = await leadsFor(question);
      const leads = [...own, ...(before ? await leadsFor(before) : []).slice(0, 1)];
      const chosen = [...new Set(leads.map(groupOf))].slice(0, MOST_GROUPS);
      // The leads come first, so that they survive when a group is too large to offer whole.
      return [
        ...leads.filter((tool) => chosen.includes(groupOf(tool))),
        ...chosen.flatMap((group) => groups.get(group) ?? []),
      ];
    },
  };
}

function groupOf(tool: Tool): string {
  return tool.group ?? tool.name;
}
