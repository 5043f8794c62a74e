import { canonicalJson } from "../common/json.js";
import { clip, escapeMarkdown } from "../common/text.js";
import { sentencesOf } from "./cues.js";
import { guideOf, isProse, type Talk, toolNamed } from "./domain.js";
import { callsFor, fill } from "./fill.js";
import { fillHandOff, offerPerson, offerRoutes } from "./hand-off.js";
import { objection, wantsProse } from "./limits.js";
import { agrees, type Match, plausibleTools } from "./matcher.js";
import {
  type Call,
  distinct,
  type Errand,
  type Exchange,
  type Plan,
  type Request,
  type Scene,
} from "./thread.js";
import { refusalNear, understand } from "./understand.js";
import { abilitiesOf, wordOutcome } from "./wording.js";

const MAX_GUESSES = 2;
/** Below this, a text that fits a variant is not sure enough to show the record that goes with it. */
const SHOWS_ALONGSIDE = 0.7;

const CHOOSE = "Please choose who should read it. I can:";
const SOMEONE_HERE = "If you would also like someone at work to know, I can:";
const UNREADABLE = "I can only read English. You can write again in English, or I can:";
const HOW_TO_CONFIRM =
  "Typing yes does not confirm it. To go ahead, approve the confirmation itself. You can also tell me what to change.";
const STILL_WAITING = "This is not done yet. It still waits for you to approve or decline it.";
const UNCHANGED = "I did not follow what to change, so this is as it was.";
const CANNOT_COMPOSE =
  "I cannot write that for you without a language model. I can look up a rule, a date or a figure to put in it.";
const NOTHING_WAITING = "Nothing is waiting for your answer just now. What would you like to do?";

/** The calls that the latest message needs, and what to say besides their results. */
export async function planFor(scene: Scene): Promise<Plan> {
  const { current, past } = scene.thread;
  const previous = past.at(-1);
  const unconfirmed = unconfirmedIn(previous);
  const again = (...remarks: string[]): Plan => ({
    calls: unconfirmed,
    remarks,
    draft: previous?.plan?.draft,
  });
  if (unconfirmed.length > 0 && agrees(current.text, await scene.match(current.text)))
    return again(HOW_TO_CONFIRM);
  const requests = await understand(scene);
  const [only] = requests;
  // Small talk leaves a confirmation, or a question of ours, where it was.
  if (only?.kind === "talk" && only.talk.pleasantry) {
    if (unconfirmed.length > 0) return again(STILL_WAITING);
    return { ...previous?.plan, calls: [], remarks: chat(scene, only.talk), dropped: false };
  }
  const parts = await Promise.all(
    requests.map((request) => planRequest(scene, request, requests.length === 1)),
  );
  return {
    calls: distinct(parts.flatMap(({ calls = [] }) => calls)),
    remarks: [...new Set(parts.flatMap(({ remarks = [] }) => remarks))],
    awaiting: parts.findLast(({ awaiting }) => awaiting)?.awaiting,
    draft: parts.findLast(({ draft }) => draft)?.draft,
    unclear: parts.some(({ unclear }) => unclear),
    dropped: parts.some(({ dropped }) => dropped),
  };
}

/** Any message cancels the confirmation that was waiting. */
function unconfirmedIn(previous: Exchange | undefined): Call[] {
  if (!previous || previous.answer !== undefined) return [];
  return previous.outcomes
    .filter(({ result }) => !result.ok && result.code === "declined")
    .map(({ name, args }) => ({ name, args }));
}

async function planRequest(scene: Scene, request: Request, alone: boolean): Promise<Partial<Plan>> {
  switch (request.kind) {
    case "errand":
      return planErrand(scene, request);
    case "talk":
      return request.talk.urgent
        ? offerRoutes(scene, "", `${request.talk.reply(scene.user)}\n\n${SOMEONE_HERE}`)
        : { remarks: chat(scene, request.talk) };
    case "withdrawn":
      return { remarks: ["All right, I have left everything as it is."], dropped: true };
    case "undecided":
      return offerRoutes(scene, request.text, CHOOSE);
    case "more":
      return inFull(scene) ?? planUnclear(scene, request.text, request.match, alone);
    case "unclear":
      return planUnclear(scene, request.text, request.match, alone);
  }
}

