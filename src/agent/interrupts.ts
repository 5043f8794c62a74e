import { type Interrupt, interrupt, type StateSnapshot } from "@langchain/langgraph";
import { z } from "zod";
import { HelpdeskError } from "../common/errors.js";
import { type Fields, isRecord } from "../common/json.js";
import { type JsonSchema, toSchema, wordProblems } from "../pipeline/schema.js";
import { findExcess } from "../pipeline/steps/admit.js";

/** A write that waits for confirmation or, with `schema`, a tool that waits for an answer. */
export interface Pending {
  id: string;
  name: string;
  args: Fields;
  description: string;
  schema?: JsonSchema;
  /** What the tool gave to LangGraph's `interrupt()`, if that is how it asked. */
  value?: unknown;
}

/** Our own interrupt, in the shape that LangChain's chat UIs know. */
export interface Interruption {
  actionRequests: Pending[];
  reviewConfigs: { actionName: string; allowedDecisions: Decision["type"][] }[];
}

/** One that a tool raised itself. Its value and its answer are the tool's own business. */
type ToolInterrupt = Interrupt & { call: Pick<Pending, "id" | "name" | "args"> };

export function isToolInterrupt(raised: Interrupt): raised is ToolInterrupt {
  return "call" in raised;
}

/** The checkpointer gives the key "lc" a meaning of its own. */
function isStorable(value: unknown): boolean {
  return !findExcess(value) && !JSON.stringify(value)?.includes('"lc":');
}

const UNSTORABLE = 'The answer is too large, or holds a NUL character or the key "lc".';
const NOT_EDITABLE = "A question cannot be edited.";

const field = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]);

export const decisionSchema = z.preprocess(
  // LangChain's chat UIs spell it as Python does.
  (given) => (isRecord(given) ? { editedAction: given.edited_action, ...given } : given),
  z
    .object({
      type: z.enum(["approve", "reject", "edit"]),
      /** The answer, when the pending call has a `schema`. */
      content: z.record(z.string(), field).optional(),
      editedAction: z.object({ name: z.string().optional(), args: z.looseObject({}) }).optional(),
    })
    .refine(
      ({ type, editedAction }) => type !== "edit" || editedAction,
      "An edit needs editedAction.",
    )
    .refine(isStorable, UNSTORABLE),
);

export type Decision = z.output<typeof decisionSchema>;

/** By the pending call's id. Any left out is declined. */
export type Decisions = Readonly<Record<string, Decision | { type: "answer"; answer: unknown }>>;

/** The answer to one of our own interrupts. A sole decision may come bare. */
export const resumeSchema = z.preprocess(
  (given) => {
    if (typeof given === "string") return { decisions: [{ type: given }] };
    return isRecord(given) && "type" in given ? { decisions: [given] } : given;
  },
  z.strictObject({ decisions: z.array(decisionSchema).min(1) }),
);

function allowedFor({ schema }: Pending): Decision["type"][] {
  return schema ? ["approve", "reject"] : ["approve", "edit", "reject"];
}

/** `resumeSchema`, held to what is pending. */
function resumeOf(pending: readonly Pending[]): typeof resumeSchema {
  return resumeSchema.superRefine(({ decisions }, check) => {
    if (decisions.length !== pending.length)
      return check.addIssue(`Give one decision for each pending call: expected ${pending.length}.`);
    for (const [at, call] of pending.entries()) {
      const { type, editedAction: { name = call.name } = {} } = decisions[at]!;
      if (!allowedFor(call).includes(type)) check.addIssue(NOT_EDITABLE);
      else if (name !== call.name)
        check.addIssue(`An edit may change only the arguments of ${call.name}.`);
    }
  });
}

export function refuse(message: string): never {
  throw new HelpdeskError("invalid_input", message);
}

/** Gives a schema's complaint about an answer as a refusal, and any other error as it is. */
export function asRefusal(error: unknown): unknown {
  if (!(error instanceof z.core.$ZodError)) return error;
  const message = `The answer does not fit, and the call still waits.\n${z.prettifyError(error)}`;
  return new HelpdeskError("invalid_input", message);
}

function checked<Output>(parse: () => Output): Output {
  try {
    return parse();
  } catch (error) {
    throw asRefusal(error);
  }
}

