import type { BaseMessage } from "@langchain/core/messages";
import type { Tool } from "../pipeline/tool.js";
import { guideOf, toolNamed } from "./domain.js";
import { fill } from "./fill.js";
import { type Match, plausibleTools } from "./matcher.js";
import { distinct } from "./planner.js";
import type { Errand, Request, Scene, Setting } from "./scene.js";
import { type Call, readThread } from "./thread.js";
import { understand } from "./understand.js";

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
      return "args" in filled ? [{ name: tool.name, args: filled.args }] : [];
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
