// Passing a conversation to a person: by which route, and with which of its words.
import { clip, oneLine } from "../common/text.js";
import type { Filled, Tool } from "../pipeline/tool.js";
import { concernIn, suspicionOf } from "./concern.js";
import { choiceIn, isNo, isYes, pointsBack, sentencesOf, wordCount } from "./cues.js";
import { confidentialRoute, toolNamed } from "./domain.js";
import { callsFor, fill } from "./fill.js";
import { type Candidate, chanceOf } from "./matcher.js";
import { type Errand, type Exchange, type Plan, type Scene, toolsOf } from "./thread.js";
import { abilitiesOf, titleOf } from "./wording.js";

const EXCHANGES_PASSED_ON = 3;
const PLAIN_WORDS = 8;
const FOR_A_PERSON = "If you would like a person to look at it, I can:";
/** Words are understood, and so may go where all can read them, when both of these hold. */
const UNDERSTOOD = { leastChance: 0.8, mostConcern: 0.02 };
const MAY_BE = { concern: 0.35, foreign: 0.3 };
const MOST_PARTS = 100;
const NAMES_TOPIC = /\b(about|regarding|because|re)\b(?! (this|that|it)\W*$)|[:.?!]\s+\S+ \S+ \S/i;

/** Words that were not understood may be a complaint, so their author picks who reads them. */
export function offerRoutes(
  scene: Scene,
  text: string,
  lead: string,
  guesses: readonly Tool[] = [],
): Partial<Plan> {
  const { domain, tools } = scene;
  const [open, confidential] = [toolNamed(tools, domain.handOff?.tool), confidentialRoute(tools)];
  const choices = [...guesses, open, confidential].filter((tool) => tool !== undefined);
  if (choices.length === 0)
    return { remarks: [`${domain.outOfScope} I know how to:`, abilitiesOf(scene)], unclear: true };
  const readers = new Map([
    [open, ", which anyone there can read"],
    [confidential, ", which only its handlers read"],
  ]);
  const list = choices.map(
    (tool, at) => `${at + 1}. ${titleOf(domain, tool)}${readers.get(tool) ?? ""}`,
  );
  return {
    remarks: [`${lead}\n\n${list.join("\n")}\n\nReply with a number, or put it another way.`],
    awaiting: { tools: choices.map(({ name }) => name), text },
    draft: confidential && { tool: confidential.name, text },
    unclear: true,
  };
}

/** "Raise a ticket" picks the open route. "Talk to a person" and "pass it on" fit either. */
export function namesRoute({ domain }: Scene, { tool, variant }: Candidate, text: string): boolean {
  if (tool?.name !== domain.handOff?.tool) return true;
  return !variant && Boolean(domain.handOff?.named.test(text));
}

/** Whether the router knows what every sentence is, and none may be a concern. */
async function isUnderstood({ match, tools }: Scene, text: string): Promise<boolean> {
  const sentences = sentencesOf(text);
  const [whole, ...parts] = await Promise.all(
    [text, ...(sentences.length > 1 ? sentences : [])].map(match),
  );
  const harmless = [whole!, ...parts].every(
    (read) =>
      read.sure?.move !== "other_language" &&
      chanceOf(read, confidentialRoute(tools)) <= UNDERSTOOD.mostConcern,
  );
  const known =
    chanceOf(whole!, "off_topic") + (whole!.candidates.find(({ tool }) => tool)?.score ?? 0);
  return harmless && known >= UNDERSTOOD.leastChance;
}

/** The place in the thread of its last confidential exchange, or -1. */
async function lastConcern(scene: Scene): Promise<number> {
  const { thread, tools } = scene;
  const concerns = await Promise.all(thread.past.map(({ text }) => concernIn(scene, text)));
  return thread.past.findLastIndex(
    (exchange, at) =>
      concerns[at] ??
      toolsOf(exchange).some((name) => toolNamed(tools, name)?.sensitivity === "confidential"),
  );
}

/** The exchanges since that one which were served. Nothing from or before it is passed on. */
async function shareable(scene: Scene): Promise<Exchange[]> {
  const last = await lastConcern(scene);
  const since = scene.thread.past
    .slice(last + 1)
    .filter(({ outcomes }) => last < 0 || outcomes.length > 0);
  return since.filter(({ text }) => !isYes(text) && !isNo(text) && choiceIn(text) === undefined);
}

/** What "raise a ticket about this" is about. */
async function lastQuestion(scene: Scene): Promise<string | undefined> {
  const last = scene.thread.past.at(-1);
  return last && (await shareable(scene)).includes(last) ? oneLine(last.text) : undefined;
}

