import type { BaseMessage } from "@langchain/core/messages";
import type { Tool } from "../pipeline/tool.js";
import { guideOf, toolNamed } from "./domain.js";
import { callsFor, fill } from "./fill.js";
import { chanceOf, plausibleTools } from "./matcher.js";
import {
  type Call,
  distinct,
  type Errand,
  readThread,
  type Request,
  type Scene,
  type Setting,
} from "./thread.js";
import { understand } from "./understand.js";

/** Something personal goes to a provider unasked only at this probability. */
const CLEAR = 0.85;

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
      return callsFor(tool, await fill(scene, errand));
    }),
  );
  return distinct(calls.flat());
}

function worthReading({ domain, tools }: Scene, request: Request): Errand[] {
  if (request.kind !== "errand" && request.kind !== "unclear") return [];
  const { text, match } = request;
  // Never the search as a guess: when it finds nothing, its hint draws the model from the answer.
  const guesses = (match ? plausibleTools(match) : [])
    .filter((tool) => isHarmless(tool) && tool.name !== domain.lookup?.tool)
    .slice(0, 2)
    .map((tool) => ({ tool, text }));
  if (request.kind === "unclear") return guesses;
  const { tool } = request;
  if (tool.effect === "write") return [];
  if (match && tool.sensitivity && guideOf(domain, tool)) {
    // Doubt between two views of the same records is no doubt that they were asked for.
    const alike = tools.filter((other) => other.group === tool.group && other.sensitivity);
    if (alike.reduce((sum, other) => sum + chanceOf(match, other), 0) < CLEAR) return guesses;
  }
  const { companion } = guideOf(domain, tool) ?? {};
  const beside = companion?.when.test(text) ? toolNamed(tools, companion.tool) : undefined;
  const others = guesses.filter((guess) => guess.tool !== tool);
  return [request, ...(beside ? [{ tool: beside, text }] : []), ...others];
}

function isHarmless({ effect, sensitivity }: Tool): boolean {
  return effect === "read" && !sensitivity;
}
