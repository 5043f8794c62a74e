import { clip } from "../common/text.js";
import type { Filled, Tool, Utterance } from "../pipeline/tool.js";
import { guideOf, isProse } from "./domain.js";
import { fillFromSchema } from "./fill-from-schema.js";
import { type Call, type Errand, type Scene, successesIn } from "./thread.js";

const LINE_READ = 1000;
/** A filler may be a user's own, or read a store that is down. Neither may end the turn. */
const FAILED = { ask: "I could not work out the details of that. Could you put it another way?" };

/** An errand's arguments: its draft as edited, or by the tool's own filler, or else by its schema. */
export async function fill(scene: Scene, errand: Errand): Promise<Filled> {
  const { tool, draft } = errand;
  if (draft) return (await revise(scene, errand)) ?? { args: draft };
  const said = utteranceOf(scene, errand);
  try {
    if (tool.fill) return await tool.fill(said);
    return await fillFromSchema(tool, said.text, (line) => scene.domain.datesIn(line, scene.user));
  } catch {
    return FAILED;
  }
}

/** Undefined when the last line says nothing of the draft. */
export async function revise(scene: Scene, errand: Errand): Promise<Filled | undefined> {
  const guide = guideOf(scene.domain, errand.tool);
  return guide?.revise?.(utteranceOf(scene, errand), errand.draft ?? []).catch(() => FAILED);
}

export function callsFor({ name }: Tool, filled: Filled): Call[] {
  return "args" in filled ? [filled.args].flat().map((args) => ({ name, args })) : [];
}

export function utteranceOf({ domain, user, thread }: Scene, { tool, text }: Errand): Utterance {
  const read = isProse(domain, tool) ? text : text.replace(/.+/g, bothEnds);
  return { text: read, user, earlier: successesIn(thread) };
}

function bothEnds(line: string): string {
  return line.length <= 2 * LINE_READ ? line : clip(line, LINE_READ) + line.slice(-LINE_READ);
}
