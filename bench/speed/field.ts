import { fork } from "node:child_process";
import { once } from "node:events";
import { freshEnv } from "../../test/support/home.js";
import { AGENTS } from "./agents.js";
import { equip } from "./company.js";
import type { Script } from "./model.js";
import type { Label, Need } from "./needs.js";
import type { Timing } from "./runner.js";

function start(file: string) {
  const child = fork(`bench/speed/${file}.ts`, { execArgv: ["--import", "tsx"] });
  child.on("exit", (code) => code && process.exit(code));
  const send = async (message: object) => (child.send(message), (await once(child, "message"))[0]);
  return { send, stop: () => child.disconnect() };
}

/** It takes no time until it is given a latency. */
export async function startModel(needs: Need[]) {
  const { send, stop } = start("model");
  const setLatency = (firstTokenMs: number, toolCallMs: number): Promise<string> =>
    send({ needs, firstTokenMs, toolCallMs } satisfies Script);
  return { url: await setLatency(0, 0), setLatency, stop };
}

/** The model and the agents, ready for these questions. */
export async function startField(labels: Label[], names = Object.keys(AGENTS)) {
  const companies = [];
  for (const as of new Set(labels.map((label) => label.as))) {
    const env = await freshEnv();
    const theirs = labels.filter((label) => label.as === as);
    companies.push({ as, env, ...(await equip(env, as, theirs)) });
  }
  const needs = companies.flatMap((company) => company.needs);
  const model = await startModel(needs);
  const agents = [];
  for (const name of names) {
    const { send, stop } = start("runner");
    const setups = [];
    for (const company of companies)
      setups.push({
        ...company,
        url: model.url,
        env: name === "hrdesk" ? company.env : await freshEnv(),
      });
    await send({ name, setups });
    const ask = ({ question, as }: Label, thread: string): Promise<Timing> =>
      send({ question, as, thread });
    agents.push({ name, home: setups[0].env.HRDESK_HOME, ask, stop });
  }
  const stop = () => [...agents, model].forEach((each) => each.stop());
  return { needs, model, agents, stop };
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
