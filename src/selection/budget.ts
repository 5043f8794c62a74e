import { definitionOf } from "../models/request.js";
import type { Tool } from "../runtime/tool.js";

const CHARACTERS_PER_TOKEN = 4;

const costs = new WeakMap<Tool, number>();

/** An estimate of what offering the tools adds to a prompt. */
export function tokensOf(...tools: readonly Tool[]): number {
  let total = 0;
  for (const tool of tools) {
    const cost =
      costs.get(tool) ?? JSON.stringify(definitionOf(tool)).length / CHARACTERS_PER_TOKEN;
    costs.set(tool, cost);
    total += cost;
  }
  return total;
}

/** The first `assured` candidates whatever they cost, then each later one that still fits. */
export function withinBudget(candidates: readonly Tool[], tokens: number, assured: number): Tool[] {
  let spent = 0;
  return [...new Set(candidates)].filter((tool, position) => {
    if (position >= assured && spent + tokensOf(tool) > tokens) return false;
    spent += tokensOf(tool);
    return true;
  });
}
