import type { BaseMessage } from "@langchain/core/messages";
import { clip } from "../common/text.js";
import type { Tool } from "../pipeline/tool.js";
import { guideOf, toolNamed } from "./domain.js";
import { fill } from "./fill.js";
import { withOffer } from "./hand-off.js";
import { type Match, plausibleTools } from "./matcher.js";
import { asReply } from "./replies.js";
import { orLookup, requestsIn, sentencesOf, toRequest } from "./requests.js";
import {
  type Call,
  distinct,
  type Errand,
  readThread,
  type Request,
  type Scene,
  type Setting,
  successesIn,
} from "./thread.js";

const MAX_REQUESTS = 8;

/** What the latest message asks for. */
export async function understand(scene: Scene): Promise<Request[]> {
  const reply = await asReply(scene);
  const read = reply ? [reply] : requestsIn(scene, sentencesOf(scene.thread.current.text));
  const asked = await Promise.all(read.map((request) => orTwin(scene, request)));
  const offering = await withOffer(scene, asked);
  if (offering) return offering.slice(-MAX_REQUESTS);
  const settled = await Promise.all(
    asked
      .slice(0, MAX_REQUESTS)
      .map(async (request) => orLookup(scene, await reread(scene, request))),
  );
  return withOneSearch(scene, settled)
    .flatMap((request) => perItem(scene, request))
    .slice(0, MAX_REQUESTS);
}

/** "Reply: thank you" and "close it" are about the confidential record that was just shown. */
async function orTwin(scene: Scene, request: Request): Promise<Request> {
  if (request.kind !== "errand" || !request.match) return request;
  const { domain, tools, thread } = scene;
  const twin = guideOf(domain, request.tool)?.twin;
  const tool = twin && !twin.unless.test(request.match.concepts) && toolNamed(tools, twin.tool);
  const shown = toolNamed(tools, successesIn(thread).at(-1)?.name ?? "");
  if (!tool || shown?.sensitivity !== "confidential") return request;
  return "ask" in (await fill(scene, request)) ? { ...request, tool } : request;
}

/** "Book RTT on Monday" is clear once RTT is known as one of the caller's own types. */
async function reread(scene: Scene, request: Request): Promise<Request> {
  if (request.kind !== "unclear" && !(request.kind === "errand" && request.match?.loose))
    return request;
  const common = await scene.domain.inCommonWords(request.text, scene.user).catch(() => undefined);
  const again = common ? toRequest(scene, common) : undefined;
  return again?.kind === "errand" ? { ...again, text: request.text } : request;
}

/** A story and its one question are searched for together. */
function withOneSearch({ domain }: Scene, requests: Request[]): Request[] {
  const searches = requests
    .filter((request) => request.kind === "errand")
    .filter(({ tool }) => tool.name === domain.lookup?.tool);
  const texts = searches.map(({ text }) => text);
  const [first] = searches;
  const oneStory =
    searches.length === requests.length && texts.slice(0, -1).every((text) => text.endsWith("."));
  return first && oneStory ? [{ ...first, text: texts.join(" ") }] : requests;
}

/** "For June and July" becomes the same errand twice, each corrected by one item. */
function perItem({ domain }: Scene, request: Request): Request[] {
  if (request.kind !== "errand" || !guideOf(domain, request.tool)?.perItem) return [request];
  const items = clip(request.text.split("\n").at(-1) ?? "", 300).split(/\s(?:and|or)\s(?=\S)/i);
  if (items.length === 1) return [request];
  return items.map((item) => ({ ...request, text: `${request.text}\n${item}` }));
}

/** A second read is run when it scores this share of the first. */
const RIVAL = 0.7;
/** The score at which no second read is needed. */
const UNRIVALLED = 0.5;
/** The score at which a question is clearly about something personal. */
const CLEAR = 0.3;

/** The reads to run before a language model is asked. A needless one costs tokens, a missed one a trip. */
export async function predictReads(
  setting: Setting,
  messages: readonly BaseMessage[],
): Promise<Call[]> {
  const scene = { ...setting, thread: readThread(messages) };
  const errands = (await understand(scene)).flatMap((request) => worthReading(scene, request));
  const calls = await Promise.all(
    errands.map(async (errand) => {
      const { tool, text } = errand;
      if (await guideOf(scene.domain, tool)?.refuse?.(text, scene.user)) return [];
      const filled = await fill(scene, errand);
      return "args" in filled
        ? [filled.args].flat().map((args) => ({ name: tool.name, args }))
        : [];
    }),
  );
  return distinct(calls.flat());
}

function worthReading(scene: Scene, request: Request): Errand[] {
  if (request.kind === "unclear") {
    const [guess] = plausibleTools(request.match).filter(isHarmless);
    return guess ? [{ tool: guess, text: request.text }] : [];
  }
  if (request.kind !== "errand" || request.tool.effect === "write") return [];
  const { tool, text, match } = request;
  if (!match) {
    // The search was a guess, so the next best is read too.
    const [guess] =
      tool.name === scene.domain.lookup?.tool ? plausibleTools(scene.match(text)) : [];
    return guess && isHarmless(guess) ? [request, { tool: guess, text }] : [request];
  }
  if (tool.sensitivity && (match.sure?.score ?? 0) < CLEAR) return [];
  const extras = [rivalOf(scene, match), companionOf(scene, tool, match)].filter(
    (extra): extra is Tool =>
      extra?.effect === "read" && (!extra.sensitivity || extra.sensitivity === tool.sensitivity),
  );
  return [request, ...extras.map((extra) => ({ tool: extra, text }))];
}

function isHarmless({ effect, sensitivity }: Tool): boolean {
  return effect === "read" && !sensitivity;
}

/** Never the search: when it finds nothing, its hint draws the model away from the answer. */
function rivalOf({ domain }: Scene, { candidates: [best, second] }: Match): Tool | undefined {
  if (!best || !second || best.score >= UNRIVALLED) return undefined;
  return second.score >= best.score * RIVAL && second.tool?.name !== domain.lookup?.tool
    ? second.tool
    : undefined;
}

function companionOf({ domain, tools }: Scene, tool: Tool, match: Match): Tool | undefined {
  const companion = guideOf(domain, tool)?.companion;
  return companion?.when.test(match.concepts) ? toolNamed(tools, companion.tool) : undefined;
}
