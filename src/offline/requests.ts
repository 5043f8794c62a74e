import { oneLine } from "../common/text.js";
import {
  asksWhatIsAllowed,
  isNegated,
  isNo,
  isQuestion,
  opensFollowUp,
  opensNewTopic,
  opensRequest,
} from "./cues.js";
import { guideOf, isProse, toolNamed } from "./domain.js";
import { COMMANDED, type Match } from "./matcher.js";
import type { Errand, Request, Scene } from "./thread.js";

const SENTENCE_END =
  /(?<=[?!;]|(?<!\b(?:\d\d?|[a-z]|mrs?|ms|dr|vs|e\.g))\.)\s+|(?<=\d\.)\s+(?=(?:how|what|when|also|and|please|i)\b)|\n+/i;
const JOINT = /(?=\b(?:and|but|also|then|plus)\s)|(?<=,)\s(?=[a-z])/i;
/** As in "approve A-1 and A-2". */
const ANOTHER_ITEM = /^and \S*\d\S*\s*$/i;
const SENTENCES_AT_EACH_END = 20;
const MAX_JOINTS = 12;

export function sentencesOf(text: string): string[] {
  const all = text.split(SENTENCE_END).map(oneLine).filter(Boolean);
  const middle = all.splice(
    SENTENCES_AT_EACH_END,
    Math.max(0, all.length - 2 * SENTENCES_AT_EACH_END),
  );
  return middle.length > 0 ? all.toSpliced(SENTENCES_AT_EACH_END, 0, middle.join(" ")) : all;
}

/** Everything that a message asks for, in order. A remark that asks nothing joins its neighbour. */
export function requestsIn(scene: Scene, sentences: readonly string[]): Request[] {
  const clauses = sentences.flatMap((sentence) => clausesOf(scene, sentence));
  const requests: Request[] = [];
  let lead = "";
  for (const clause of clauses) {
    const last = requests.at(-1);
    const request = toRequest(scene, clause);
    if (last?.kind === "errand" && belongsTo(scene, last, clause, request)) {
      last.text += ` ${clause}`;
    } else if (request.kind === "unclear" && !opensRequest(clause)) {
      lead += `${clause} `;
    } else {
      if (request.kind === "errand") {
        const told = isProse(scene.domain, request.tool) ? takeStatements(requests) : "";
        request.text = told + lead + request.text;
      }
      requests.push(request);
      lead = "";
    }
  }
  const understood = requests.some(({ kind }) => kind === "errand" || kind === "withdrawn");
  if (understood || (requests.length > 0 && clauses.length === 1)) return requests;
  const onlyTalk = !lead && requests.length > 0 && requests.every(({ kind }) => kind === "talk");
  return onlyTalk ? requests : [toRequest(scene, sentences.join(" "))];
}

export function toRequest(scene: Scene, text: string): Request {
  if (isNo(text)) return { kind: "withdrawn" };
  const match = scene.match(text);
  const { tool, talk } = match.sure ?? {};
  if (talk) return { kind: "talk", talk };
  const likeliest = tool ?? match.candidates[0]?.tool;
  if (likeliest?.effect === "write" && isNegated(text)) return { kind: "withdrawn" };
  return tool ? { kind: "errand", tool, text, match } : { kind: "unclear", text, match };
}

/** Splits where both sides stand alone, so "Monday and Tuesday" stays whole. */
function clausesOf(scene: Scene, sentence: string): string[] {
  const [first = "", ...pieces] = sentence.split(JOINT);
  if (pieces.length > MAX_JOINTS) return [sentence];
  const clauses: string[] = [];
  let open = first;
  for (const piece of pieces) {
    if (standApart(scene, open, piece)) {
      clauses.push(oneLine(open));
      open = piece;
    } else open += ` ${piece}`;
  }
  return [...clauses, oneLine(open)];
}

function standApart(scene: Scene, left: string, right: string): boolean {
  const before = scene.match(left).sure;
  if (before?.tool && isProse(scene.domain, before.tool) && !isNegated(left)) return false;
  if (isNegated(right)) return true;
  if (ANOTHER_ITEM.test(right)) return false;
  const after = scene.match(right).sure;
  if (!before || !after?.tool) return false;
  return before.tool !== after.tool || opensRequest(right) || after.tool.effect === "write";
}

function belongsTo(scene: Scene, last: Errand, clause: string, request: Request): boolean {
  if (isProse(scene.domain, last.tool)) return !(opensNewTopic(clause) && opensRequest(clause));
  if (request.kind === "unclear") return !opensRequest(clause) || opensFollowUp(clause);
  if (request.kind !== "errand") return false;
  // "My father has died. What can I take?" is one search.
  if (last.tool.effect === "read")
    return (
      last.tool.name === scene.domain.lookup?.tool &&
      request.tool.effect === "read" &&
      asksWhatIsAllowed(clause) &&
      !isQuestion(last.text)
    );
  // "Book leave. Monday, casual." and "I am sick today. Book a sick day." are one errand each.
  if (request.tool.effect === "read") return !opensRequest(clause) && !opensNewTopic(clause);
  const commanded = ({ match }: Errand): boolean => (match?.sure?.score ?? 0) >= COMMANDED;
  return request.tool === last.tool && !(commanded(last) && commanded(request));
}

/** In "My slip is wrong. Raise a ticket.", the first sentence is the ticket and not a lookup. */
function takeStatements(requests: Request[]): string {
  let told = "";
  for (let last = requests.at(-1); last && "text" in last; last = requests.at(-1)) {
    if (last.kind === "errand" && (opensRequest(last.text) || last.tool.effect === "write")) break;
    told = `${last.text} ${told}`;
    requests.pop();
  }
  return told;
}

const NEAREST = 3;

/** The open-ended search as a request, if it has an answer to this text. */
export async function asLookup(scene: Scene, text: string): Promise<Request | undefined> {
  const { domain, tools, user } = scene;
  const tool = toolNamed(tools, domain.lookup?.tool);
  const { offTopic, concepts } = scene.match(text);
  const stray = offTopic || (tool && guideOf(domain, tool)?.never?.test(concepts));
  if (!tool || (stray && !domain.lookup?.onTopic.test(concepts))) return undefined;
  const covered = await domain.lookup?.covers(text, user).catch(() => false);
  return covered ? { kind: "errand", tool, text } : undefined;
}

/** A question that fits no tool, or a built-in read only loosely, is often one for the search. */
export async function orLookup(scene: Scene, request: Request): Promise<Request> {
  const unsettled =
    request.kind === "unclear" ||
    (request.kind === "errand" &&
      request.match?.loose &&
      request.tool.effect === "read" &&
      guideOf(scene.domain, request.tool));
  if (!unsettled) return request;
  const refused = request.match && (await refusalNear(scene, request.text, request.match));
  return (!refused && (await asLookup(scene, request.text))) || request;
}

/** What the nearest tools would refuse is not searched for, or offered, either. */
export async function refusalNear(
  { domain, user }: Scene,
  text: string,
  { candidates }: Match,
): Promise<string | undefined> {
  const guides = candidates.slice(0, NEAREST).map(({ tool }) => tool && guideOf(domain, tool));
  return guides.find((guide) => guide?.refuse)?.refuse?.(text, user);
}
