import { readFileSync } from "node:fs";
import { join } from "node:path";
import { defineTool, type Tool } from "../../src/index.js";
import { legalToolName } from "../../src/pipeline/tool.js";

export const EMBEDDINGS_OPTIONS = {
  embeddings: { type: "string" },
  model: { type: "string", default: "all-MiniLM-L6-v2" },
} as const;

/** The longest timeout, so that even the first search is hybrid. */
export function selectionFor({ embeddings, model }: { embeddings?: string; model: string }) {
  return embeddings ? { embeddings: { url: embeddings, model, timeoutMs: 60_000 } } : {};
}

export function readJsonLines<T>(path: string): T[] {
  return readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as T);
}

/** A catalogue's tools, which do nothing. */
export function readTools(folder: string, prefix = ""): Tool[] {
  type Listed = { name: string; description?: string; inputSchema: Record<string, unknown> };
  return readJsonLines<Listed>(join(folder, "tools.jsonl")).map(
    ({ name, description = "", inputSchema }) =>
      defineTool({
        name: legalToolName(prefix + name),
        description,
        input: inputSchema,
        effect: "read",
        run: () => ({}),
      }),
  );
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Runs `work` on each input in turn, and describes how long it took. */
export async function timeEach<T>(
  inputs: T[],
  work: (input: T) => Promise<unknown>,
): Promise<string> {
  const times: number[] = [];
  for (const input of inputs) {
    const start = performance.now();
    await work(input);
    times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  const at = (share: number) => times[Math.floor(times.length * share)]!.toFixed(1);
  return `p50 ${at(0.5)} ms, p95 ${at(0.95)} ms`;
}
