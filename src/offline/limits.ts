// Questions that are routed to a read whose result may not answer them.
import { spellOut } from "../common/text.js";
import { asksToCompose, isQuestion, sentencesOf } from "./cues.js";
import { guideOf } from "./domain.js";
import type { Errand, Scene } from "./thread.js";

const lastLineOf = ({ text }: Errand): string => text.split("\n").at(-1) ?? "";

/** "Write a note to my team. Say that I am on holiday." asks for no record in either sentence. */
export function wantsProse({ domain, thread }: Scene, errand: Errand): boolean {
  if (errand.tool.effect !== "read" || !guideOf(domain, errand.tool)) return false;
  const line = lastLineOf(errand);
  return sentencesOf(isQuestion(line) ? line : thread.current.text).some(asksToCompose);
}

/** What the tool's guide has to say against the errand. */
export async function objection(
  kind: "refuse" | "cannotAnswer" | "caveat",
  { domain, user }: Scene,
  errand: Errand,
): Promise<string | undefined> {
  return guideOf(domain, errand.tool)?.[kind]?.(lastLineOf(errand), user);
}

/** Whether the result, as it is rendered, is about what was asked. */
export async function answersAsRendered(scene: Scene, errand: Errand): Promise<boolean> {
  const { needsWording } = guideOf(scene.domain, errand.tool) ?? {};
  if (wantsProse(scene, errand) || needsWording?.test(spellOut(errand.text))) return false;
  return (
    !(await objection("cannotAnswer", scene, errand)) && !(await objection("caveat", scene, errand))
  );
}
