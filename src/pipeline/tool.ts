import { createHash } from "node:crypto";
import type { z } from "zod";
import type { Fields } from "../common/json.js";
import { misspelling } from "../common/errors.js";
import { type JsonSchema, type Schema, toSchema } from "./schema.js";

/** Who is asking. It comes from authentication and our own records, never from the model. */
export interface Caller {
  readonly id: string;
  readonly name: string;
  readonly roles: readonly string[];
  readonly timeZone: string;
  /** The date where the caller is, as YYYY-MM-DD. */
  readonly today: string;
  /** Short facts for the system prompt, such as country and remembered preferences. */
  readonly profile: Readonly<Record<string, string>>;
}

/** Something a running tool needs from the caller; `schema` describes the answer's fields. */
export interface Question {
  message: string;
  schema: JsonSchema;
}

export type Answer = { action: "accept"; content: Fields } | { action: "decline" };

export interface ToolContext {
  readonly user: Caller;
  readonly signal: AbortSignal;
  readonly requestId?: string | undefined;
  progress(message: string): void;
  /**
   * Pauses the turn, by throwing `Pause`, until the caller answers. The tool then runs again from
   * its start and this returns the answer. Where nobody can be asked, the answer is a decline.
   */
  ask(question: Question): Answer;
}

export interface Preview<Args = Fields> {
  /** Exactly what will happen, in the words that the caller confirms. */
  description: string;
  /** The arguments with anything relative resolved, so that what runs is what was shown. */
  args?: Args;
}

/** What a tool may read when it fills its arguments from plain text, with no language model. */
export interface Utterance {
  readonly text: string;
  readonly user: Caller;
  /** The thread's earlier successful calls, oldest first, for follow-ups such as "and in May?". */
  readonly earlier: readonly { name: string; args: Fields; result: Fields }[];
}

/** Arguments (a list means one call each), or the question to put when the text does not hold them. */
export type Filled = { args: Fields | Fields[] } | { ask: string };

/** How a tool is recognised in plain text, by the offline model and by prefetch. */
export interface Phrasing {
  examples?: readonly string[];
  fill?(utterance: Utterance): Filled | Promise<Filled>;
  /** Words that offer the tool on any turn that the router finds it fits, whatever the model does. */
  offer?(user: Caller): string;
}

export interface ToolPolicy<Args, Output> extends Phrasing {
  name: string;
  description: string;
  /** A write is confirmed by its caller and happens once. */
  effect: "read" | "write";
  /** The topic, for routing, delegation and statistics. An MCP tool's is its server. */
  group?: string;
  /** The caller needs one of these roles. Without it, anyone may call. */
  roles?: readonly string[];
  /** Default 10 s. */
  timeoutMs?: number;
  /** Per person. Default 120 reads or 30 writes a minute. */
  rateLimit?: { calls: number; perSeconds: number };
  /** Describes the result's fields to MCP clients. */
  output?: z.ZodType;
  /** While a read keeps failing, give the caller's last good value, marked with its age. */
  lastGood?: boolean;
  /** The arguments that the audit may show. Of all others it keeps only dates, choices and the like. */
  audited?: readonly string[];
  /**
   * `personal` results are prefetched only for a clear question. `confidential` calls are also hidden
   * from the audit, and code shows their results and errors, which no language model is sent.
   */
  sensitivity?: "personal" | "confidential";
  /** The fields of a confidential result, at any depth, that a language model needs to go on, such as ids. */
  disclosed?: readonly string[];
  /** The write touches only hrdesk's database, so it commits together with its ledger key. */
  transactional?: boolean;
  run(args: Args, context: ToolContext): Output | Promise<Output>;
  /** Checks a write and words it for confirmation. It changes nothing. */
  preview?(args: Args, context: ToolContext): Preview<Args> | Promise<Preview<Args> | undefined>;
  /** What makes two writes under one request id the same. Default: all arguments. */
  sameWhen?(args: Args): unknown;
  /** Runs in place of a repeated write, for example to keep its new wording. */
  onDuplicate?(args: Args, first: Output, context: ToolContext): Promise<void>;
  /** False once the first write has been undone, which frees its key. */
  stillStands?(first: Output, context: ToolContext): Promise<boolean>;
  /** Words a successful result as Markdown, wherever code speaks and no language model does. */
  render?(result: Output, args: Args): string;
  /** The gist of a result that `render` would make too long to take in at a glance. */
  summarise?(result: Output, args: Args): string;
}

