import { clip, oneLine } from "../../text/lines.js";
import { isNo, isYes } from "./cues.js";
import { toolNamed } from "./domain.js";
import { offeredFor } from "./offers.js";
import type { Scene } from "./scene.js";
import type { Exchange } from "./thread.js";

const EXCHANGES_PASSED_ON = 3;

/** The exchanges since the last confidential one. Nothing from or before that one is passed on. */
function shareable({ thread, tools }: Scene): Exchange[] {
  const isConfidential = (name: string): boolean =>
    toolNamed(tools, name)?.sensitivity === "confidential";
  const last = thread.past.findLastIndex(
    ({ text, outcomes, plan }) =>
      offeredFor(text, tools) ||
      [...outcomes.map(({ name }) => name), ...(plan?.awaiting?.tools ?? [])].some(isConfidential),
  );
  // What follows a concern is often more about it, in words that nothing would notice.
  const since = thread.past
    .slice(last + 1)
    .filter(({ outcomes }) => last < 0 || outcomes.length > 0);
  return since.filter(({ text }) => !isYes(text) && !isNo(text));
}

/** What "raise a ticket about this" is about. */
export function lastQuestion(scene: Scene): string | undefined {
  const last = scene.thread.past.at(-1);
  return last && shareable(scene).includes(last) ? oneLine(last.text) : undefined;
}

/** What was asked and how it went. Results stay out, as they may be personal. */
export function transcriptOf(scene: Scene): string[] {
  return shareable(scene)
    .filter(({ plan }) => !plan?.awaiting?.question)
    .slice(-EXCHANGES_PASSED_ON)
    .map((exchange) => `Asked: "${clip(oneLine(exchange.text), 160)}" ${howItWent(exchange)}`);
}

function howItWent({ outcomes, plan }: Exchange): string {
  const failed = outcomes.find(({ result }) => !result.ok)?.result;
  if (failed) return `Told: "${clip(String(failed.error), 120)}"`;
  return outcomes.length > 0 && !plan?.awaiting ? "(answered)" : "(not settled)";
}
