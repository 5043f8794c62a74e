import type { Talk } from "../../runtime/guide.js";
import { canonicalJson } from "../../runtime/json.js";
import type { Filled } from "../../runtime/tool.js";
import { clip } from "../../text/lines.js";
import { escapeMarkdown } from "../../text/markdown.js";
import { pointsBack } from "./cues.js";
import { guideOf, toolNamed } from "./domain.js";
import { fill } from "./fill.js";
import { lastQuestion, transcriptOf } from "./hand-off.js";
import { refusalNear } from "./lookup.js";
import { type Match, plausibleTools } from "./matcher.js";
import { unconfirmedCalls } from "./replies.js";
import type { Errand, Request, Scene } from "./scene.js";
import type { Call, Plan } from "./thread.js";
import { understand } from "./understand.js";
import { abilitiesOf, choicesAmong } from "./wording.js";

const MAX_CHOICES = 3;
/** "Can you help me?" beside a real question needs no answer of its own. */
const ASIDE_WORDS = 5;

/** The calls that the latest message needs, and what to say besides their results. */
export async function planFor(scene: Scene): Promise<Plan> {
  const again = unconfirmedCalls(scene).map(({ name, args }) => ({ name, args }));
  if (again.length > 0) return { calls: again, remarks: [] };
  const requests = weighty(await understand(scene));
  const parts = await Promise.all(
    requests.map((request) => planRequest(scene, request, requests.length === 1)),
  );
  return {
    calls: distinct(parts.flatMap(({ calls = [] }) => calls)),
    remarks: [...new Set(parts.flatMap(({ remarks = [] }) => remarks))],
    awaiting: parts.findLast(({ awaiting }) => awaiting)?.awaiting,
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

export function distinct(calls: readonly Call[]): Call[] {
  return [...new Map(calls.map((call) => [canonicalJson(call), call])).values()];
}

async function planRequest(scene: Scene, request: Request, alone: boolean): Promise<Partial<Plan>> {
  switch (request.kind) {
    case "errand":
      return planErrand(scene, request);
    case "talk":
      return { remarks: chat(scene, request.talk) };
    case "withdrawn":
      return { remarks: ["All right, I have left everything as it is."] };
    case "unclear":
      return planUnclear(scene, request.text, request.match, alone);
  }
}

async function planErrand(scene: Scene, errand: Errand): Promise<Partial<Plan>> {
  const { domain, user } = scene;
  const { tool, text } = errand;
  const refusal = await guideOf(domain, tool)?.refuse?.(text, user);
  if (refusal) return { remarks: [refusal] };
  const filled = await (tool.name === domain.handOff.tool ? fillHandOff : fill)(scene, errand);
  if ("args" in filled) return { calls: [{ name: tool.name, args: filled.args }] };
  return { remarks: [filled.ask], awaiting: { tools: [tool.name], text, question: filled.ask } };
}

async function fillHandOff(scene: Scene, { tool, text }: Errand): Promise<Filled> {
  let filled = await fill(scene, { tool, text });
  const { plan, outcomes = [] } = scene.thread.past.at(-1) ?? {};
  const unsettled =
    plan?.awaiting?.tools.includes(tool.name) ||
    outcomes.some(({ name }) => name === scene.domain.lookup.tool);
  const subject = "ask" in filled && (unsettled || pointsBack(text)) && lastQuestion(scene);
  if (subject && !text.includes(subject))
    filled = await fill(scene, { tool, text: `${text}\n${subject}` });
  if ("ask" in filled) return filled;
  const field = scene.domain.handOff.transcript;
  const transcript = [...transcriptOf(scene), filled.args[field]].filter(Boolean).join("\n");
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
  const { domain, tools } = scene;
  const refusal = await refusalNear(scene, text, match);
  if (refusal) return { remarks: [refusal] };
  if (!alone) {
    const substantial = text.split(" ").length > ASIDE_WORDS;
    return substantial
      ? { remarks: [`I found no answer to "${escapeMarkdown(clip(text, 120))}"`] }
      : {};
  }

  const handOff = toolNamed(tools, domain.handOff.tool);
  const likely = plausibleTools(match)
    .filter((tool) => tool !== handOff)
    .slice(0, MAX_CHOICES);
  const choices = [...likely, ...(handOff ? [handOff] : [])];
  const remarks =
    likely.length > 0
      ? [choicesAmong(domain, choices)]
      : [domain.outOfScope, ...(handOff ? [domain.handOff.question] : [])];
  return { remarks, awaiting: { tools: choices.map(({ name }) => name), text } };
}
