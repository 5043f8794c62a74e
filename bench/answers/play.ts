import type { Shown } from "../../src/agent/check/sources.js";
import { withhold } from "../../src/agent/confidential.js";
import { loadConfig } from "../../src/app/config.js";
import { openHelpdesk } from "../../src/app/helpdesk.js";
import { openToolbox } from "../../src/app/toolbox.js";
import { withFreshCompany } from "../../src/evals/company.js";
import { type Scripted, startProvider } from "../../test/support/provider.js";

export interface Case {
  language: string;
  as: string;
  setup?: { as: string; tool: string; args: object }[];
  turns: {
    user: string;
    calls?: { name: string; args: object }[];
    confirm?: "reject";
    answer: string;
  }[];
}

/** A case's last answer, with all that the model had been shown when it gave it. */
export interface Played {
  language: string;
  answer: string;
  shown: Shown;
  stopped: boolean;
  wrote: boolean;
}

/** Through the helpdesk and the real ChatOpenAI. With no prefetch, only the case's own calls are sources. */
export async function play({ language, as, setup = [], turns }: Case): Promise<Played> {
  let replies: Scripted[] = [];
  const provider = await startProvider(() => (replies.length > 1 ? replies.shift()! : replies[0]));
  const env = { ...provider.env, HRDESK_ENCODER: "off", HRDESK_LOG: "error" };
  const config = loadConfig({ env, settings: { agent: { prefetch: false } } });
  return withFreshCompany(config, async (core) => {
    const desk = await openHelpdesk(core);
    for (const call of setup) await desk.callTool(call.tool, call.args, { as: call.as });
    const thread = { as, threadId: "case" };
    let turn;
    for (const { user, calls = [], confirm = "approve", answer } of turns) {
      replies = [...calls.map((call) => ({ calls: [call] })), { text: answer }];
      turn = await desk.ask(user, thread);
      while (turn.pending.length > 0) {
        const decisions = Object.fromEntries(turn.pending.map(({ id }) => [id, confirm]));
        turn = await desk.resume({ ...thread, decisions });
      }
    }
    const { values } = await desk.graph.getState({ configurable: { thread_id: "case" } });
    const tools = await openToolbox(core).catalogue.all();
    const shown = {
      system: provider.requests[0].messages[0].content,
      thread: withhold(values.messages.slice(0, -1), tools),
      tools,
      today: "2026-10-01",
    };
    const writes = tools.filter(({ effect }) => effect === "write").map(({ name }) => name);
    const wrote = turn!.calls.some(({ name, result }) => result.ok && writes.includes(name));
    return { language, answer: turns.at(-1)!.answer, shown, stopped: turn!.stopped > 0, wrote };
  }).finally(provider.close);
}