async function planErrand(scene: Scene, errand: Errand): Promise<Partial<Plan>> {
  const { domain, thread } = scene;
  const { tool, text, draft } = errand;
  const refusal = await objection("refuse", scene, errand);
  if (refusal) return { remarks: [refusal] };
  if (wantsProse(scene, errand)) return { remarks: [CANNOT_COMPOSE] };
  const limit = await objection("cannotAnswer", scene, errand);
  if (limit) return offerPerson(scene, text, limit);
  const filled = await (tool.name === domain.handOff?.tool ? fillHandOff : fill)(scene, errand);
  if ("choose" in filled) return offerRoutes(scene, filled.choose, CHOOSE);
  if ("ask" in filled) {
    const awaiting = { tools: [tool.name], text, question: filled.ask, draft };
    return { remarks: [filled.ask], awaiting };
  }
  const done = (draft && tool.effect === "write" && thread.past.at(-1)?.outcomes) || [];
  const isDone = ({ args }: Call): boolean =>
    done.some(
      (call) =>
        call.result.ok &&
        call.name === tool.name &&
        canonicalJson(call.args) === canonicalJson(args),
    );
  const remark = errand.unchanged ? UNCHANGED : await objection("caveat", scene, errand);
  return {
    calls: [
      ...(await alongside(scene, errand)),
      ...callsFor(tool, filled).filter((call) => !isDone(call)),
    ],
    remarks: remark ? [remark] : [],
    draft: { tool: tool.name, text },
  };
}

/** Someone whose pay looks wrong wants the slip as well as the ticket. */
async function alongside(scene: Scene, { tool: asked, text, match }: Errand): Promise<Call[]> {
  if (!match || !guideOf(scene.domain, asked)?.variants) return [];
  // In "My bonus is missing. Raise a ticket.", only the first sentence says what is wrong.
  const readings = [match, ...sentencesOf(text).map(scene.glance)].map(({ sure }) => sure);
  const telling = readings.find(
    (sure) => sure?.variant?.alongside && sure.score >= SHOWS_ALONGSIDE,
  );
  const tool = toolNamed(scene.tools, telling?.variant?.alongside);
  return tool ? callsFor(tool, await fill(scene, { tool, text })) : [];
}

/** The whole of the results that the last answer gave only in part. */
function inFull({ domain, tools, thread }: Scene): Partial<Plan> | undefined {
  const last = thread.past.findLast(({ outcomes }) => outcomes.length > 0);
  const remarks = (last?.outcomes ?? []).flatMap((outcome) => {
    const tool = toolNamed(tools, outcome.name);
    return tool && outcome.result.ok && guideOf(domain, tool)?.answer
      ? wordOutcome(tool, outcome)
      : [];
  });
  return remarks.length > 0 ? { remarks } : undefined;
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
  const { domain } = scene;
  const refusal = await refusalNear(scene, text, match);
  if (refusal) return { remarks: [refusal] };
  if (!alone) return { remarks: [`I found no answer to "${escapeMarkdown(clip(text, 120))}"`] };

  if (agrees(text, match)) return { remarks: [NOTHING_WAITING] };
  if (match.sure?.move === "other_language") return offerRoutes(scene, text, UNREADABLE);

  const likely = plausibleTools(match).filter(
    (tool) => !isProse(domain, tool) && tool.name !== domain.lookup?.tool,
  );
  if (likely.length > 0)
    return offerRoutes(
      scene,
      text,
      "I am not sure what you need. I can:",
      likely.slice(0, MAX_GUESSES),
    );
  return offerPerson(scene, text, domain.outOfScope);
}
