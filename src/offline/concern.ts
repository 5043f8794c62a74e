// Notices a message that belongs on the confidential route, and keeps it there.
import { isDeepStrictEqual } from "node:util";
import { oneLine } from "../common/text.js";
import type { Tool } from "../pipeline/tool.js";
import {
  asksForFacts,
  forbidsFiling,
  isQuestion,
  pointsBack,
  pointsElsewhere,
  sentencesOf,
} from "./cues.js";
import { confidentialRoute, isProse, toolNamed } from "./domain.js";
import { callsFor, fill } from "./fill.js";
import { chanceOf, type Match } from "./matcher.js";
import { requestsIn } from "./requests.js";
import type { Exchange, Request, Scene, Setting } from "./thread.js";

/** The route is mentioned beside the answer from the first, and proposed from the second or, for a question, the third. */
const CHANCE = { offered: 0.4, plain: 0.6, plainQuestion: 0.9 };
/** A part of a message is read out of context, and each is one more chance to err. */
const IN_A_PART = 0.8;
const WORTH_READING = 0.1;
const PARTS_READ = 4;
/** With more than this, neighbours are read together. */
const MOST_PARTS = 100;
const PART_END = /(?<=[.!?])\s+|\n+|,?\s(?=(?:also|but|and (?:how|what|when|can))\b)/i;

const CLAUSE_END = /(?<=[.!?,:])\s+|\n+|\s(?=(?:also|but|and|so|about|because|please)\b)/i;

interface Concern {
  tool: Tool;
  /** No other reading is likely. */
  plain: boolean;
}

export async function concernIn(setting: Setting, text: string): Promise<Concern | undefined> {
  const tool = confidentialRoute(setting.tools);
  if (!tool) return undefined;
  const whole = await setting.match(text);
  const chance = chanceOfConcern(whole, tool);
  const meant = whole.sure?.tool;
  // More words for a case that exists are on the route already.
  if (meant !== tool && meant?.sensitivity === "confidential") return undefined;
  // Words that are about to go where all of HR can read them get a closer look.
  const goingPublic = meant && meant !== tool && isProse(setting.domain, meant);
  const parts = text.split(goingPublic ? CLAUSE_END : PART_END);
  const plainFrom = text.trim().endsWith("?") ? CHANCE.plainQuestion : CHANCE.plain;
  if (chance >= plainFrom || (await highestIn(setting, parts, tool)) >= IN_A_PART)
    return { tool, plain: true };
  return chance >= CHANCE.offered ? { tool, plain: false } : undefined;
}

/** What may be a complaint, or else is merely in another language, is taken for a complaint. */
function chanceOfConcern(match: Match, tool: Tool): number {
  const chance = chanceOf(match, tool);
  return chance + Math.min(2 * chance, chanceOf(match, "other_language"));
}

/** A routine question beside an account must not outweigh it. */
async function highestIn({ glance, match }: Setting, all: string[], tool: Tool): Promise<number> {
  const parts = [...new Set(all)];
  if (all.length < 2) return 0;
  const together = Math.ceil(parts.length / MOST_PARTS);
  const joined = parts.flatMap((_, at) =>
    at % together ? [] : parts.slice(at, at + together).join(" "),
  );
  const likeliest = joined
    .map((part) => ({ part, chance: chanceOfConcern(glance(part), tool) }))
    .filter(({ chance }) => chance >= WORTH_READING)
    .sort((a, b) => b.chance - a.chance)
    .slice(0, PARTS_READ);
  const read = await Promise.all(likeliest.map(({ part }) => match(part)));
  return Math.max(0, ...read.map((part) => chanceOfConcern(part, tool)));
}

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
      (request.match?.sure?.score ?? 0) >= IN_A_PART,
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
  if (previous.outcomes.some(({ name, result }) => name === tool.name && result.ok))
    return undefined;
  const amended = { kind: "errand", tool, text: `${draft.text}\n${reply}` } as const;
  const waiting = previous.answer === undefined;
  if (waiting && (await concernIn(scene, reply))) return amended;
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
