import { isDeepStrictEqual } from "node:util";
import { canonicalJson } from "../common/json.js";
import { oneLine } from "../common/text.js";
import type { Tool } from "../pipeline/tool.js";
import {
  choiceIn,
  echoes,
  isNegated,
  isNo,
  isYes,
  opensFollowUp,
  opensRequest,
  pointsElsewhere,
} from "./cues.js";
import { isProse, toolNamed } from "./domain.js";
import { fill } from "./fill.js";
import { commandsHandOff, offeredFor } from "./hand-off.js";
import type { Awaiting, Exchange, Request, Scene } from "./thread.js";
import { titleOf } from "./wording.js";

/** Anything may be the prose that was asked for, except a question that matches this well. */
const PLAINLY_NEW = 0.5;
const FRAGMENT_WORDS = 4;
const FOLLOW_UP_WORDS = 12;

/** The request that a message makes when it only makes sense after the one before. */
export async function asReply(scene: Scene): Promise<Request | undefined> {
  const { current, past } = scene.thread;
  const previous = past.at(-1);
  if (!previous) return undefined;
  const text = oneLine(current.text);
  if (isNo(text)) return { kind: "withdrawn" };
  const amended = await asAmendment(scene, previous, text);
  if (amended) return amended;
  const awaiting = previous.plan?.awaiting;
  const offered = isYes(text) && !awaiting && offeredFor(previous.text, scene.tools);
  if (offered && !previous.outcomes.some(({ name }) => name === offered.name))
    return { kind: "errand", tool: offered, text: oneLine(previous.text) };
  const answered = awaiting?.question
    ? await asDetails(scene, awaiting, text)
    : awaiting && (await asChoice(scene, awaiting, text, previous.plan?.unclear));
  return answered ?? (await asFollowUp(scene, previous, text)) ?? asLateDetails(scene, text);
}

/** "Which dates?" may be answered after one question in between. */
async function asLateDetails(scene: Scene, reply: string): Promise<Request | undefined> {
  const [asked, between] = scene.thread.past.slice(-2);
  const awaiting = between && asked?.plan?.awaiting;
  if (!awaiting?.question || !isFragment(reply) || isYes(reply)) return undefined;
  const request = await asDetails(scene, awaiting, reply);
  if (request?.kind !== "errand" || isProse(scene.domain, request.tool)) return undefined;
  const served = between?.outcomes.some(({ name }) => name === request.tool.name);
  return !served && "args" in (await fill(scene, request)) ? request : undefined;
}

/** "Anonymously" changes how a draft is sent. While its confirmation waits, more of the story adds to it. */
async function asAmendment(
  scene: Scene,
  previous: Exchange,
  reply: string,
): Promise<Request | undefined> {
  const draft = previous.plan?.draft;
  const tool = draft && toolNamed(scene.tools, draft.tool);
  if (!tool || previous.outcomes.some(({ name, result }) => name === tool.name && result.ok))
    return undefined;
  const amended = { kind: "errand", tool, text: `${draft.text}\n${reply}` } as const;
  const waiting = previous.answer === undefined;
  if (waiting && tool.offer?.when(reply)) return amended;
  if (!waiting && pointsElsewhere(reply)) return undefined;
  const [before, after] = await Promise.all([
    fill(scene, { tool, text: draft.text }),
    fill(scene, amended),
  ]);
  if (!("args" in before && "args" in after)) return undefined;
  const [was = {}, is = {}] = [before.args, after.args].flat();
  const differ = (prose: boolean): boolean =>
    Object.keys({ ...was, ...is })
      .filter((name) => (typeof was[name] === "string") === prose)
      .some((name) => !isDeepStrictEqual(was[name], is[name]));
  return differ(false) && (waiting || !differ(true)) ? amended : undefined;
}

async function asChoice(
  scene: Scene,
  { tools, text }: Awaiting,
  reply: string,
  unclear = false,
): Promise<Request | undefined> {
  const choices = tools.flatMap((name) => toolNamed(scene.tools, name) ?? []);
  const [first] = choices;
  if (isYes(reply)) {
    if (first && unclear && isProse(scene.domain, first)) return { kind: "undecided", text };
    return first && { kind: "errand", tool: first, text };
  }
  const [echoed, another] = choices.filter((tool) => echoes(reply, titleOf(scene.domain, tool)));
  const tool = choices[choiceIn(reply) ?? -1] ?? (another ? undefined : echoed);
  if (tool) return { kind: "errand", tool, text, picked: true };
  // "Report it in confidence" picks a route too, as it brings no words of its own.
  const asked = !pointsElsewhere(reply) && scene.match(reply).sure?.tool;
  if (!asked || !choices.includes(asked) || !isProse(scene.domain, asked)) return undefined;
  if ("args" in (await fill(scene, { tool: asked, text: reply }))) return undefined;
  if (unclear && asked.name === scene.domain.handOff?.tool && !commandsHandOff(scene, asked, reply))
    return { kind: "undecided", text };
  return { kind: "errand", tool: asked, text: `${text}\n${reply}` };
}

