// Passing a conversation to a person: by which route, and with which of its words.
import { clip, oneLine } from "../common/text.js";
import type { Tool } from "../pipeline/tool.js";
import { concernIn } from "./concern.js";
import { choiceIn, isNo, isYes, sentencesOf } from "./cues.js";
import { confidentialRoute, toolNamed } from "./domain.js";
import { type Candidate, chanceOf } from "./matcher.js";
import { type Exchange, type Plan, type Scene, toolsOf } from "./thread.js";
import { titleOf } from "./wording.js";

const EXCHANGES_PASSED_ON = 3;
export const FOR_A_PERSON = "If you would like a person to look at it, I can:";
/** Words are understood, and so may go where all can read them, when both of these hold. */
const UNDERSTOOD = { leastChance: 0.8, mostConcern: 0.02 };

/** Words that were not understood may be a complaint, so their author picks who reads them. */
export function offerRoutes(
  { domain, tools }: Scene,
  text: string,
  lead: string,
  guesses: readonly Tool[] = [],
): Partial<Plan> {
  const [open, confidential] = [toolNamed(tools, domain.handOff?.tool), confidentialRoute(tools)];
  const choices = [...guesses, open, confidential].filter((tool) => tool !== undefined);
  if (choices.length === 0) return { remarks: [domain.outOfScope], unclear: true };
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
export function namesRoute({ domain }: Scene, { tool, variant }: Candidate, text: string): boolean {
  if (tool?.name !== domain.handOff?.tool) return true;
  return !variant && Boolean(domain.handOff?.named.test(text));
}

/** Whether the router knows what every sentence is, and none may be a concern. */
export async function isUnderstood({ match, tools }: Scene, text: string): Promise<boolean> {
  const sentences = sentencesOf(text);
  const [whole, ...parts] = await Promise.all(
    [text, ...(sentences.length > 1 ? sentences : [])].map(match),
  );
  const harmless = [whole!, ...parts].every(
    (read) =>
      read.sure?.move !== "other_language" &&
      chanceOf(read, confidentialRoute(tools)) <= UNDERSTOOD.mostConcern,
  );
  const known =
    chanceOf(whole!, "off_topic") + (whole!.candidates.find(({ tool }) => tool)?.score ?? 0);
  return harmless && known >= UNDERSTOOD.leastChance;
}

/** The exchanges since the last confidential one. Nothing from or before that one is passed on. */
async function shareable(scene: Scene): Promise<Exchange[]> {
  const { thread, tools } = scene;
  const concerns = await Promise.all(thread.past.map(({ text }) => concernIn(scene, text)));
  const last = thread.past.findLastIndex(
    (exchange, at) =>
      concerns[at] ??
      toolsOf(exchange).some((name) => toolNamed(tools, name)?.sensitivity === "confidential"),
  );
  // What follows a concern is often more about it, in words that nothing would notice.
  const since = thread.past
    .slice(last + 1)
    .filter(({ outcomes }) => last < 0 || outcomes.length > 0);
  return since.filter(({ text }) => !isYes(text) && !isNo(text) && choiceIn(text) === undefined);
}

/** What "raise a ticket about this" is about. */
export async function lastQuestion(scene: Scene): Promise<string | undefined> {
  const last = scene.thread.past.at(-1);
  return last && (await shareable(scene)).includes(last) ? oneLine(last.text) : undefined;
}

/** What was asked and how it went. Results may be personal, and so may words that were not understood. */
export async function transcriptOf(scene: Scene): Promise<string[]> {
  const served = (await shareable(scene)).filter(
    ({ plan, outcomes }) => outcomes.length > 0 && !plan?.unclear && !plan?.awaiting?.question,
  );
  const understood = await Promise.all(served.map(({ text }) => isUnderstood(scene, text)));
  return served
    .filter((_, at) => understood[at])
    .slice(-EXCHANGES_PASSED_ON)
    .map((exchange) => `Asked: "${clip(oneLine(exchange.text), 160)}" ${howItWent(exchange)}`);
}

function howItWent({ outcomes, plan }: Exchange): string {
  const failed = outcomes.find(({ result }) => !result.ok)?.result;
  if (failed) return `Told: "${clip(String(failed.error), 120)}"`;
  return plan?.awaiting ? "(not settled)" : "(answered)";
}
