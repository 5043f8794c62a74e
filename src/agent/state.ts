import type { RunnableConfig } from "@langchain/core/runnables";
import {
  type AnnotationRoot,
  type LangGraphRunnableConfig,
  type LastValue,
  MessagesDeltaValue,
  StateSchema,
} from "@langchain/langgraph";
import { z } from "zod";
import type { Fields } from "../common/json.js";
import type { ToolResult } from "../pipeline/result.js";
import type { Confirmation } from "../pipeline/step.js";

export interface Usage {
  modelCalls: number;
  inputTokens: number;
  outputTokens: number;
}

/** A call that the model asked for. It is open until the thread holds its result. */
export type PlannedCall = {
  id: string;
  name: string;
  args: Fields;
  /** It was prefetched in case the model needs it. */
  guess?: true;
} & (
  | { kind: "read" }
  | { kind: "write"; description: string; approved: boolean }
  /** Handed to a sub-agent. */
  | { kind: "delegate" }
  /** Its result was known before it could run. */
  | { kind: "settled"; result: ToolResult }
);

export type PlannedWrite = Extract<PlannedCall, { kind: "write" }>;

/** From one user message to its answer. */
export interface TurnState {
  requestId: string;
  /** Epoch milliseconds. Waiting for a confirmation starts it afresh. */
  startedAt: number;
  usage: Usage;
  /** Why the offline model answers the rest of this turn. */
  offline: "chosen" | "fallback" | "untrue" | null;
  /** How many of the model's replies the check has stopped. */
  stopped?: number;
  /** What the user must be told with the answer, whatever the model says. */
  notices: string[];
  /** Tools to offer with the answer, unless they were called. */
  offers: string[];
  confidential: boolean;
}

export const AgentState = new StateSchema({
  messages: MessagesDeltaValue,
  owner: z.string().optional(),
  turn: z.custom<TurnState>().optional(),
  /** This turn's calls, in the order in which they run. */
  plan: z.custom<PlannedCall[]>().default(() => []),
});

export const AgentInput = new StateSchema({ messages: MessagesDeltaValue });

export const AgentContext = z.object({
  as: z.string().optional().describe("The user who is asking. Ignored behind sign-in."),
  requestId: z.string().optional().describe("Repeats of a write under one id happen once."),
});

/** The same for `StateGraph`, whose types would make every key of a zod context required. */
export const contextSchema = AgentContext as unknown as AnnotationRoot<{
  [Key in keyof typeof AgentContext.shape]?: LastValue<string | undefined>;
}>;

export type State = typeof AgentState.State;
export type Update = typeof AgentState.Update;
export type Run = LangGraphRunnableConfig<z.infer<typeof AgentContext>> &
  Pick<RunnableConfig, "configurable">;

export function newTurn(requestId: string, offline: boolean): TurnState {
  return {
    requestId,
    startedAt: Date.now(),
    usage: { modelCalls: 0, inputTokens: 0, outputTokens: 0 },
    offline: offline ? "chosen" : null,
    notices: [],
    offers: [],
    confidential: false,
  };
}

export function confirmationOf(
  { executionInfo }: Run,
  call: PlannedCall,
): Confirmation | undefined {
  const threadId = executionInfo?.threadId;
  return threadId && call.kind === "write" ? { threadId, callId: call.id } : undefined;
}
