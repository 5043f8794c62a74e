import { writeFileSync } from "node:fs";
import { afterAll, beforeAll } from "vitest";
import { loadConfig, settingsPath } from "../../../src/app/config.js";
import { type Core, openCore } from "../../../src/app/core.js";
import {
  type Body,
  calling,
  resultsIn,
  type Scripted,
  startProvider,
} from "../../support/provider.js";
import { bearer, clientOf, companyEnv, tokenFor } from "../../support/server.js";

export const SLOW_ANSWER = "word ".repeat(60);

/** "ticket <words>" raises one, "who" reads the profile, "slow" takes a while; all else is echoed. */
export function script(body: Body): Scripted {
  const asked: string = body.messages.findLast((message: Body) => message.role === "user").content;
  const [result] = resultsIn(body);
  if (result)
    return { text: `Result: ${result.ticket_id ?? result.code ?? JSON.stringify(result)}` };
  if (asked.startsWith("ticket"))
    return calling("raise_ticket", { category: "other", summary: `Please help: ${asked}` });
  if (asked === "who") return calling("get_my_profile");
  if (asked === "slow") return { text: SLOW_ANSWER, paceMs: 15 };
  if (asked === "endless") return { text: SLOW_ANSWER, paceMs: 1000 };
  return { text: `You said: ${asked}` };
}

/** A new installation on the provider, whose script alone decides which tools are called. */
export async function scriptedBy(provider: { env: Record<string, string> }, install = companyEnv) {
  const env = await install({ ...provider.env, HRDESK_RATE_LIMIT: "10000" });
  writeFileSync(settingsPath(env.HRDESK_HOME), JSON.stringify({ agent: { prefetch: false } }));
  return env;
}

export type Start = (env: Record<string, string>) => Promise<{ url: string; stop(): unknown }>;

export interface Company {
  url: string;
  core: Core;
  token: string;
  /** E1042, and her colleague E1043. */
  priya: ReturnType<typeof clientOf>;
  arjun: ReturnType<typeof clientOf>;
}

/** One server for the enclosing suite, on a scripted model and, by default, imported data. */
export function useCompany(start: Start, install = companyEnv) {
  const company = {} as Company;
  const stops: (() => unknown)[] = [];
  beforeAll(async () => {
    const provider = await startProvider(script);
    const env = await scriptedBy(provider, install);
    const core = await openCore(loadConfig({ env }));
    stops.push(provider.close, core.close);
    const { url, stop } = await start(env);
    stops.unshift(stop);
    const token = await tokenFor(core, "E1042");
    const arjun = clientOf(url, bearer(await tokenFor(core, "E1043")));
    Object.assign(company, { url, core, token, priya: clientOf(url, bearer(token)), arjun });
  });
  afterAll(async () => {
    for (const stop of stops) await stop();
  });
  return company;
}

export async function all<T>(stream: AsyncIterable<T>) {
  const parts: Body[] = [];
  for await (const part of stream) parts.push(part);
  return parts;
}

export const lastValues = (parts: Body[]) => parts.findLast(({ event }) => event === "values").data;

/** Less the receipt that follows the scripted model's word on a write. */
export const lastText = (values: Body) =>
  values.messages.at(-1).content.replace(/^(Result: .*)\n\n[^]*/, "$1");

export const ticketsSaying = async ({ database }: Core, words: string) =>
  database.sql.selectFrom("tickets").select("id").where("summary", "like", `%${words}`).execute();
