import { z } from "zod";
import { MAX_MESSAGE_CHARACTERS } from "../agent/conversations.js";
import { type Decision, decisionSchema } from "../agent/interrupts.js";
import type { Fields } from "../common/json.js";
import { checked, Refusal } from "./refusals.js";

const answer = z.strictObject({ decisions: z.array(decisionSchema).min(1) });
const resume: z.ZodType<Answer[]> = z.union([
  answer.transform((given) => [given]),
  z
    .record(z.string().regex(/^[0-9a-f]{32}$/), answer)
    .transform((byId) =>
      Object.entries(byId).map(([interruptId, given]) => ({ interruptId, ...given })),
    )
    .refine((answers) => answers.length > 0),
]);

/** The decisions on one interrupt or, with no id, on all that is pending. */
export interface Answer {
  interruptId?: string;
  decisions: Decision[];
}

export type Asked = ({ message: string } | { resume: Answer[] }) & {
  context: { as?: string | undefined; requestId?: string | undefined };
};

const user = z.enum(["human", "user"]);
const textBlocks = z
  .array(z.object({ type: z.literal("text"), text: z.string() }))
  .transform((blocks) => blocks.map(({ text }) => text).join("\n"));

// Only the text is kept. A message's id could name an earlier one, which it would then replace.
const message = z.union([
  z.string(),
  z.tuple([user, z.string()]).transform(([, text]) => text),
  z
    .object({
      type: user.optional(),
      role: user.optional(),
      content: z.union([z.string(), textBlocks]),
    })
    .refine(({ type, role }) => type ?? role)
    .transform(({ content }) => content),
]);

const input = z.strictObject({
  messages: z.union([z.tuple([message]).transform(([only]) => only), message]),
});

const text = z
  .string()
  .regex(/\S/, "The message is empty.")
  .max(MAX_MESSAGE_CHARACTERS, `A message may be ${MAX_MESSAGE_CHARACTERS} characters long.`)
  .refine((given) => !given.includes("\0"), "The message holds a NUL character.");

const id = z.string().regex(/^\P{Cc}{1,200}$/u, "An id must be 1 to 200 printable characters.");
const options = z.object({
  context: z.object({ as: id.optional(), requestId: id.optional() }).nullish(),
  command: z.record(z.string(), z.unknown()).nullish(),
  config: z.object({ configurable: z.record(z.string(), z.unknown()).nullish() }).nullish(),
});

const CALLS_OUT = /^(webhook|feedback_keys|langsmith_)/;
const STEERS = /^(checkpoint($|_(id|ns|map))|interrupt_|after_seconds|__pregel|(goto|update)$)/;

/**
 * The one rule of both servers: a run is one user message, or the answer to a confirmation. All
 * else that LangGraph's API takes would let a client write history, skip a step or call out.
 */
export function checkRun(request: Fields): Asked {
  const { context, command, config } = checked(options, request);
  for (const fields of [request, command, config?.configurable]) {
    refuseAny(fields, CALLS_OUT);
    refuseAny(fields, STEERS);
  }
  if (command && !isSet(request.input)) {
    const answered = resume.safeParse(command.resume);
    if (answered.success) return { resume: answered.data, context: context ?? {} };
    throw new Refusal(403, 'Resume with { decisions: [{ type: "approve" or "reject" }] }.');
  }
  const asked = input.safeParse(request.input);
  if (asked.success && !command) {
    return { message: checked(text, asked.data.messages), context: context ?? {} };
  }
  throw new Refusal(
    403,
    "A run takes one user message of text, or the answer to its confirmation.",
  );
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
