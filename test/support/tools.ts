import { z } from "zod";
import { defineTool, type ToolDefinition } from "../../src/index.js";

// oxlint-disable-next-line typescript/no-explicit-any
type Overrides = Partial<ToolDefinition<any, any>>;

/** A tool that remembers the arguments of each run. */
export function spyTool(name: string, effect: "read" | "write", overrides: Overrides = {}) {
  const runs: Record<string, unknown>[] = [];
  const tool = defineTool({
    name,
    description: `Use this to ${name.replaceAll("_", " ")}.`,
    input: z.object({ item: z.string().optional() }),
    effect,
    ...overrides,
    run(args, context) {
      runs.push(args);
      return overrides.run ? overrides.run(args, context) : { id: `${name}-${runs.length}` };
    },
  });
  return { tool, runs };
}

export const never = () => new Promise<never>(() => {});

export function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}
