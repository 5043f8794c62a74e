// Finds each thing that a message asks for, when it is read on its own.
import { giveWay } from "../common/async.js";
import { oneLine } from "../common/text.js";
import {
  isFragment,
  isNegated,
  isNo,
  isQuestion,
  isStatement,
  isYes,
  opensFollowUp,
  opensNewTopic,
  opensRequest,
  pointsBack,
  wordCount,
} from "./cues.js";
import { guideOf, isProse } from "./domain.js";
import type { Request, Scene } from "./thread.js";

const JOINT = /(?=\b(?:and|but|also|then|plus|so)\s)|(?<=,)\s(?=[a-z])|\s[-–—]\s/i;
/** As in "approve A-1 and A-2". */
const ANOTHER_ITEM = /^and \S*\d\S*\s*$/i;
const MAX_JOINTS = 12;
const MANY_SENTENCES = 8;
/** A clause is read out of context, so it must be surer than a whole message. */
const STANDS_ALONE = 0.8;
/** "Can you help me?" beside a real question needs no answer of its own. */
const ASIDE_WORDS = 5;

/** One request, with the remarks around it. */
interface Part {
  text: string;
  /** The clause that asks, as read on its own. */
  core?: Request;
}

/** Everything that a message asks for, in order. A remark that asks nothing joins its neighbour. */
export async function requestsIn(scene: Scene, sentences: readonly string[]): Promise<Request[]> {
  // Reading a very long message must not hold up other people's.
  const pause = async (): Promise<unknown> => sentences.length > MANY_SENTENCES && giveWay();
  const clauses: string[] = [];
  for (const sentence of sentences) {
    clauses.push(...(await clausesOf(scene, sentence)));
    await pause();
  }
  if (clauses.length === 1) return [await toRequest(scene, clauses[0]!)];
  const parts: Part[] = [];
  for (const clause of clauses) {
    await pause();
    const last = parts.at(-1);
    const core = await coreOf(scene, clause);
    if (!last || standsApart(scene, last, clause, core)) parts.push({ text: clause, core });
    else parts[parts.length - 1] = { text: `${last.text} ${clause}`, core: last.core ?? core };
  }
  return Promise.all(parts.map((part) => settle(scene, part)));
}

export async function toRequest(scene: Scene, text: string): Promise<Request> {
  if (isNo(text)) return { kind: "withdrawn", bare: true };
  const match = await scene.match(text);
  if (isYes(text) && match.sure?.tool && isProse(scene.domain, match.sure.tool))
    return { kind: "unclear", text, match };
  const { tool, talk, move } = match.sure ?? {};
  // With nothing to agree to, "That's fine, approve it" asks for what follows the agreement.
  const rest = move === "agree" && /,\s*(\S.*)/.exec(text)?.[1];
  if (rest) return toRequest(scene, rest);
  const likeliest = tool ?? match.candidates[0]?.tool;
  const weighty = likeliest?.effect === "write" || likeliest?.sensitivity;
  if (move === "withdraw" || (weighty && isNegated(text)))
    return { kind: "withdrawn", bare: isFragment(text) || pointsBack(text) };
  if (talk) return { kind: "talk", talk };
  return tool ? { kind: "errand", tool, text, match } : { kind: "unclear", text, match };
}

/** What a clause asks on its own. Undefined when it only tells, or adds to a neighbour. */
async function coreOf(scene: Scene, clause: string): Promise<Request | undefined> {
  if (isStatement(clause) && !isNegated(clause)) return undefined;
  const request = await toRequest(scene, clause);
  if (request.kind === "withdrawn") return isNegated(clause) || isNo(clause) ? request : undefined;
  if (request.kind === "talk") return request.talk.pleasantry ? undefined : request;
  if (request.kind === "errand" && (request.match?.sure?.score ?? 0) >= STANDS_ALONE)
    return request;
  const whole = opensRequest(clause) && wordCount(clause) > ASIDE_WORDS && !pointsBack(clause);
  return whole ? request : undefined;
}

