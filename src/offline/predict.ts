import type { BaseMessage } from "@langchain/core/messages";
import { spellOut } from "../common/text.js";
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

/** Something personal goes to a provider unasked only at this probability, or this likeness. */
const CLEAR = { ofOneself: 0.8, otherwise: 0.96, likeness: 0.55 };
const GUESSES = 2;

/** A `guess` may help a model, but is not known to be what was asked for. */
export type Predicted = Call & { guess?: true };

/** The reads to run before a language model is asked. A needless one costs tokens, a missed one a trip. */
export async function predictReads(
  setting: Setting,
  messages: readonly BaseMessage[],
): Promise<Predicted[]> {
  const scene = { ...setting, thread: readThread(messages) };
  const requests = await understand(scene);
  const errands = requests.flatMap((request) => worthReading(scene, request));
  const calls = await Promise.all(
    errands.map(async (errand) => {
      const { tool, text } = errand;
      if (await guideOf(scene.domain, tool)?.refuse?.(text, scene.user)) return [];
      return callsFor(tool, await fill(scene, errand));
    }),
  );
  const asked = new Set(requests.map((request) => request.kind === "errand" && request.tool.name));
  return distinct(calls.flat()).map((call) =>
    asked.has(call.name) ? call : { ...call, guess: true },
  );
}

function worthReading({ domain, tools, thread }: Scene, request: Request): Errand[] {
  if (request.kind !== "errand" && request.kind !== "unclear") return [];
  const { text, match } = request;
  const asked = request.kind === "errand" ? request.tool : undefined;
  const { companion } = (asked && guideOf(domain, asked)) ?? {};
  const beside = companion?.when.test(text) ? toolNamed(tools, companion.tool) : undefined;
  // Never the search as a guess: when it finds nothing, its hint draws the model from the answer.
  const guesses = (match ? plausibleTools(match) : []).filter(
    (tool) => tool.name !== domain.lookup?.tool,
  );

  function mayRead(tool: Tool): boolean {
    if (!tool.sensitivity) return true;
    // A model may have talked of other things since, so a follow-up must come straight after.
    const justShown = thread.past.at(-1)?.outcomes.map(({ name }) => toolNamed(tools, name)?.group);
    if (!match) return justShown?.includes(tool.group) ?? false;
    if (!guideOf(domain, tool)) return chanceOf(match, tool) >= CLEAR.likeness;
    // Doubt between two views of the same records is no doubt that they were asked for.
    const alike = tools.filter(
      (other) => other.group === tool.group && other.effect === "read" && other.sensitivity,
    );
    const said = spellOut(text);
    const ofOneself = /\b(i|my|me|we|our)\b/.test(said) && !/\b(not|never|no)\b/.test(said);
    const chance = alike.reduce((sum, other) => sum + chanceOf(match, other), 0);
    return chance >= CLEAR[ofOneself ? "ofOneself" : "otherwise"];
  }
  return [...new Set([asked, beside, ...guesses.slice(0, GUESSES)])]
    .filter((tool): tool is Tool => tool?.effect === "read" && mayRead(tool))
    .map((tool) => (request.kind === "errand" && tool === asked ? request : { tool, text }));
}
