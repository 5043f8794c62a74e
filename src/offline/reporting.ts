// Keeps a concern, and all that is said of it afterwards, on the confidential route.
import { isDeepStrictEqual } from "node:util";
import { oneLine } from "../common/text.js";
import type { Tool } from "../pipeline/tool.js";
import { type Concern, concernIn, PART_END } from "./concern.js";
import {
  asksForFacts,
  forbidsFiling,
  isFragment,
  isQuestion,
  isStatement,
  pointsBack,
  pointsElsewhere,
  sentencesOf,
} from "./cues.js";
import { confidentialRoute, guideOf, isProse, toolNamed } from "./domain.js";
import { callsFor, fill } from "./fill.js";
import { requestsIn } from "./requests.js";
import type { Exchange, Request, Scene } from "./thread.js";

/** Beside an account, only a request that is this sure is taken for something else. */
const PLAINLY_ELSE = 0.8;

/**
 * The requests of a message that tells of a concern. Undefined when it tells of none, or is better
 * served as `asked`, in which case the agent adds the offer to the answer.
 */
export async function withConcern(
  scene: Scene,
  asked: readonly Request[],
): Promise<Request[] | undefined> {
  const { text } = scene.thread.current;
  const concern = await concernIn(scene, text);
  if (!concern) return undefined;
  // A reply that carries on with this tool keeps what was said before, such as "anonymously".
  const [first] = asked;
  if (first?.kind === "errand" && first.tool === concern.tool && !first.match)
    return around(scene, concern.tool, first.text);
  if (asked.every((request) => mayStand(scene, request, concern))) return undefined;
  // "Can my boss do that?" gets the handbook's answer, with the offer after it.
  const { lookup } = scene.domain;
  const search = !concern.plain && text.endsWith("?") && toolNamed(scene.tools, lookup?.tool);
  if (search && (await lookup?.covers(text, scene.user).catch(() => false)))
    return [{ kind: "errand", tool: search, text: oneLine(text) }];
  return around(scene, concern.tool, oneLine(text));
}

function mayStand({ domain, thread }: Scene, request: Request, { tool, plain }: Concern): boolean {
  if (request.kind !== "errand" || request.tool === tool) return false;
  if (!isProse(domain, request.tool)) return !plain;
  // A less private tool may pass the words on only once the offer has come to nothing.
  const recent = thread.past.slice(-2).flatMap(({ outcomes }) => outcomes);
  const turnedDown = recent.some(({ name, result }) => name === tool.name && !result.ok);
  return request.tool.sensitivity === tool.sensitivity || (!plain && turnedDown);
}

/** The route gets the whole message. Of the rest, only plain questions about records are answered. */
async function around(scene: Scene, tool: Tool, words: string): Promise<Request[]> {
  const parts = sentencesOf(scene.thread.current.text).flatMap((sentence) =>
    sentence.split(PART_END, 8),
  );
  const questions = parts.length > 1 ? await requestsIn(scene, parts.filter(isQuestion)) : [];
  const others = questions.filter(
    (request) =>
      request.kind === "errand" &&
      request.tool.name !== scene.domain.lookup?.tool &&
      !isProse(scene.domain, request.tool) &&
      (request.match?.sure?.score ?? 0) >= PLAINLY_ELSE,
  );
  const own: Request = parts.some(forbidsFiling)
    ? { kind: "withdrawn" }
    : { kind: "errand", tool, text: words };
  return [...others, own];
}

/** "Anonymously" changes how an account is sent. While its confirmation waits, more of the story adds to it. */
export async function asAmendment(
  scene: Scene,
  previous: Exchange,
  reply: string,
): Promise<Request | undefined> {
  const [draft, tool] = [previous.plan?.draft, confidentialRoute(scene.tools)];
  if (!tool || draft?.tool !== tool.name) return undefined;
  if (previous.outcomes.some(({ name, result }) => name === tool.name && result.ok)) {
    const adder = toolNamed(scene.tools, guideOf(scene.domain, tool)?.addedToBy);
    const adds = adder && isStatement(reply) && (await goesOn(scene, reply));
    return adds ? { kind: "errand", tool: adder, text: `add: ${reply}` } : undefined;
  }
  const amended = { kind: "errand", tool, text: `${draft.text}\n${reply}` } as const;
  const waiting = previous.answer === undefined;
  if (waiting && (await goesOn(scene, reply))) return amended;
  // "Who will see it?" must not cost a reporter the account that waits to be confirmed.
  if (waiting && asksForFacts(reply) && pointsBack(reply)) return { ...amended, text: draft.text };
  if (!waiting && pointsElsewhere(reply)) return undefined;
  const [before, after] = await Promise.all(
    [draft.text, amended.text].map(
      async (text) => callsFor(tool, await fill(scene, { tool, text }))[0]?.args,
    ),
  );
  if (!before || !after) return undefined;
  const differ = (prose: boolean): boolean =>
    Object.keys({ ...before, ...after })
      .filter((name) => (typeof before[name] === "string") === prose)
      .some((name) => !isDeepStrictEqual(before[name], after[name]));
  return differ(false) && (waiting || !differ(true)) ? amended : undefined;
}

/** After an account, whatever is not plainly something else is more of it. */
async function goesOn(scene: Scene, reply: string): Promise<boolean> {
  if (forbidsFiling(reply)) return false;
  if (await concernIn(scene, reply)) return true;
  const { tool, talk, move, score = 0 } = (await scene.match(reply)).sure ?? {};
  if (isQuestion(reply) || (isFragment(reply) && (talk ?? move === "withdraw"))) return false;
  return isStatement(reply) || !tool || score < PLAINLY_ELSE;
}