function standsApart(scene: Scene, last: Part, clause: string, core: Request | undefined): boolean {
  const before = last.core;
  if (before?.kind === "withdrawn" || isNo(clause)) return true;
  if (before?.kind === "errand" && isProse(scene.domain, before.tool))
    return opensNewTopic(clause) && opensRequest(clause);
  if (core?.kind === "withdrawn") return true;
  if (!before || !core) return false;
  if (before.kind !== "errand" || core.kind !== "errand") return true;
  // "I need Friday off. Can you book it?" and "Book leave. Casual." are one errand each.
  if (core.tool === before.tool && core.tool.effect === "write") return opensNewTopic(clause);
  // A story and its question are searched for together.
  const continues = pointsBack(clause) || (core.tool === before.tool && !isQuestion(last.text));
  if (core.tool.name === scene.domain.lookup?.tool && continues) return false;
  if (before.tool.effect === "write" && core.tool.effect === "read")
    return opensRequest(clause) || opensNewTopic(clause);
  return true;
}

/** A clause that is clear on its own outweighs the story around it. */
async function settle(scene: Scene, { text, core }: Part): Promise<Request> {
  if (core && core.kind !== "errand" && core.kind !== "unclear") return core;
  const whole = await toRequest(scene, text);
  if (core?.kind !== "errand") return whole;
  const { domain } = scene;
  const score = core.match?.sure?.score ?? 0;
  // "Any progress?" takes its subject from the story, when that is the surer.
  const needsSubject =
    whole.kind === "errand" &&
    whole.tool.effect === "read" &&
    isFragment(core.text) &&
    (whole.match?.sure?.score ?? 0) > score;
  const overruled =
    score < STANDS_ALONE ||
    needsSubject ||
    (whole.kind === "errand" &&
      (whole.tool === core.tool || pointsBack(core.text) || isProse(domain, whole.tool)));
  const request = overruled ? whole : core;
  if (request.kind !== "errand") return request;
  // The months and names in a story are not the ones that a question about a record means.
  const needsStory =
    request.tool !== core.tool ||
    request.tool.effect === "write" ||
    guideOf(domain, request.tool)?.readsStory ||
    pointsBack(core.text) ||
    text.startsWith(core.text);
  return { ...request, text: needsStory ? text : core.text };
}

/** Splits where both sides stand alone, so "Monday and Tuesday" stays whole. */
async function clausesOf(scene: Scene, sentence: string): Promise<string[]> {
  const [first = "", ...pieces] = sentence.split(JOINT);
  if (pieces.length > MAX_JOINTS) return [sentence];
  const clauses: string[] = [];
  let [start, end] = [0, first.length];
  for (const piece of pieces) {
    const at = sentence.indexOf(piece, end);
    if (await areTwo(scene, sentence.slice(start, end), piece)) {
      clauses.push(sentence.slice(start, end));
      start = at;
    }
    end = at + piece.length;
  }
  return [...clauses, sentence.slice(start)].map(oneLine);
}

async function areTwo(scene: Scene, left: string, right: string): Promise<boolean> {
  const { domain, glance, match } = scene;
  if (isNo(left)) return !isNo(`${left} ${right}`);
  // A lone "no" may begin a correction, as in "Monday, no, Tuesday".
  if (isNo(right) && wordCount(right) > 1) return true;
  if (isNegated(left)) return !/^(and|or)\b/i.test(right) || opensRequest(right);
  const before = glance(left).sure?.tool;
  if (before && isProse(domain, before)) return false;
  if (isNegated(right)) return true;
  if (!before || ANOTHER_ITEM.test(right) || (opensFollowUp(right) && pointsBack(right)))
    return false;
  const after = (opensRequest(right) ? await match(right) : glance(right.replace(/^and /i, "")))
    .sure;
  if (!after?.tool || (after.score < STANDS_ALONE && !opensRequest(right))) return false;
  if (opensRequest(right) || after.tool.effect === "write") return true;
  if (!/^(and|also|plus)\b/i.test(right) && !/\bmy\b/i.test(right)) return false;
  // "The policy on leave and pay" lists subjects, and does not ask for a record.
  return after.tool.group !== before.group && before.name !== domain.lookup?.tool;
}
