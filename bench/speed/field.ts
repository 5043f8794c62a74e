import { fork } from "node:child_process";
import { once } from "node:events";
import { promptWriter } from "../../src/agent/prompt.js";
import { loadConfig } from "../../src/app/config.js";
import { openCore } from "../../src/app/core.js";
import { openToolbox } from "../../src/app/toolbox.js";
import { callerOf } from "../../src/hr/people/callers.js";
import { HR_PROMPT } from "../../src/hr/prompt.js";
import { portableSchema } from "../../src/models/portable-schema.js";
import { freshEnv } from "../../test/support/home.js";
import { AGENTS } from "./agents.js";

function start(file: string) {
  const child = fork(`bench/speed/${file}.ts`, { execArgv: ["--import", "tsx"] });
  child.on("exit", (code) => code && process.exit(code));
  const send = async (message: object) => (child.send(message), (await once(child, "message"))[0]);
  return { send, stop: () => child.disconnect() };
}

/** `needs` maps each question to the tool whose result answers it. */
export async function startModel(needs: Record<string, string>, firstTokenMs = 0, toolCallMs = 0) {
  const { send, stop } = start("model");
  return { url: (await send({ needs, firstTokenMs, toolCallMs })) as string, stop };
}

/** The prompt, tools and results that every peer is given: the same as hrdesk's. */
export async function equipment() {
  const core = await openCore(loadConfig({ env: await freshEnv() }));
  const toolbox = openToolbox(core);
  const user = await callerOf(core, "E1042");
  const { tools: offered } = await toolbox.selector.select(
    await toolbox.catalogue.toolsFor(user),
    [],
  );
  const tools = [];
  for (const { name, description, schema, effect } of offered) {
    const result = effect === "read" ? await toolbox.callTool(name, {}, { user }) : {};
    tools.push({
      name,
      description,
      parameters: portableSchema(schema.json),
      write: effect === "write",
      result,
    });
  }
  await core.close();
  return { system: promptWriter(HR_PROMPT)(user), tools };
}

export async function startAgents(url: string, names = Object.keys(AGENTS)) {
  const shared = await equipment();
  const agents = [];
  for (const name of names) {
    const { send, stop } = start("runner");
    const env = await freshEnv();
    await send({ name, setup: { ...shared, url, env } });
    const ask = (question: string, thread: string): Promise<{ waitMs: number; cpuMs: number }> =>
      send({ question, thread });
    agents.push({ name, home: env.HRDESK_HOME, ask, stop });
  }
  return agents;
}

export const mean = (values: number[]) =>
  values.reduce((sum, value) => sum + value, 0) / values.length;
export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function printTable(header: string[], rows: string[][]) {
  console.log(
    [header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n"),
    "\n",
  );
}
