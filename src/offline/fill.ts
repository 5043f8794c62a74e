import { clip } from "../common/text.js";
import type { Filled } from "../pipeline/tool.js";
import { isProse } from "./domain.js";
import type { Errand, Scene } from "./scene.js";
import { fillFromSchema } from "./schema-fill.js";
import { successesIn } from "./thread.js";

const LINE_READ = 1000;

/** An errand's arguments: by the tool's own filler, or else by its schema. */
export async function fill(scene: Scene, { tool, text: whole }: Errand): Promise<Filled> {
  const { domain, user, thread } = scene;
  const text = isProse(domain, tool) ? whole : whole.replace(/.+/g, bothEnds);
  try {
    if (tool.fill) return await tool.fill({ text, user, earlier: successesIn(thread) });
    return await fillFromSchema(tool, text, (line) => domain.datesIn(line, user));
  } catch {
    // A filler may be a user's own, or read a store that is down. Neither may end the turn.
    return { ask: "I could not work out the details of that. Could you put it another way?" };
  }
}

function bothEnds(line: string): string {
  return line.length <= 2 * LINE_READ ? line : clip(line, LINE_READ) + line.slice(-LINE_READ);
}
