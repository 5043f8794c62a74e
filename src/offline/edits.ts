// A message that corrects a draft, or asks the last question again with something changed.
import { canonicalJson, type Fields } from "../common/json.js";
import type { Tool } from "../pipeline/tool.js";
import {
  callsOff,
  isFragment,
  isNegated,
  isQuestion,
  opensFollowUp,
  opensRequest,
  pointsBack,
  sentencesOf,
  soundsLikeCorrection,
  wordCount,
} from "./cues.js";
import { guideOf, isProse, toolNamed } from "./domain.js";
import { callsFor, fill, revise } from "./fill.js";
import { chanceOf, type Match } from "./matcher.js";
import { requestsIn } from "./requests.js";
import { type Exchange, linesOf, type Request, type Scene } from "./thread.js";

/** After a call that it could change, a message this likely to be a follow-up is tried as one. */
const MAY_FOLLOW_UP = 0.2;
const PLAINLY_NEW = 0.9;
/** How sure another reading must be, when a message brings a month, day or type for the last call. */
const OUTWEIGHS_VALUE = { tool: 0.85, move: 0.93 };
const BRIEF_WORDS = 7;
const ADDS_WORDS = /^(?:(?:also|and|please|oh),? )*(?:add|mention|say|include)(?: that|:) (.+)/i;
const LINES_KEPT = 24;

/** The calls of one tool in an exchange, as a message would edit them. */
interface Draft {
  tool: Tool;
  args: Fields[];
  /** The words behind them, and then the new message. */
  text: string;
}

/** The exchange's calls as `reply` changes them. */
export async function asEdit(
  scene: Scene,
  exchange: Exchange,
  reply: string,
  match: Match,
): Promise<Request | undefined> {
  const [first = "", ...lines] = linesOf(exchange).split("\n");
  const text = [first, ...lines.slice(-LINES_KEPT), reply].join("\n");
  for (const name of new Set(exchange.outcomes.map((outcome) => outcome.name).reverse())) {
    const tool = toolNamed(scene.tools, name);
    if (!tool) continue;
    const outcomes = exchange.outcomes.filter((outcome) => outcome.name === name);
    const unfinished = tool.effect === "write" && outcomes.every(({ result }) => !result.ok);
    if (isProse(scene.domain, tool)) {
      const more = unfinished && ADDS_WORDS.exec(reply)?.[1];
      if (more) return { kind: "errand", tool, text: `${linesOf(exchange)}\n${more}` };
      continue;
    }
    const draft = { tool, text, args: outcomes.map(({ args }) => args) };
    const edit = unfinished ? ofDraft : tool.effect === "write" ? ofDoneWrite : ofRead;
    const request = await edit(scene, draft, reply, match);
    if (request) return request;
  }
  return undefined;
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

/** "My payslip for July instead" corrects nothing but the subject. */
function mayCorrect(reply: string, { sure }: Match): boolean {
  return soundsLikeCorrection(reply) && !(sure?.tool?.sensitivity && sure.score >= PLAINLY_NEW);
}

/** While a write is open, a message is about it unless it is plainly about something else. */
async function ofDraft(
  scene: Scene,
  draft: Draft,
  reply: string,
  match: Match,
): Promise<Request | undefined> {
  const guide = guideOf(scene.domain, draft.tool);
  const { tool, move } = match.sure ?? {};
  const elsewhere = changesSubject(scene, draft.tool, reply, match);
  if (elsewhere && !mayCorrect(reply, match))
    return callsOff(reply) && !isQuestion(reply) && tool?.effect !== "write"
      ? { kind: "withdrawn" }
      : undefined;
  const undoes = tool !== undefined && tool.name === guide?.afterwards?.undo;
  const drops = move === "withdraw" || isNegated(reply) || undoes || callsOff(reply);
  // With no `revise`, "don't make it Friday" would read as Friday, and a new request as more of this.
  const readable = guide?.revise ?? (!drops && isFragment(reply));
  const edit = readable ? await edited(scene, draft) : undefined;
  if (edit || elsewhere) return edit;
  // "Cancel that" is about the draft, and never about a request that was really made.
  if (drops) return undoes && /\d/.test(reply) ? undefined : { kind: "withdrawn" };
  // The card is gone once a message is sent, so a correction that was not read must bring it back.
  const corrects = move === "follow_up" || (tool && tool.name === guide?.afterwards?.change);
  return corrects && !/[a-z]-?\d/i.test(reply) && scene.thread.past.at(-1)?.answer === undefined
    ? { kind: "errand", tool: draft.tool, text: draft.text, draft: draft.args, unchanged: true }
    : undefined;
}

/** "Actually, make it Tuesday" changes what was booked, and "Friday too" books more. */
async function ofDoneWrite(
  scene: Scene,
  draft: Draft,
  reply: string,
  match: Match,
): Promise<Request | undefined> {
  const { change, undo } = guideOf(scene.domain, draft.tool)?.afterwards ?? {};
  const [changer, undoer] = [toolNamed(scene.tools, change), toolNamed(scene.tools, undo)];
  const { tool: meant, move } = match.sure ?? {};
  const takesBack = move === "withdraw" || isNegated(reply) || callsOff(reply);
  const isAlike = !meant || meant.group === draft.tool.group;
  const changes =
    takesBack ||
    (meant !== undefined && meant === changer && pointsBack(reply)) ||
    (changer &&
      mayCorrect(reply, match) &&
      (isAlike || !changesSubject(scene, draft.tool, reply, match)));
  if (!changes && !followsUp(scene, draft.tool, reply, match)) return undefined;
  const changed = changer && (await edited(scene, { ...draft, tool: changer, args: [] }));
  if (changed || isNegated(reply) || (meant && meant === undoer)) return changed;
  return takesBack
    ? undoer && { kind: "errand", tool: undoer, text: "cancel it" }
    : edited(scene, draft);
}

async function ofRead(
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
function followsUp(scene: Scene, tool: Tool, reply: string, match: Match): boolean {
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
async function edited(scene: Scene, { tool, text, args }: Draft): Promise<Request | undefined> {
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
