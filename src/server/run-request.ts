import { z } from "zod";
import { checkId, checkMessage, ID } from "../agent/conversations.js";
import { isByInterruptId, resumeSchema } from "../agent/interrupts.js";
import { type Fields, isRecord } from "../common/json.js";
import { checked, Refusal } from "./refusals.js";

export type Asked = ({ message: string; messageId?: string | undefined } | { resume: unknown }) & {
  context: { as?: string | undefined; requestId?: string | undefined };
};

const id = z.string().transform(checkId);
const user = z.enum(["human", "user"]);
const textBlocks = z
  .array(z.object({ type: z.literal("text"), text: z.string() }))
  .transform((blocks) => blocks.map(({ text }) => text).join("\n"));

const message = z.union([
  z.string().transform((message) => ({ message })),
  z.tuple([user, z.string()]).transform(([, message]) => ({ message })),
  z
    .object({
      id: z.string().regex(ID).optional().catch(undefined),
      type: user.optional(),
      role: user.optional(),
      content: z.union([z.string(), textBlocks]),
    })
    .refine(({ type, role }) => type ?? role)
    .transform(({ id, content }) => ({ message: content, messageId: id })),
]);

const input = z.strictObject({
  messages: z.union([z.tuple([message]).transform(([only]) => only), message]),
});

const options = z.object({
  context: z.object({ as: id.optional(), requestId: id.optional() }).nullish(),
  command: z.record(z.string(), z.unknown()).nullish(),
  config: z.object({ configurable: z.record(z.string(), z.unknown()).nullish() }).nullish(),
});

const CALLS_OUT = /^(webhook|feedback_keys|langsmith_)/;
const STEERS = /^(checkpoint($|_(id|ns|map))|interrupt_|after_seconds|__pregel|(goto|update)$)/;

/**
 * The one rule of both servers: a run is one user message, or the answer to an interrupt. All else
 * that LangGraph's API takes would let a client write history, skip a step or call out.
 */
export function checkRun(request: Fields): Asked {
  const { context, command, config } = checked(options, request);
  for (const fields of [request, command, config?.configurable]) {
    refuseAny(fields, CALLS_OUT);
    refuseAny(fields, STEERS);
  }
  if (command && "resume" in command && !isSet(request.input))
    return { resume: command.resume, context: context ?? {} };
  const question = command ? undefined : input.safeParse(request.input).data?.messages;
  if (!question)
    throw new Refusal(
      403,
      "A run takes one user message of text, or the answer to its confirmation.",
    );
  checkMessage(question.message);
  return { ...question, context: context ?? {} };
}

/** Refuses a resume value that no confirmation takes. A tool's own interrupt may take any. */
export function checkDecisions(resume: unknown): void {
  const answers = isByInterruptId(resume) ? Object.values(resume) : [resume];
  if (answers.every((answer) => resumeSchema.safeParse(answer).success)) return;
  throw new Refusal(
    403,
    'Resume with "approve", "reject" or { decisions: [{ type }] }. An edit needs editedAction: { name, args }.',
  );
}

/**
 * As a node of a parent graph, hrdesk is sent the parent's whole state, in which every message has an
 * id. Only its latest question counts: the thread holds the history, and a client's copy proves nothing.
 */
export function withoutParentState(request: unknown): unknown {
  const messages = isRecord(request) && isRecord(request.input) && request.input.messages;
  if (!Array.isArray(messages) || !messages.some(hasId)) return request;
  const question = messages.findLast((each) => !hasId(each) || isFromUser(each));
  if (!messages.every((each) => each === question || hasId(each))) return request;
  return { ...(request as Fields), input: { messages: [question] } };
}

function hasId(message: unknown): message is Fields {
  return isRecord(message) && Boolean(message.id);
}

function isFromUser({ role, type }: Fields): boolean {
  return user.options.some((name) => name === (role ?? type));
}

/** The little of the rule that holds even for Studio on the demo company. */
export function refuseWebhook({ webhook }: Fields): void {
  refuseAny({ webhook }, CALLS_OUT);
}

function refuseAny(fields: Fields | null | undefined, names: RegExp): void {
  const found = Object.entries(fields ?? {}).find(
    ([name, value]) => names.test(name) && isSet(value),
  );
  if (found) throw new Refusal(403, `A run cannot set "${found[0]}".`);
}

/** Clients spell "none" as null, an empty list or an empty object, too. */
function isSet(value: unknown): boolean {
  return typeof value === "object" ? Object.keys(value ?? {}).length > 0 : Boolean(value);
}
