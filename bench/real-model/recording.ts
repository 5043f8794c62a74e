import type { Callbacks } from "@langchain/core/callbacks/manager";
import type { ChatGeneration, LLMResult } from "@langchain/core/outputs";
import type { Turn } from "../../src/agent/turn.js";
import type { Core } from "../../src/app/core.js";
import type { Agent } from "../../src/evals/trial.js";
import { callsOf } from "../../src/models/messages.js";

interface Recording {
  /** What each `ask` and `resume` returned. */
  turns: Turn[];
  /** What the model wrote on the way to `turns[turn]`, whether or not it was shown. */
  replies: { turn: number; text: string; calls: ReturnType<typeof callsOf> }[];
}

type Open = (core: Core, options: { callbacks: Callbacks }) => Promise<Agent>;

/** A subject that keeps what a reader needs to judge its answers without hrdesk's own check. */
export function recorded(open: Open): {
  subject: (core: Core) => Promise<Agent>;
  recording: Recording;
} {
  const recording: Recording = { turns: [], replies: [] };
  const { turns, replies } = recording;

  function handleLLMEnd({ generations }: LLMResult): void {
    for (const { text, message } of generations.flat() as ChatGeneration[])
      replies.push({ turn: turns.length, text, calls: callsOf(message) });
  }

  function keep(turn: Turn): Turn {
    turns.push(turn);
    return turn;
  }

  async function subject(core: Core): Promise<Agent> {
    const agent = await open(core, { callbacks: [{ handleLLMEnd }] });
    return {
      ask: (message, options) => agent.ask(message, options).then(keep),
      resume: (options) => agent.resume(options).then(keep),
    };
  }

  return { subject, recording };
}
