import { clip, oneLine } from "../common/text.js";
import type { Tool } from "../pipeline/tool.js";
import { choiceIn, forbidsFiling, isNo, isQuestion, isYes } from "./cues.js";
import { confidentialRoute, guideOf, isProse, toolNamed } from "./domain.js";
import { asLookup, requestsIn, sentencesOf } from "./requests.js";
import type { Exchange, Plan, Request, Scene } from "./thread.js";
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

export function offeredFor(text: string, tools: readonly Tool[]): Tool | undefined {
  return tools.find((tool) => tool.offer?.when(text));
}

/**
 * The requests of a message that fits a tool's offer. Undefined when it is better served as
 * `asked`, in which case the agent adds the offer to the answer.
 */
export async function withOffer(
  scene: Scene,
  asked: readonly Request[],
): Promise<Request[] | undefined> {
  const { text } = scene.thread.current;
  const tool = offeredFor(text, scene.tools);
  if (!tool) return undefined;
  // A reply that carries on with this tool keeps what was said before, such as "anonymously".
  const [first] = asked;
  if (first?.kind === "errand" && first.tool === tool && !first.match)
    return aroundOffer(scene, tool, first.text);
  const doubtful = guideOf(scene.domain, tool)?.isPlain?.(text) === false;
  if (asked.every((request) => mayStand(scene, request, tool, doubtful))) return undefined;
  const lookup = doubtful && text.endsWith("?") && (await asLookup(scene, oneLine(text)));
  return lookup ? [lookup] : aroundOffer(scene, tool, oneLine(text));
}

function mayStand(
  { domain, thread }: Scene,
  request: Request,
  offered: Tool,
  doubtful: boolean,
): boolean {
  if (request.kind !== "errand" || request.tool === offered) return false;
  if (isProse(domain, request.tool)) {
    // A less private tool may pass the words on only once the offer has come to nothing.
    const recent = thread.past.slice(-2).flatMap(({ outcomes }) => outcomes);
    const turnedDown = recent.some(({ name, result }) => name === offered.name && !result.ok);
    return request.tool.sensitivity === offered.sensitivity || (doubtful && turnedDown);
  }
  const [only = "", more] = sentencesOf(thread.current.text);
  return doubtful && !more && (isQuestion(only) || request.tool.effect === "write");
}

/** The offered tool gets the whole message. Of the rest, only plain questions are answered. */
function aroundOffer(scene: Scene, tool: Tool, words: string): Request[] {
  const { text } = scene.thread.current;
  const parts = sentencesOf(text).flatMap((sentence) =>
    tool.offer?.when(sentence) ? sentence.split(/,?\s(?=(?:and|also|but)\s)/, 8) : sentence,
  );
  const questions = parts.filter((part) => isQuestion(part) && !tool.offer?.when(part));
  const others = requestsIn(scene, questions).filter(
    (request) =>
      request.kind === "errand" && !request.match?.loose && !isProse(scene.domain, request.tool),
  );
  const own: Request = parts.some(forbidsFiling)
    ? { kind: "withdrawn" }
    : { kind: "errand", tool, text: words };
  return [...others, own];
}