/** What was asked and how it went. Results may be personal, and so may words that were not understood. */
async function transcriptOf(scene: Scene, isAboutLast: boolean): Promise<string[]> {
  // A question to the search, or one with a story, is often private, and may be no part of this.
  const isPlain = ({ text, outcomes }: Exchange): boolean =>
    wordCount(text) <= PLAIN_WORDS &&
    outcomes.every(
      ({ name }) =>
        name !== scene.domain.lookup?.tool && toolNamed(scene.tools, name)?.effect === "read",
    );
  const last = isAboutLast && scene.thread.past.at(-1);
  const served = (await shareable(scene))
    .filter(
      ({ plan, outcomes }) => outcomes.length > 0 && !plan?.unclear && !plan?.awaiting?.question,
    )
    .filter((exchange) => exchange === last || isPlain(exchange));
  const understood = await Promise.all(served.map(({ text }) => isUnderstood(scene, text)));
  return served
    .filter((_, at) => understood[at])
    .slice(-EXCHANGES_PASSED_ON)
    .map((exchange) => `Asked: "${clip(oneLine(exchange.text), 160)}" ${howItWent(exchange)}`);
}

function howItWent({ outcomes, plan }: Exchange): string {
  const failed = outcomes.find(({ result }) => !result.ok)?.result;
  if (failed) return `Told: "${clip(String(failed.error), 120)}"`;
  return plan?.awaiting ? "(not settled)" : "(answered)";
}

/** After a dead end: a ticket for words that were understood, and a choice of routes for others. */
export async function offerPerson(
  scene: Scene,
  text: string,
  lead?: string,
): Promise<Partial<Plan>> {
  const { handOff } = scene.domain;
  const opening = (offer: string): string => (lead ? `${lead} ${offer}` : offer);
  // What follows a concern is often more about it, in words that nothing would notice.
  const afterConcern = (await lastConcern(scene)) >= 0;
  if (
    !handOff ||
    !toolNamed(scene.tools, handOff.tool) ||
    afterConcern ||
    !(await isUnderstood(scene, text))
  )
    return offerRoutes(scene, text, opening(FOR_A_PERSON));
  return { remarks: [opening(handOff.question)], awaiting: { tools: [handOff.tool], text } };
}

/** The hand-off's arguments or, when it is not clear that all of HR may read them, the choice of routes. */
export async function fillHandOff(
  scene: Scene,
  errand: Errand,
): Promise<Filled | { choose: string }> {
  const { tool, match, picked } = errand;
  const { variant } = match?.sure ?? {};
  // "Get me a human" tells that human nothing.
  let text = variant?.eitherRoute && !NAMES_TOPIC.test(errand.text) ? "" : errand.text;
  let filled = await fill(scene, { tool, text });
  const { plan, outcomes = [] } = scene.thread.past.at(-1) ?? {};
  const unsettled =
    (plan?.awaiting?.text && plan.awaiting.tools.includes(tool.name)) ||
    outcomes.some(({ name }) => name === scene.domain.lookup?.tool);
  const subject =
    "ask" in filled && (unsettled || pointsBack(errand.text)) && (await lastQuestion(scene));
  if (subject && !text.includes(subject)) {
    text = `${text}\n${subject}`.trim();
    filled = await fill(scene, { tool, text });
  }
  const [call] = callsFor(tool, filled);
  if (!call) return variant?.eitherRoute ? { choose: "" } : filled;
  if (!picked && (await mayBePrivate(scene, text, match?.sure))) return { choose: text };

  const field = scene.domain.handOff?.transcript ?? "";
  const isAboutLast = Boolean(subject) || pointsBack(errand.text) || (!match && Boolean(unsettled));
  const transcript = [...(await transcriptOf(scene, isAboutLast)), call.args[field]]
    .filter(Boolean)
    .join("\n");
  return { args: { ...call.args, ...variant?.args, ...(transcript && { [field]: transcript }) } };
}

async function mayBePrivate(
  scene: Scene,
  text: string,
  sure: Candidate | undefined,
): Promise<boolean> {
  if ((await suspicionOf(scene, text)) >= MAY_BE.concern) return true;
  if (sure && namesRoute(scene, sure, text)) return false;
  const parts = text.split(/\n|(?<=[.?!:]) /, MOST_PARTS);
  return parts.some((part) => chanceOf(scene.glance(part), "other_language") >= MAY_BE.foreign);
}
