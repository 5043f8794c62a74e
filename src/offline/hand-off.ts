import { clip, oneLine } from "../common/text.js";
import type { Tool } from "../pipeline/tool.js";
import { choiceIn, isNo, isYes } from "./cues.js";
import { confidentialRoute, guideOf, toolNamed } from "./domain.js";
import { offeredFor } from "./offers.js";
import { sentencesOf } from "./requests.js";
import type { Scene } from "./scene.js";
import type { Exchange, Plan } from "./thread.js";
import { titleOf } from "./wording.js";

const EXCHANGES_PASSED_ON = 3;
export const FOR_A_PERSON = "If you would like a person to look at it, I can:";

/** Words that were not understood may be a complaint, so their author picks who reads them. */
export function offerRoutes(
  { domain, tools }: Scene,
  text: string,
  lead: string,
  guesses: readonly Tool[] = [],
): Partial<Plan> {
  const [open, confidential] = [toolNamed(tools, domain.handOff?.tool), confidentialRoute(tools)];
  const choices = [...guesses, open, confidential].filter((tool) => tool !== undefined);
  const readers = new Map([
    [open, ", which anyone there can read"],
    [confidential, ", which only its handlers read"],
  ]);
  const list = choices.map(
    (tool, at) => `${at + 1}. ${titleOf(domain, tool)}${readers.get(tool) ?? ""}`,
  );
  return {
    remarks: [`${lead}\n\n${list.join("\n")}\n\nReply with a number, or put it another way.`],
    awaiting: { tools: choices.map(({ name }) => name), text },
    draft: confidential && { tool: confidential.name, text },
    unclear: true,
  };
}

/** "Raise a ticket" picks the open route. "Talk to a person" and "pass it on" fit either. */
export function commandsHandOff({ domain, match }: Scene, tool: Tool, text: string): boolean {
  const command = guideOf(domain, tool)?.command;
  return sentencesOf(text).some((sentence) => command?.test(match(sentence).concepts));
}

/** The exchanges since the last confidential one. Nothing from or before that one is passed on. */
function shareable({ thread, tools }: Scene): Exchange[] {
  const isConfidential = (name: string): boolean =>
    toolNamed(tools, name)?.sensitivity === "confidential";
  const last = thread.past.findLastIndex(
    ({ text, outcomes, plan }) =>
      offeredFor(text, tools) ||
      [
        ...outcomes.map(({ name }) => name),
        ...(plan?.awaiting?.question ? plan.awaiting.tools : []),
      ].some(isConfidential),
  );
  // What follows a concern is often more about it, in words that nothing would notice.
  const since = thread.past
    .slice(last + 1)
    .filter(({ outcomes }) => last < 0 || outcomes.length > 0);
  return since.filter(({ text }) => !isYes(text) && !isNo(text) && choiceIn(text) === undefined);
}

/** What "raise a ticket about this" is about. */
export function lastQuestion(scene: Scene): string | undefined {
  const last = scene.thread.past.at(-1);
  return last && shareable(scene).includes(last) ? oneLine(last.text) : undefined;
}

/** What was asked and how it went. Results may be personal, and so may words that were not understood. */
export function transcriptOf(scene: Scene): string[] {
  return shareable(scene)
    .filter(
      ({ plan, outcomes }) => outcomes.length > 0 && !plan?.unclear && !plan?.awaiting?.question,
    )
    .filter(({ text }) => sentencesOf(text).every((sentence) => isUnderstood(scene, sentence)))
    .slice(-EXCHANGES_PASSED_ON)
    .map((exchange) => `Asked: "${clip(oneLine(exchange.text), 160)}" ${howItWent(exchange)}`);
}

function isUnderstood({ match }: Scene, sentence: string): boolean {
  const { sure, loose } = match(sentence);
  return sure !== undefined && !loose;
}

function howItWent({ outcomes, plan }: Exchange): string {
  const failed = outcomes.find(({ result }) => !result.ok)?.result;
  if (failed) return `Told: "${clip(String(failed.error), 120)}"`;
  return plan?.awaiting ? "(not settled)" : "(answered)";
}