/** Pauses the run until each call has a decision. LangGraph keeps an answer only if the schema takes it. */
export function decide(actionRequests: Pending[]): Decision[] {
  const reviewConfigs = actionRequests.map((call) => ({
    actionName: call.name,
    allowedDecisions: allowedFor(call),
  }));
  const interruption: Interruption = { actionRequests, reviewConfigs };
  const responseSchema = resumeOf(actionRequests);
  return checked((): z.output<typeof resumeSchema> => interrupt(interruption, { responseSchema }))
    .decisions;
}

export function interruptsOf({ tasks }: StateSnapshot): Interrupt[] {
  return tasks.flatMap((task) => task.interrupts);
}

export function pendingIn(interrupts: readonly Interrupt[]): Pending[] {
  return interrupts.flatMap((raised) => {
    if (!isToolInterrupt(raised)) return (raised.value as Interruption).actionRequests;
    const { id = "", value, call, response_schema: schema = {} } = raised;
    const description = typeof value === "string" ? value : JSON.stringify(value ?? null);
    return { ...call, id, description, schema, value };
  });
}

export function isByInterruptId(resume: unknown): resume is Fields {
  const keys = isRecord(resume) ? Object.keys(resume) : [];
  return keys.length > 0 && keys.every((key) => /^[0-9a-f]{32}$/.test(key));
}

/** Reads a client's resume value: one for all that is pending, or one for each interrupt's id. */
export function decisionsIn(resume: unknown, interrupts: readonly Interrupt[]): Decisions {
  if (isByInterruptId(resume)) {
    const named = (id: string): Interrupt[] => interrupts.filter((raised) => raised.id === id);
    const each = Object.entries(resume).map(([id, value]) => decisionsIn(value, named(id)));
    return Object.assign({}, ...each) as Decisions;
  }
  const pending = pendingIn(interrupts);
  if (!pending[0]) refuse("Nothing is pending that this could answer.");
  if (interrupts.some(isToolInterrupt)) {
    if (interrupts.length > 1) refuse("Answer each interrupt by its id.");
    return { [pending[0].id]: { type: "answer", answer: resume } };
  }
  const { decisions } = checked(() => resumeOf(pending).parse(resume));
  return Object.fromEntries(pending.map(({ id }, at) => [id, decisions[at]!]));
}

/**
 * The resume value for these decisions, by interrupt, since a bare value would answer all alike.
 * No value is sure to mean "no" to a tool's own interrupt, so its call is listed as `declined`.
 */
export async function resumeWith(
  decisions: Decisions,
  interrupts: readonly Interrupt[],
): Promise<{ resume: Fields; declined: string[] }> {
  const ids = pendingIn(interrupts).map(({ id }) => id);
  if (ids.length === 0) refuse("Nothing is pending in this conversation.");
  const named = Object.keys(decisions);
  if (named.length === 0 || named.some((id) => !ids.includes(id)))
    refuse(`The decisions must name pending calls: ${ids.join(", ")}.`);
  const resume: Fields = {};
  const declined: string[] = [];
  for (const raised of interrupts) {
    const { id = "" } = raised;
    const given = decisions[id] ?? { type: "reject" };
    resume[id] = null;
    if (!isToolInterrupt(raised)) resume[id] = await answerOwn(pendingIn([raised]), decisions);
    else if (given.type === "edit") refuse(NOT_EDITABLE);
    else if (given.type === "reject") declined.push(raised.call.id);
    else {
      const answer = "answer" in given ? given.answer : true;
      if (!isStorable(answer)) refuse(UNSTORABLE);
      await checkAnswer(raised.response_schema, answer);
      resume[id] = answer;
    }
  }
  return { resume, declined };
}

async function answerOwn(pending: Pending[], decisions: Decisions): Promise<unknown> {
  const given = pending
    .map(({ id }) => decisions[id] ?? { type: "reject" })
    .map((one) => ("answer" in one ? { type: "approve", content: one.answer } : one));
  const answer = checked(() => resumeOf(pending).parse({ decisions: given }));
  for (const [at, { type, content = {} }] of answer.decisions.entries())
    if (type === "approve") await checkAnswer(pending[at]?.schema, content);
  return answer;
}

async function checkAnswer(schema: JsonSchema | undefined, answer: unknown): Promise<void> {
  const outcome = schema && (await toSchema(schema).validate(answer));
  if (!outcome || outcome.valid) return;
  refuse(`The answer does not fit: ${wordProblems(outcome.problems)}`);
}
