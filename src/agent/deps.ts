import { z } from "zod";
import { HelpdeskError } from "../common/errors.js";
import type { Log } from "../common/log.js";
import type { ModelSource } from "../models/providers.js";
import type { Offline } from "../offline/index.js";
import type { Catalogue } from "../pipeline/catalogue.js";
import type { Pipeline } from "../pipeline/pipeline.js";
import type { Caller, Tool } from "../pipeline/tool.js";
import type { ToolSelector } from "../search/selector.js";
import type { TurnRecord } from "./events.js";
import type { Run, State } from "./state.js";

/** What the graph is built from. */
export interface Deps {
  name: string;
  settings: AgentSettings;
  /** The words that complete "I can …", if some tool reaches a person when all else fails. */
  escalation: string | undefined;
  /** Whether a model's figures and claims are checked, and its answers given receipts. */
  checkAnswers: boolean;
  /** Undefined when the offline model answers everything. */
  model: ModelSource | undefined;
  offline: Offline;
  localTools: readonly Tool[];
  catalogue: Catalogue;
  selector: ToolSelector;

  pipeline: Pipeline;
  log: Log;
  /** Aborts when the agent is closed. */
  closed: AbortSignal;
  systemPrompt(user: Caller): string;
  /** Who a run is for. Never taken from graph state. */
  identify(run: Run): Promise<Caller>;
  onTurn(record: TurnRecord): void;
}

/** What was settled before a run began. */
export interface Known {
  user: Caller;
  requestId?: string | undefined;
  signal?: AbortSignal;
  /** The calls whose own interrupts the user declined. */
  declined?: readonly string[];
  /** Set when the run is a node of another graph, with the state of a turn that it left unfinished. */
  nested?: { abandoned: State | undefined };
}

/** A run's context that no client can forge, since a client sends only JSON. */
export class KnownContext {
  constructor(
    readonly known: Known,
    readonly as = known.user.id,
    readonly requestId = known.requestId,
  ) {}
}

export function knownOf(run: Run): Known | undefined {
  return run.context instanceof KnownContext ? run.context.known : undefined;
}

/**
 * Our own runs are stopped from inside their nodes. Given the signal, LangGraph would report the stop
 * before it had saved the thread, and that late checkpoint could bury the next message.
 */
export function signalOf(run: Run): AbortSignal | undefined {
  return knownOf(run)?.signal ?? run.signal;
}

/** The run's caller, who must be the one that began the thread. */
export async function ownerOf(
  deps: Deps,
  { owner }: { owner?: string | undefined },
  run: Run,
): Promise<Caller> {
  const user = knownOf(run)?.user ?? (await deps.identify(run));
  if (owner !== undefined) checkOwner(owner, user);
  return user;
}

export function checkOwner(owner: string, user: Caller): void {
  if (owner === user.id) return;
  throw new HelpdeskError(
    "forbidden",
    "This conversation belongs to someone else. Start a new one.",
  );
}

/** The `agent` section of hrdesk.json. Every command reads it, so this file loads no LangChain. */
export const agentSettings = z
  .strictObject({
    /** Run every call alone, reads too. */
    sequential: z.boolean().default(false),
    /** Run the reads that a question clearly needs before the first model call. */
    prefetch: z.boolean().default(true),
    /** How long a provider may send nothing at all. Reasoning models and cold loads are silent for long. */
    modelTimeoutMs: z.int().positive().default(90_000),
    /** The most history that one request carries. Older turns are summarised. */
    historyTokens: z.int().positive().default(12_000),
    /** The most model calls in one turn. */
    maxSteps: z.int().positive().default(12),
  })
  .prefault({});

export type AgentSettings = z.output<typeof agentSettings>;
