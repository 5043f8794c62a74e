// A message that corrects a write, whether it waits to be confirmed or was just done.
import {
  callsOff,
  isFragment,
  isNegated,
  isQuestion,
  pointsBack,
  resumes,
  soundsLikeCorrection,
  wordCount,
} from "./cues.js";
import { guideOf, isProse, toolNamed } from "./domain.js";
import {
  changesSubject,
  type Draft,
  edited,
  followsUp,
  ofRead,
  PLAINLY_NEW,
} from "./follow-ups.js";
import type { Match } from "./matcher.js";
import { type Exchange, linesOf, type Request, type Scene } from "./thread.js";

const ADDS_WORDS = /^(?:(?:also|and|please|oh),? )*(?:add|mention|say|include)(?: that|:) (.+)/i;
const LINES_KEPT = 24;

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
  const asItWas = {
    kind: "errand",
    tool: draft.tool,
    text: draft.text,
    draft: draft.args,
  } as const;
  if (resumes(reply) && !/\d/.test(reply)) return asItWas;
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
    ? { ...asItWas, unchanged: true }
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
  // "And July?" asks, and would be an odd way to move leave.
  if (/^and \D+\?$/i.test(reply) && wordCount(reply) <= 3) return undefined;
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
  if (!takesBack) return edited(scene, draft);
  // "I was going to ask about tax, never mind" takes back only itself.
  const meansIt = isFragment(reply) || pointsBack(reply);
  if (!meansIt) return undefined;
  // To undo a change is not to cancel what was changed, so the dates are asked for.
  if (draft.tool === changer && !/\bcancel/i.test(reply))
    return { kind: "errand", tool: changer, text: "change it" };
  return undoer && { kind: "errand", tool: undoer, text: "cancel it" };
}
