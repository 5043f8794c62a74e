import type { BaseMessage } from "@langchain/core/messages";
import type { Audience } from "../offline/index.js";
import type { Tool } from "../pipeline/tool.js";
import type { PlannedCall, TurnState } from "./state.js";

/** Where a turn stands. Speaking updates `turn`. */
export interface Scene {
  audience: Audience;
  /** Every tool, whoever may call it. */
  catalogue: readonly Tool[];
  messages: readonly BaseMessage[];
  plan: readonly PlannedCall[];
  turn: TurnState;
  /** The call that a sub-agent is working on. Its words are not shown. */
  delegation: PlannedCall | undefined;
}