export interface ToolDefinition<Args, Output, Name extends string = string> extends ToolPolicy<
  Args,
  Output
> {
  name: Name;
  input: z.ZodType<Args> | JsonSchema;
}

/** The one tool type: built-in tools, users' tools and MCP tools. */
export interface Tool<Name extends string = string, Output = unknown> extends ToolPolicy<
  Fields,
  unknown
> {
  name: Name;
  /** Never set. It carries the type of what `run` returns. */
  readonly outputType?: Output;
  readonly schema: Schema;
  /** Another name that finds this tool while no other has it: an MCP tool's own. */
  readonly alias?: string;
  /** It stands in for a name that no tool has. */
  readonly unknown?: true;
}

/** Each tool's output type, by its name. */
export type OutputsOf<Tools extends Tool> = {
  [Each in Tools as Each["name"]]: NonNullable<Each["outputType"]>;
};

export function defineTool<Args = Fields, Output = unknown, const Name extends string = string>(
  definition: ToolDefinition<Args, Output, Name>,
): Tool<Name, Output> {
  const { input, ...policy } = definition;
  const slip = misspelling(definition, [
    "roles",
    "sensitivity",
    "rateLimit",
    "timeoutMs",
    "preview",
  ]);
  if (slip) throw new TypeError(`Tool "${policy.name}": ${slip}`);
  if (!input)
    throw new TypeError(`Tool "${policy.name}" needs input: a zod schema or a JSON Schema.`);
  if (policy.effect !== "read" && policy.effect !== "write") {
    throw new TypeError(`Tool "${policy.name}" needs effect: "read" or "write".`);
  }
  // The pipeline validates arguments against `schema` before any of the policy's functions run.
  return {
    ...(policy as unknown as ToolPolicy<Fields, unknown>),
    name: policy.name,
    schema: toSchema(input),
  };
}

export function mayCall(user: Caller, tool: Tool): boolean {
  return tool.roles?.some((role) => user.roles.includes(role)) ?? true;
}

/** A result in its tool's own words, if it has any. */
export function rendered(
  tool: Tool | undefined,
  fields: Fields,
  args: Fields,
  by: "render" | "summarise" = "render",
): string | undefined {
  try {
    return tool?.[by]?.(fields, args) || undefined;
  } catch {
    // A cut result may lack what its renderer expects.
    return undefined;
  }
}

export type CallOptions = { user: Caller } & {
  [Key in Exclude<keyof ToolContext, "user">]?: ToolContext[Key] | undefined;
};

/** A context in which, unless said otherwise, nobody listens and nobody can be asked. */
export function toolContext({ user, requestId, signal, progress, ask }: CallOptions): ToolContext {
  return {
    user,
    requestId,
    signal: signal ?? new AbortController().signal,
    progress: progress ?? (() => {}),
    ask: ask ?? (() => ({ action: "decline" })),
  };
}

/** A name that every provider accepts. It is stable, and distinct for distinct names. */
export function legalToolName(name: string): string {
  if (/^[a-zA-Z_][\w-]{0,63}$/.test(name)) return name;
  const readable = name.replace(/[^\w-]+/g, "_").replace(/^(?![a-zA-Z_])/, "_");
  // The tool's own name ends a prefixed one, so a long name loses its middle.
  const short = readable.length > 55 ? readable.slice(0, 15) + readable.slice(-40) : readable;
  return `${short}_${createHash("sha256").update(name).digest("hex").slice(0, 8)}`;
}
