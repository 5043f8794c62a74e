import { clip, escapeMarkdown } from "../common/text.js";
import type { Filled } from "../pipeline/tool.js";
import { pointsBack } from "./cues.js";
import { confidentialRoute, guideOf, isProse, type Talk, toolNamed } from "./domain.js";
import { fill } from "./fill.js";
import {
  commandsHandOff,
  FOR_A_PERSON,
  lastQuestion,
  offerRoutes,
  transcriptOf,
} from "./hand-off.js";
import { type Match, plausibleTools } from "./matcher.js";
import { unconfirmedCalls } from "./replies.js";
import { refusalNear } from "./requests.js";
import { distinct, type Errand, type Plan, type Request, type Scene } from "./thread.js";
import { understand } from "./understand.js";
import { abilitiesOf } from "./wording.js";

const MAX_GUESSES = 2;
/** As "vertraulich" and "sí, por favor" are. */
const BRIEF_REPLY = /^(\p{sc=Latin}+|\p{sc=Latin}{2,3},( \S+){1,2})[.!?]*$/u;
const SENTENCE_WORDS = 4;
const CHOOSE = "Please choose who should read it. I can:";
/** "Can you help me?" beside a real question needs no answer of its own. */
const ASIDE_WORDS = 5;

/** The calls that the latest message needs, and what to say besides their results. */
export async function planFor(scene: Scene): Promise<Plan> {
  const again = unconfirmedCalls(scene).map(({ name, args }) => ({ name, args }));
  if (again.length > 0)
    return { calls: again, remarks: [], draft: scene.thread.past.at(-1)?.plan?.draft };
  const requests = weighty(await understand(scene));
  const parts = await Promise.all(
    requests.map((request) => planRequest(scene, request, requests.length === 1)),
  );
  return {
    calls: distinct(parts.flatMap(({ calls = [] }) => calls)),
    remarks: [...new Set(parts.flatMap(({ remarks = [] }) => remarks))],
    awaiting: parts.findLast(({ awaiting }) => awaiting)?.awaiting,
    draft: parts.findLast(({ draft }) => draft)?.draft,
    unclear: parts.some(({ unclear }) => unclear),
  };
}

/** Less the pleasantries, and less the writes that were taken back: "Book Monday. No, don't." */
function weighty(requests: readonly Request[]): Request[] {
  const withdrawn = requests.findLastIndex(({ kind }) => kind === "withdrawn");
  const kept = requests.filter((request, at) => {
    if (request.kind === "talk") return !request.talk.pleasantry;
    return request.kind === "errand"
      ? at > withdrawn || request.tool.effect === "read"
      : request.kind === "unclear" && withdrawn < 0;
  });
  return kept.length > 0 ? kept : requests.slice(withdrawn).slice(0, 1);
}

async function planRequest(scene: Scene, request: Request, alone: boolean): Promise<Partial<Plan>> {
  switch (request.kind) {
    case "errand":
      return planErrand(scene, request);
    case "talk":
      return { remarks: chat(scene, request.talk) };
    case "withdrawn":
      return { remarks: ["All right, I have left everything as it is."] };
    case "undecided":
      return offerRoutes(scene, request.text, CHOOSE);
    case "unclear":
      return planUnclear(scene, request.text, request.match, alone);
  }
}

async function planErrand(scene: Scene, errand: Errand): Promise<Partial<Plan>> {
  const { domain, user } = scene;
  const { tool, text } = errand;
  const refusal = await guideOf(domain, tool)?.refuse?.(text, user);
  if (refusal) return { remarks: [refusal] };
  const handsOff = tool.name === domain.handOff?.tool;
  if (handsOff && (await needsRoute(scene, errand))) return offerRoutes(scene, text, CHOOSE);
  const filled = await (handsOff ? fillHandOff : fill)(scene, errand);
  const draft = tool === confidentialRoute(scene.tools) ? { tool: tool.name, text } : undefined;
  if ("args" in filled)
    return { calls: [filled.args].flat().map((args) => ({ name: tool.name, args })), draft };
  return { remarks: [filled.ask], awaiting: { tools: [tool.name], text, question: filled.ask } };
}

/** "HR" amid words that were not understood does not ask for all of HR to read them. */
async function needsRoute(scene: Scene, errand: Errand): Promise<boolean> {
  if (errand.picked || commandsHandOff(scene, errand.tool, errand.text)) return false;
  const filled = await fill(scene, errand);
  const values = "args" in filled ? Object.values(filled.args).map(String) : [];
  const [words] = values.sort((a, b) => b.length - a.length);
  return words !== undefined && scene.match(words).strange;
}

/** "Ja" and "talk to a person" tell a person nothing. */
async function saysNothing(scene: Scene, text: string): Promise<boolean> {
  const tool = toolNamed(scene.tools, scene.domain.handOff?.tool);
  return BRIEF_REPLY.test(text) || Boolean(tool && "ask" in (await fill(scene, { tool, text })));
}

async function fillHandOff(scene: Scene, { tool, text }: Errand): Promise<Filled> {
  let filled = await fill(scene, { tool, text });
  const { plan, outcomes = [] } = scene.thread.past.at(-1) ?? {};
  const unsettled =
    plan?.awaiting?.tools.includes(tool.name) ||
    outcomes.some(({ name }) => name === scene.domain.lookup?.tool);
  const subject = "ask" in filled && (unsettled || pointsBack(text)) && lastQuestion(scene);
  if (subject && !text.includes(subject))
    filled = await fill(scene, { tool, text: `${text}\n${subject}` });
  if ("ask" in filled) return filled;
  const field = scene.domain.handOff?.transcript ?? "";
  const transcript = [...transcriptOf(scene), [filled.args].flat()[0]?.[field]]
    .filter(Boolean)
    .join("\n");
  return { args: { ...filled.args, ...(transcript && { [field]: transcript }) } };
}

function chat(scene: Scene, talk: Talk): string[] {
  return [talk.reply(scene.user), ...(talk.listsAbilities ? [abilitiesOf(scene)] : [])];
}

async function planUnclear(
  scene: Scene,
  text: string,
  match: Match,
  alone: boolean,
): Promise<Partial<Plan>> {
  const refusal = await refusalNear(scene, text, match);
  if (refusal) return { remarks: [refusal] };
  if (!alone) {
    const substantial = text.split(" ").length > ASIDE_WORDS;
    return substantial
      ? { remarks: [`I found no answer to "${escapeMarkdown(clip(text, 120))}"`] }
      : {};
  }

  const { plan, answer } = scene.thread.past.at(-1) ?? {};
  // "Who will see it?" must not cost a reporter the account that waits to be confirmed.
  const route = confidentialRoute(scene.tools);
  if (route && plan?.draft && answer === undefined && pointsBack(text))
    return planErrand(scene, { tool: route, text: plan.draft.text });
  if (await saysNothing(scene, text)) {
    // A reply to the choices must not take the place of the words that they were for.
    if (plan?.unclear && plan.awaiting) return offerRoutes(scene, plan.awaiting.text, CHOOSE);
    if (text.split(" ").length >= SENTENCE_WORDS) return offerRoutes(scene, "", CHOOSE);
  }

  const likely = plausibleTools(match).filter((tool) => !isProse(scene.domain, tool));
  return likely.length > 0
    ? offerRoutes(scene, text, "I am not sure what you need. I can:", likely.slice(0, MAX_GUESSES))
    : offerRoutes(scene, text, `${scene.domain.outOfScope} ${FOR_A_PERSON}`);
}
