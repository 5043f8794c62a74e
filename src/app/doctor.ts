import { HumanMessage } from "@langchain/core/messages";
import { z } from "zod";
import { agentSettings } from "../agent/deps.js";
import { withRetries } from "../agent/retries.js";
import { HelpdeskError } from "../common/errors.js";
import { openCheckpoints } from "../db/checkpoints.js";
import type { Endpoint } from "../models/endpoints.js";
import { streamModel } from "../models/provider-call.js";
import { adviceFor, ProviderError } from "../models/provider-error.js";
import { readReply } from "../models/reply.js";
import { toSchema } from "../pipeline/schema.js";
import { configuredModel } from "./agent.js";
import { type Config, type ConfigOptions, loadConfig } from "./config.js";
import { type Core, keepDemoLocal, openCore } from "./core.js";
import { checkEncoder } from "./encoder-setup.js";
import { healthCheck } from "./health.js";
import { openToolbox } from "./toolbox.js";

export interface Finding {
  subject: string;
  status: "ok" | "warning" | "failed";
  /** When something is wrong, it names the setting to change. */
  detail: string;
}

export async function examine(options?: ConfigOptions): Promise<Finding[]> {
  const findings: Finding[] = [];
  const check = async (subject: string, work: () => Promise<string>): Promise<void> => {
    try {
      findings.push({ subject, status: "ok", detail: await work() });
    } catch (error) {
      const detail = error instanceof ProviderError ? adviceFor(error) : (error as Error).message;
      findings.push({ subject, status: "failed", detail });
    }
  };

  let config: Config | undefined;
  await check(
    "configuration",
    async () => `The data folder is ${(config = loadConfig(options)).home}.`,
  );
  if (!config) return findings;
  const loaded = config;
  let core: Core | undefined;
  await check("database", async () => {
    core = await openCore(loaded);
    await (await openCheckpoints(core.database)).close();
    await healthCheck(core.database)();
    keepDemoLocal(core, true);
    const company = core.demo
      ? "the demo company, as no employees are imported"
      : "your imported company";
    return `${loaded.databaseUrl ? "PostgreSQL" : "SQLite"}, serving ${company}.`;
  });
  await check("model", () => checkModel(loaded));
  findings.push({ subject: "encoder", ...(await checkEncoder(loaded.env)) });
  if (core) findings.push(...(await checkCompany(core).finally(core.close)));
  return findings;
}

async function checkModel({ env, settings }: Config): Promise<string> {
  const model = configuredModel(env);
  if (!model) return "The offline model answers. Set HRDESK_MODEL to use a language model.";
  if (await probeModel(await model(), settings.agent.modelTimeoutMs))
    return `${env.HRDESK_MODEL} returned a tool call.`;
  throw new HelpdeskError(
    "configuration",
    "The model answered without a tool call. Set HRDESK_MODEL to one that calls tools; llama.cpp needs --jinja, and vLLM --enable-auto-tool-choice.",
  );
}

async function checkCompany(core: Core): Promise<Finding[]> {
  const servers = (await openToolbox(core).mcp.health()).map(
    ({ name, up, tools, problems }): Finding => ({
      subject: `MCP server ${name}`,
      status: up ? (problems.length > 0 ? "warning" : "ok") : "failed",
      detail: [...(up ? [`Tools: ${tools}.`] : []), ...problems].join(" "),
    }),
  );
  const problems = await core.hr().cases.problems();
  const cases: Finding = {
    subject: "confidential cases",
    status: problems.length > 0 ? "warning" : "ok",
    detail:
      problems.join(" ") || `Handled by ${core.config.settings.confidential.handlers.join(", ")}.`,
  };
  return [...servers, cases];
}

/** In the next size down, the built-in tools and a reply leave no room for a result. */
const SMALLEST_CONTEXT = 8192;

/**
 * Whether a model really returns a tool call, when asked as the agent asks. It is sent nobody's
 * data. Throws `ProviderError`.
 */
async function probeModel(
  endpoints: readonly Endpoint[],
  modelTimeoutMs: number,
): Promise<boolean> {
  const tool = {
    name: "get_opening_hours",
    description: "Gives an office's opening hours.",
    schema: toSchema(z.object({ city: z.string() })),
  };
  const history = [
    new HumanMessage("Use your tool to look up the opening hours of the Paris office."),
  ];
  const scope = { tools: [tool], messages: history };
  const closing = new AbortController();
  const { reply, dialect } = await withRetries(endpoints, {
    system: "You answer questions about offices.",
    history,
    tools: [tool],
    settings: agentSettings.parse({ modelTimeoutMs }),
    closed: closing.signal,
    attempt: async (call) => ({ ...call, reply: await readReply(streamModel(call), scope) }),
  }).finally(() => closing.abort());
  if ((dialect.contextTokens ?? Infinity) < SMALLEST_CONTEXT)
    throw new ProviderError("small_context");
  return reply.calls.some(({ defect }) => !defect);
}
