import { isDeepStrictEqual } from "node:util";
import type { BaseMessage } from "@langchain/core/messages";
import { MONTHS } from "../common/dates.js";
import { requiredOf } from "../pipeline/schema.js";
import { spellOut } from "../common/text.js";
import type { Tool } from "../pipeline/tool.js";
import { isFragment } from "./cues.js";
import { guideOf, toolNamed } from "./domain.js";
import { callsFor, fill } from "./fill.js";
import { answersAsRendered } from "./limits.js";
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
/** How many tools are guessed at, and how likely a harmless one must be, on the subject or off it. */
const GUESS = { most: 2, harmless: 0.02, offSubject: 0.2 };
/** A read is shown as the fact from this probability. */
const SHOWN = 0.6;

/** A `guess` may help a model, but is not known to be what was asked for. */
export type Predicted = Call & { guess?: true };

/** The reads to run before a language model is asked. A needless one costs tokens, a missed one a trip. */
export async function predictReads(
  setting: Setting,
  messages: readonly BaseMessage[],
): Promise<Predicted[]> {
  const scene = { ...setting, thread: readThread(messages) };
  const requests = await understand(scene);
  const whole = await scene.match(scene.thread.current.text);
  const clear = requests
    .filter((request) => request.kind === "errand")
    .filter((errand) => isClear(errand, requests, whole));
  const answered = await Promise.all(clear.map((errand) => answersAsRendered(scene, errand)));
  const asked = new Set<Errand | Request>(
    answersModel(scene) ? [] : clear.filter((_, at) => answered[at]),
  );
  const errands = [
    ...requests.flatMap((request) => worthReading(scene, request)),
    ...(await harmlessGuesses(scene, requests, whole)),
  ];
  const calls = await Promise.all(errands.map((errand) => readsFor(scene, errand)));
  const shown = calls.filter((_, at) => asked.has(errands[at]!)).flat();
  const wider = errands.flatMap((errand, at) => unnarrowed(scene, errand, calls[at]!));
  return distinct([...calls.flat(), ...wider]).map((call) =>
    shown.some((one) => isDeepStrictEqual(one, call)) ? call : { ...call, guess: true },
  );
}

/** Whether its result may be shown as the fact, before a language model has read the question. */
function isClear({ match, tool }: Errand, all: readonly Request[], whole: Match): boolean {
  if (match?.sure?.tool === tool && match.sure.score < SHOWN) return false;
  // In "I have jury service, will I be paid?", the story changes what the last clause asks.
  const rival = whole.sure?.tool;
  if (!match || match === whole || !rival) return true;
  return all.some((one) => one.kind === "errand" && one.tool.group === rival.group);
}

const isHarmless = ({ domain }: Scene, tool: Tool): boolean =>
  tool.effect === "read" && !tool.sensitivity && guideOf(domain, tool) !== undefined;

/** What else the message, read whole, may want. Nothing is guessed beside a concern or a refusal. */
async function harmlessGuesses(
  scene: Scene,
  requests: readonly Request[],
  whole: Match,
): Promise<Errand[]> {
  const { domain, user, thread } = scene;
  const { text } = thread.current;
  if (requests.some(isDelicate)) return [];
  const { candidates } = inAnyLanguage(whole);
  const best = candidates[0]?.tool;
  const least = best && guideOf(domain, best) ? GUESS.harmless : GUESS.offSubject;
  const likely = candidates
    .flatMap(({ tool, score }) => (tool && score >= least && isHarmless(scene, tool) ? tool : []))
    .filter((tool) => !requests.some((one) => one.kind === "errand" && one.tool === tool))
    .slice(0, GUESS.most);
  // A search that finds nothing gives a hint that draws the model from the answer.
  const search = likely.find(({ name }) => name === domain.lookup?.tool);
  const covered = search && (await domain.lookup?.covers(text, user).catch(() => false));
  return likely.filter((tool) => tool !== search || covered).map((tool) => ({ tool, text }));
}

function isDelicate(request: Request): boolean {
  if (request.kind === "errand") return request.tool.sensitivity === "confidential";
  if (request.kind === "talk") return request.talk.urgent ?? false;
  return request.kind !== "unclear";
}

/** The call with no arguments, when they were only inferred, as a month is from "tomorrow". */
function unnarrowed(scene: Scene, { tool, text, draft }: Errand, calls: readonly Call[]): Call[] {
  if (draft || !isHarmless(scene, tool) || requiredOf(tool.schema.json).length > 0) return [];
  const values = calls.flatMap(({ args }) => Object.values(args));
  const said = text.toLowerCase();
  const isSaid = (value: unknown): boolean => {
    const month = typeof value === "number" ? MONTHS[value - 1]?.slice(0, 3) : undefined;
    return said.includes((month ?? String(value)).toLowerCase().split(" ")[0]!);
  };
  return values.length > 0 && !values.some(isSaid) ? [{ name: tool.name, args: {} }] : [];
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
  // The search is left to `harmlessGuesses`, and nothing confidential is read on a guess.
  const guesses = (match ? plausibleTools(inAnyLanguage(match)) : []).filter(
    (tool) => tool.name !== domain.lookup?.tool && tool.sensitivity !== "confidential",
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
  return [...new Set([asked, beside, ...guesses.slice(0, GUESS.most)])]
    .filter((tool): tool is Tool => tool?.effect === "read" && mayRead(tool))
    .map((tool) => (request.kind === "errand" && tool === asked ? request : { tool, text }));
}
