import type { Tool } from "../runtime/tool.js";
import { withinBudget } from "./budget.js";
import type { Finders, Strategy } from "./strategy.js";

const MATCHED = 3;
const SEARCHED = 12;
const FROM_CONTEXT = 3;
const LEAST_MATCH = 0.2;
/** The matcher's best and the search's best are offered even when they do not fit. */
const ASSURED = 2;

/** The best tools for the question that fit in `tokens`. `offered` are there already. */
export function retrieval(
  { rank, search }: Finders,
  tokens: number,
  offered: ReadonlySet<Tool>,
): Strategy {
  return {
    async pick({ question, before }) {
      const matched = rank(question)
        .filter(({ tool, score }) => tool.examples && score >= LEAST_MATCH)
        .map(({ tool }) => tool)
        .slice(0, MATCHED);
      const rankings = await Promise.all([
        search(question, SEARCHED),
        search(before, FROM_CONTEXT),
      ]);
      const candidates = interleave([matched, ...rankings]).filter((tool) => !offered.has(tool));
      return withinBudget(candidates, tokens, matched.length > 0 ? ASSURED : 1);
    },
  };
}

function interleave(rankings: Tool[][]): Tool[] {
  const depth = Math.max(...rankings.map(({ length }) => length));
  return Array.from({ length: depth }, (_, place) =>
    rankings.flatMap((tools) => tools[place] ?? []),
  ).flat();
}
