// Reads a message that only makes sense after an earlier one.
import { canonicalJson } from "../common/json.js";
import { oneLine } from "../common/text.js";
import { concernIn } from "./concern.js";
import {
  choiceIn,
  echoes,
  isFragment,
  isNegated,
  isNo,
  isYes,
  isQuestion,
  opensRequest,
  pointsBack,
  pointsElsewhere,
} from "./cues.js";
import { guideOf, isProse, toolNamed } from "./domain.js";
import { asEdit } from "./edits.js";
import { fill } from "./fill.js";
import { changesSubject } from "./follow-ups.js";
import { namesRoute } from "./hand-off.js";
import { agrees, type Match } from "./matcher.js";
import { asAmendment } from "./reporting.js";
import {
  type Awaiting,
  type Call,
  type Exchange,
  linesOf,
  type Request,
  type Scene,
  toolsOf,
} from "./thread.js";
import { titleOf } from "./wording.js";

/** Anything may be the details that were asked for, except a request that is this sure. */
const PLAINLY_NEW = 0.75;
const ONLY_SMALL_TALK = 0.9;
/** As "vertraulich" and "sí, por favor" are. */
const BRIEF_REPLY = /^(\p{sc=Latin}+|\p{sc=Latin}{2,3},( \S+){1,2})[.!?]*$/u;
/** A draft or a question of ours outlasts this many other exchanges. */
const IN_BETWEEN = 2;

export async function asReply(scene: Scene): Promise<Request | undefined> {
  const { current, past } = scene.thread;
  const previous = past.at(-1);
  if (!previous) return undefined;
  const said = oneLine(current.text);
  const match = await scene.match(said);
  const text = agrees(said, match) && !previous.plan?.awaiting?.question ? "yes" : said;
  if (isNo(text)) return { kind: "withdrawn" };
  const amended = await asAmendment(scene, previous, text);
  if (amended) return amended;
  const awaiting = previous.plan?.awaiting;
  const offered = isYes(text) && !awaiting && (await concernIn(scene, previous.text))?.tool;
  if (offered && !previous.outcomes.some(({ name }) => name === offered.name))
    return { kind: "errand", tool: offered, text: oneLine(previous.text) };

  const answered = awaiting?.question
    ? await asDetails(scene, awaiting, text, match)
    : awaiting && (await asChoice(scene, awaiting, text, previous.plan?.unclear));
  if (answered) return answered;
  const guessed = awaiting && !awaiting.question && (await asGuessed(scene, awaiting, text, match));
  if (guessed) return guessed;
  if (match.sure?.move === "more") return { kind: "more", text, match };
  return asEditOfRecent(scene, text, match);
}

/** The first of the recent exchanges that the message changes, or completes. */
async function asEditOfRecent(
  scene: Scene,
  text: string,
  match: Match,
): Promise<Request | undefined> {
  const { past } = scene.thread;
  const recent = past
    .slice(past.findLastIndex(({ plan }) => plan?.dropped) + 1)
    .filter((exchange) => toolsOf(exchange).length > 0)
    .slice(-1 - IN_BETWEEN)
    .reverse()
    // A later call of a tool takes the place of an earlier one.
    .filter((exchange, at, all) => {
      const later = all.slice(0, at).flatMap(toolsOf);
      return !toolsOf(exchange).some((name) => later.includes(name));
    });
  const writes = ({ name }: Call): boolean => toolNamed(scene.tools, name)?.effect === "write";
  const isOpen = ({ outcomes, plan }: Exchange): boolean =>
    Boolean(plan?.awaiting?.question) || outcomes.some((call) => writes(call) && !call.result.ok);
  // A write that was done, or declined on its card, is over once something else has been asked.
  const isOver = ({ outcomes, answer }: Exchange): boolean =>
    outcomes.some(
      (call) =>
        writes(call) &&
        (call.result.ok || (call.result.code === "declined" && answer !== undefined)),
    );
  const within = recent.filter(
    (exchange, at) =>
      at === 0 || (!isOver(exchange) && (isOpen(exchange) || match.sure?.move === "follow_up")),
  );
  // Having had their answer, people go back to what they were doing, unless they ask again.
  const asksAgain = isQuestion(text) || /^and\b/i.test(text);
  for (const exchange of new Set([...(asksAgain ? [] : within.filter(isOpen)), ...within])) {
    const request =
      (await asEdit(scene, exchange, text, match)) ??
      (await asLateDetails(scene, exchange, text, match));
    if (request) return request;
  }
  return undefined;
}

/** "Which dates?" may be answered after a question in between. */
async function asLateDetails(
  scene: Scene,
  { plan }: Exchange,
  reply: string,
  match: Match,
): Promise<Request | undefined> {
  const awaiting = plan?.awaiting;
  if (!awaiting?.question || isYes(reply) || opensRequest(reply)) return undefined;
  const request = await asDetails(scene, awaiting, reply, match);
  if (request?.kind !== "errand" || isProse(scene.domain, request.tool)) return undefined;
  const filled = await fill(scene, request);
  return "args" in filled || filled.ask !== awaiting.question ? request : undefined;
}