async function asDetails(
  scene: Scene,
  awaiting: Awaiting,
  reply: string,
): Promise<Request | undefined> {
  const tool = toolNamed(scene.tools, awaiting.tools[0] ?? "");
  if (!tool) return undefined;
  if (isYes(reply)) return { kind: "errand", tool, text: awaiting.text };
  const request: Request = { kind: "errand", tool, text: `${awaiting.text}\n${reply}` };
  const { sure, offTopic } = scene.match(reply);
  const other = sure && sure.tool !== tool;
  if (isProse(scene.domain, tool))
    return other && sure.score >= PLAINLY_NEW && opensRequest(reply) ? undefined : request;
  if (isNegated(reply)) return { kind: "withdrawn" };
  if ((other || offTopic) && opensRequest(reply) && !opensFollowUp(reply)) return undefined;
  if (other && (sure.talk || sure.tool.effect === "write" || sure.tool.group !== tool.group))
    return undefined;
  const filled = await fill(scene, request);
  const stuck = "ask" in filled && filled.ask === awaiting.question;
  return stuck && (other || !isFragment(reply)) ? undefined : request;
}

/** "And in November?" repeats the latest call whose arguments it changes. */
async function asFollowUp(
  scene: Scene,
  previous: Exchange,
  reply: string,
): Promise<Request | undefined> {
  if (!isFragment(reply)) return undefined;
  const { sure } = scene.match(reply);
  const correcting =
    opensFollowUp(reply) ||
    previous.outcomes.some(({ result }) => result.code === "invalid_arguments");
  if (sure && (sure.talk || !correcting)) return undefined;
  const context = contextOf(scene.thread.past);
  for (const { name, args } of previous.outcomes.toReversed()) {
    const tool = toolNamed(scene.tools, name);
    if (!tool || !continues(scene, tool, sure?.tool, reply)) continue;
    const errand = { tool, text: `${context}\n${reply}` };
    const [before, after] = await Promise.all([
      fill(scene, { tool, text: context }),
      fill(scene, errand),
    ]);
    const changed = [before, { args }].every((old) => canonicalJson(old) !== canonicalJson(after));
    if (changed && "args" in after) return { kind: "errand", ...errand };
    // "And Friday?" may be the very day just asked about.
    const alone = tool.effect === "read" && !sure && (await fill(scene, { tool, text: reply }));
    if (alone && canonicalJson(alone) === canonicalJson({ args }) && Object.keys(args).length > 0)
      return { kind: "errand", ...errand };
  }
  return undefined;
}

function continues({ domain }: Scene, tool: Tool, named: Tool | undefined, reply: string): boolean {
  if (isProse(domain, tool) || (tool.effect === "write" && isNegated(reply))) return false;
  if (tool.name === domain.lookup?.tool) return !named && opensFollowUp(reply);
  return !named || named === tool || (named.group === tool.group && named.effect === "read");
}

function isFragment(text: string): boolean {
  const words = text.split(/\s+/).length;
  return opensFollowUp(text)
    ? words <= FOLLOW_UP_WORDS
    : words <= FRAGMENT_WORDS && !opensRequest(text);
}

/** The last full message, and the fragments since. */
function contextOf(past: readonly Exchange[]): string {
  const names = (at: number): string[] => past[at]?.outcomes.map(({ name }) => name) ?? [];
  const start = past.findLastIndex(({ text }, at) => {
    const sameErrand = names(at).some((name) => names(at - 1).includes(name));
    return !isFragment(text) || !(sameErrand || past[at - 1]?.plan?.awaiting);
  });
  return past
    .slice(Math.max(0, start))
    .map(({ text }) => oneLine(text))
    .join("\n");
}

/** A "yes" typed instead of confirming cancels the confirmation, so it is put again. */
export function unconfirmedCalls({ thread: { current, past } }: Scene): Exchange["outcomes"] {
  const previous = past.at(-1);
  if (!previous || previous.answer !== undefined || !isYes(current.text)) return [];
  return previous.outcomes.filter(({ result }) => !result.ok && result.code === "declined");
}
