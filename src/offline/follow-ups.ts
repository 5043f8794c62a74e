// Whether a message goes on from an earlier call, and what that call then becomes.
import { canonicalJson, type Fields } from "../common/json.js";
import type { Tool } from "../pipeline/tool.js";
import {
  isFragment,
  isNegated,
  opensFollowUp,
  opensRequest,
  pointsBack,
  sentencesOf,
  wordCount,
} from "./cues.js";
import { guideOf, toolNamed } from "./domain.js";
import { callsFor, fill, revise } from "./fill.js";
import { chanceOf, type Match } from "./matcher.js";
import { requestsIn } from "./requests.js";
import type { Request, Scene } from "./thread.js";

/** After a call that it could change, a message this likely to be a follow-up is tried as one. */
const MAY_FOLLOW_UP = 0.2;
export const PLAINLY_NEW = 0.9;
/** How sure another reading must be, when a message brings a month, day or type for the last call. */
const OUTWEIGHS_VALUE = { tool: 0.85, move: 0.93 };
const BRIEF_WORDS = 7;

/** The calls of one tool in an exchange, as a message would edit them. */
export interface Draft {
  tool: Tool;
  args: Fields[];
  /** The words behind them, and then the new message. */
  text: string;
}

/** Whether a message is plainly a request of its own, and so says nothing more of `tool`'s call. */
export function changesSubject(
  { domain }: Scene,
  tool: Tool,
  reply: string,
  match: Match,
): boolean {
  const { tool: meant, talk, move, score = 0 } = match.sure ?? {};
  if (talk) return score >= PLAINLY_NEW || (!talk.pleasantry && opensRequest(reply));
  if (move === "other_language") return score >= PLAINLY_NEW && !isFragment(reply);
  if (move === "off_topic") return opensRequest(reply) && !opensFollowUp(reply);
  const { change, undo } = guideOf(domain, tool)?.afterwards ?? {};
  if (!meant || [tool.name, change, undo].includes(meant.name)) return false;
  if (opensRequest(reply) && !opensFollowUp(reply) && chanceOf(match, "follow_up") < MAY_FOLLOW_UP)
    return true;
  // The search is where any remark goes, and a preview is only a booking in other words.
  const vague =
    meant.name === domain.lookup?.tool || guideOf(domain, meant)?.next?.tool === tool.name;
  return !guideOf(domain, meant) || (score >= PLAINLY_NEW && !vague);
}

/** The last question again, with its month, day or subject changed. */
export async function ofRead(
  scene: Scene,
  draft: Draft,
  reply: string,
  match: Match,
): Promise<Request | undefined> {
  // A preview is a draft in all but name, until the caller asks for the thing itself.
  const proposed = guideOf(scene.domain, draft.tool)?.next?.tool;
  const isDraft =
    proposed &&
    match.sure?.tool?.name !== proposed &&
    !changesSubject(scene, draft.tool, reply, match);
  const next = toolNamed(scene.tools, guideOf(scene.domain, draft.tool)?.leadsTo?.(reply));
  const goesOn =
    isDraft ||
    followsUp(scene, draft.tool, reply, match) ||
    (next && !match.sure && match.candidates[0]?.tool === next) ||
    (await bringsValue(scene, draft.tool, next ?? draft.tool, reply, match));
  if (!goesOn) return undefined;
  return next ? { kind: "errand", tool: next, text: draft.text } : edited(scene, draft);
}

/** In "the lender now wants April" the router sees no follow-up, but `tool` finds a month. */
async function bringsValue(
  scene: Scene,
  shown: Tool,
  tool: Tool,
  reply: string,
  { sure }: Match,
): Promise<boolean> {
  const { domain, thread } = scene;
  const { tool: meant, move, score = 0 } = sure ?? {};
  const searches = [tool, meant].some((one) => one && one.name === domain.lookup?.tool);
  if (!guideOf(domain, tool) || searches || isNegated(reply) || move === "other_language")
    return false;
  if (meant && meant !== tool && meant !== shown && opensRequest(reply)) return false;
  const standsAlone =
    meant === shown
      ? tool === shown && opensRequest(reply) && !pointsBack(reply)
      : move !== "withdraw" && score >= (move ? OUTWEIGHS_VALUE.move : OUTWEIGHS_VALUE.tool);
  if (standsAlone) return false;

  const alone = await requestsIn(scene, sentencesOf(reply));
  const [own, another] = alone.filter((request) => request.kind === "errand");
  if (another) return false;
  if (own && own.tool !== shown && own.tool !== tool) {
    if ((own.match?.sure?.score ?? 0) >= OUTWEIGHS_VALUE.tool) return false;
    if (own.tool.effect === "write" && "args" in (await fill(scene, own))) return false;
  }
  // As a later line, but with nothing before it from which a value could come.
  const afresh = { ...scene, thread: { ...thread, past: [] } };
  const calls = callsFor(tool, await fill(afresh, { tool, text: `\n${reply}` }));
  return calls.some(({ args }) => Object.keys(args).length > 0);
}

/** After a finished call, a message stands alone unless it looks like an afterthought. */
export function followsUp(scene: Scene, tool: Tool, reply: string, match: Match): boolean {
  const { tool: meant, move } = match.sure ?? {};
  if (move === "follow_up") return true;
  if (move === "withdraw" || changesSubject(scene, tool, reply, match)) return false;
  const likely = chanceOf(match, "follow_up") >= MAY_FOLLOW_UP;
  const tacked = opensFollowUp(reply) && isFragment(reply);
  // The search takes any words, so only the way they open shows that they go on.
  if (tool.name === scene.domain.lookup?.tool) {
    if (meant) return tacked || (meant === tool && likely && isFragment(reply));
    return tacked || likely || (isFragment(reply) && reply.endsWith("?") && !match.sure?.talk);
  }
  if (!meant) return likely || isFragment(reply) || (pointsBack(reply) && !opensRequest(reply));
  if (meant.effect === "write" && tool.effect === "read") return likely && isFragment(reply);
  if (meant === tool) return likely || tacked || (tool.effect === "read" && isFragment(reply));
  // "What about casual?" may look like a question of its own.
  const isBrief = meant.name === scene.domain.lookup?.tool && wordCount(reply) <= BRIEF_WORDS;
  return likely || (tacked && (meant.group === tool.group || isBrief));
}

/** Undefined when the last line changes nothing. */
export async function edited(
  scene: Scene,
  { tool, text, args }: Draft,
): Promise<Request | undefined> {
  const errand = { tool, text };
  if (guideOf(scene.domain, tool)?.revise) {
    const revised = await revise(scene, { ...errand, draft: args });
    if (revised && "args" in revised && callsFor(tool, revised).length === 0)
      return { kind: "withdrawn" };
    return revised && { kind: "errand", ...errand, draft: args };
  }
  const lines = text.split("\n");
  const [before, after, alone] = await Promise.all(
    [lines.slice(0, -1), lines, lines.slice(-1)].map(async (some) =>
      canonicalJson(await fill(scene, { tool, text: some.join("\n") })),
    ),
  );
  if (args.length === 0 || !after?.startsWith('{"args"')) return undefined;
  const ran = canonicalJson({ args: args.at(-1) });
  // "And Friday?" may be the very day just asked about.
  const again =
    tool.effect === "read" && alone === ran && Object.keys(args.at(-1) ?? {}).length > 0;
  return (after !== before && after !== ran) || again ? { kind: "errand", ...errand } : undefined;
}
