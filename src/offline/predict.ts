import { isDeepStrictEqual } from "node:util";
import type { BaseMessage } from "@langchain/core/messages";
import { spellOut } from "../common/text.js";
import type { Tool } from "../pipeline/tool.js";
import { isFragment } from "./cues.js";
import { guideOf, toolNamed } from "./domain.js";
import { callsFor, fill } from "./fill.js";
import { chanceOf, type Match, plausibleTools } from "./matcher.js";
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
const CLEAR = { ofOneself: 0.8, otherwise: 0.85, negated: 0.96, likeness: 0.55 };
/** Above this, too little is left to tell the subject by. */
const MOSTLY_FOREIGN = 0.85;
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
  const asked = new Set<Errand | Request>(answersModel(scene) ? [] : requests);
  const errands = requests.flatMap((request) => worthReading(scene, request));
  const calls = await Promise.all(errands.map((errand) => readsFor(scene, errand)));
  const shown = calls.filter((_, at) => asked.has(errands[at]!)).flat();
  return distinct(calls.flat()).map((call) =>
    shown.some((one) => isDeepStrictEqual(one, call)) ? call : { ...call, guess: true },
  );
}

/** A few words in reply to a language model's question mean what that question makes of them. */
function answersModel({ thread: { current, past } }: Scene): boolean {
  const { plan, answer = "" } = past.at(-1) ?? {};
  return !plan && answer.trimEnd().endsWith("?") && isFragment(current.text);
}

async function readsFor(scene: Scene, errand: Errand): Promise<Call[]> {
  const { domain, user } = scene;
  const { tool, text } = errand;
  if (await guideOf(domain, tool)?.refuse?.(text, user)) return [];
  return callsFor(tool, await fill(scene, errand));
}

/** A language model reads any language, so only what the message is about is in doubt. */
function inAnyLanguage(match: Match): Match {
  const foreign = chanceOf(match, "other_language");
  if (foreign === 0 || foreign > MOSTLY_FOREIGN) return match;
  const candidates = match.candidates
    .filter(({ move }) => move !== "other_language")
    .map((candidate) => ({ ...candidate, score: candidate.score / (1 - foreign) }));
  return { candidates, sure: match.sure?.move === "other_language" ? undefined : match.sure };
}

function worthReading({ domain, tools, thread }: Scene, request: Request): Errand[] {
  if (request.kind !== "errand" && request.kind !== "unclear") return [];
  const { text, match } = request;
  const asked = request.kind === "errand" ? request.tool : undefined;
  const { companion } = (asked && guideOf(domain, asked)) ?? {};
  const beside = companion?.when.test(text) ? toolNamed(tools, companion.tool) : undefined;
  // Never the search as a guess: when it finds nothing, its hint draws the model from the answer.
  const guesses = (match ? plausibleTools(inAnyLanguage(match)) : []).filter(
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
    const whose = /\b(i|my|me|we|our)\b/.test(said) ? "ofOneself" : "otherwise";
    const chance = alike.reduce((sum, other) => sum + chanceOf(match, other), 0);
    return chance >= CLEAR[/\b(not|never|no)\b/.test(said) ? "negated" : whose];
  }
  return [...new Set([asked, beside, ...guesses.slice(0, GUESSES)])]
    .filter((tool): tool is Tool => tool?.effect === "read" && mayRead(tool))
    .map((tool) => (request.kind === "errand" && tool === asked ? request : { tool, text }));
}