/** Dates in reply to "I am not sure what you need" show that the first guess was right. */
async function asGuessed(
  scene: Scene,
  { tools, text, draft }: Awaiting,
  reply: string,
  match: Match,
): Promise<Request | undefined> {
  const tool = toolNamed(scene.tools, tools[0]);
  if (!tool || draft || !guideOf(scene.domain, tool)?.afterwards) return undefined;
  if (isNegated(reply) || changesSubject(scene, tool, reply, match)) return undefined;
  const request = { kind: "errand", tool, text: `${text}\n${reply}` } as const;
  const [before, after] = await Promise.all([fill(scene, { tool, text }), fill(scene, request)]);
  return "args" in after && canonicalJson(after) !== canonicalJson(before) ? request : undefined;
}

async function asChoice(
  scene: Scene,
  { tools, text, draft }: Awaiting,
  reply: string,
  unclear = false,
): Promise<Request | undefined> {
  const choices = tools.flatMap((name) => toolNamed(scene.tools, name) ?? []);
  const [first] = choices;
  if (isYes(reply)) {
    if (first && unclear && isProse(scene.domain, first)) return { kind: "undecided", text };
    return first && { kind: "errand", tool: first, text, draft };
  }
  const [echoed, another] = choices.filter((tool) => echoes(reply, titleOf(scene.domain, tool)));
  const tool = choices[choiceIn(reply) ?? -1] ?? (another ? undefined : echoed);
  if (tool) return { kind: "errand", tool, text, picked: true };
  // "Report it in confidence" picks a route too, as it brings no words of its own.
  if (pointsElsewhere(reply)) return undefined;
  const meant = (await scene.match(reply)).sure;
  if (!meant?.tool || !choices.includes(meant.tool) || !isProse(scene.domain, meant.tool)) {
    // A reply to the choices must not take the place of the words that they were for.
    const agrees = BRIEF_REPLY.test(reply) || (isFragment(reply) && pointsBack(reply));
    const isNew = meant?.talk ?? (meant?.tool && meant.score >= PLAINLY_NEW && !pointsBack(reply));
    return unclear && agrees && !isNew && meant?.move !== "withdraw"
      ? { kind: "undecided", text }
      : undefined;
  }
  if (meant.variant?.eitherRoute && unclear) return { kind: "undecided", text };
  if ("args" in (await fill(scene, { tool: meant.tool, text: reply }))) return undefined;
  if (unclear && !namesRoute(scene, meant, reply)) return { kind: "undecided", text };
  return { kind: "errand", tool: meant.tool, text: `${text}\n${reply}`, picked: true };
}

async function asDetails(
  scene: Scene,
  { tools, text, question, draft }: Awaiting,
  reply: string,
  match: Match,
): Promise<Request | undefined> {
  const { sure } = match;
  const tool = toolNamed(scene.tools, tools[0]);
  if (!tool) return undefined;
  // An edit that lacked a detail is still one edit.
  const request: Request = {
    kind: "errand",
    tool,
    text: `${text}${draft ? " " : "\n"}${reply}`,
    draft,
  };
  const other = sure && sure.tool !== tool && sure.move !== "follow_up" ? sure : undefined;
  // Only a tool's own filler can tell a yes from the value that it asked for.
  if (isYes(reply))
    return tool.fill && !isProse(scene.domain, tool) ? request : { ...request, text };
  if (isProse(scene.domain, tool)) {
    if (other?.talk?.pleasantry && other.score >= ONLY_SMALL_TALK && isFragment(reply))
      return undefined;
    if (other?.move === "withdraw" && isFragment(reply)) return { kind: "withdrawn" };
    const asksElse = other?.tool && other.score >= PLAINLY_NEW && opensRequest(reply);
    return asksElse && !pointsBack(reply) ? undefined : request;
  }
  if (isNegated(reply)) return { kind: "withdrawn" };
  if (changesSubject(scene, tool, reply, match)) return undefined;
  const filled = await fill(scene, request);
  if (!("ask" in filled) || filled.ask !== question) return request;
  // The reply did not answer the question, though it may answer the next one.
  const undoes = other?.tool && other.tool.name === guideOf(scene.domain, tool)?.afterwards?.undo;
  if (other?.move === "withdraw" || (undoes && pointsBack(reply))) return { kind: "withdrawn" };
  if (reply.endsWith("?")) return undefined;
  const elsewhere = other?.talk ?? other?.tool?.effect === "write";
  return (sure && !other) || (isFragment(reply) && !elsewhere) ? request : undefined;
}

/** "Book that day off" and "book two of those" take what they lack from the question before. */
export async function withContext(scene: Scene, request: Request): Promise<Request> {
  const previous = scene.thread.past.at(-1);
  if (request.kind !== "errand" || !request.match || !previous) return request;
  const { tool, text } = request;
  if (isProse(scene.domain, tool) || !(pointsBack(text) || /\bday (after|before)\b/i.test(text)))
    return request;
  if (!/\bof (those|them)\b/i.test(text) && "args" in (await fill(scene, request))) return request;
  // The last call's own values say where a run of follow-ups has got to.
  const values = Object.values(previous.outcomes.at(-1)?.args ?? {});
  const reached = [...new Set(values.filter((value) => typeof value === "string"))].join(" to ");
  for (const context of [reached, linesOf(previous)].filter(Boolean)) {
    const informed = { ...request, text: `${context}\n${text}` };
    if ("args" in (await fill(scene, informed))) return informed;
  }
  return request;
}
