import { onTestFinished } from "vitest";
import {
  createHelpdesk,
  createToolAgent,
  type ToolAgent,
  type ToolAgentOptions,
} from "../../src/index.js";
import { freshEnv } from "./home.js";
import { type Body, resultsIn, type Script, type Scripted, startProvider } from "./provider.js";

export const KINDS = ["helpdesk", "agent"] as const;

/** Makes `reply`, and then says what its results were. */
export const reporting = (reply: Scripted) => (body: Body) =>
  body.messages.at(-1).role === "user" ? reply : { text: JSON.stringify(resultsIn(body)) };

/** `createHelpdesk` or `createToolAgent`, on the real ChatOpenAI and a scripted endpoint. */
export async function scriptedAgent(
  kind: (typeof KINDS)[number],
  script: Script,
  options: Partial<ToolAgentOptions> = {},
): Promise<ToolAgent> {
  const provider = await startProvider(script);
  onTestFinished(provider.close);
  const env = { ...(await freshEnv()), ...provider.env };
  const settings = { ...options.settings, agent: { prefetch: false } };
  const create = kind === "helpdesk" ? createHelpdesk : createToolAgent;
  const agent = await create({ model: provider.env.HRDESK_MODEL, ...options, env, settings });
  onTestFinished(agent.close);
  return agent;
}

export const saying = (content: string) => ({ messages: [{ role: "user", content }] });

export const on = (thread_id: string, as = "E1042") => ({
  context: { as },
  configurable: { thread_id },
});
