import { join } from "node:path";
import { z } from "zod";
import { ID } from "../agent/conversations.js";
import { PLAIN_PROMPT } from "../agent/prompt.js";
import { dateIn } from "../common/dates.js";
import { HelpdeskError } from "../common/errors.js";
import type { Location } from "../db/database.js";
import { agentMigrations } from "../db/migrations.js";
import { PLAIN_DOMAIN } from "../offline/domain.js";
import type { Caller } from "../pipeline/tool.js";
import { type ClientOptions, openClient, type ToolAgent } from "./client.js";
import {
  type Environment,
  type HostConfig,
  hostSettings,
  openHost,
  readEnvironment,
  type Subject,
} from "./host.js";
import { aFunction, agentOptions, checkOptions } from "./options.js";

type UserFacts = Partial<Omit<Caller, "id" | "today">>;

export interface ToolAgentOptions extends Omit<ClientOptions, "without"> {
  model: NonNullable<ClientOptions["model"]>;
  /** The data folder, in place of HRDESK_HOME. The agent's files go in `agent` inside it. */
  home?: string | undefined;
  /** PostgreSQL in place of SQLite. The agent's tables go in the schema `hrdesk_agent`. */
  databaseUrl?: string | undefined;
  /** Variables to read in place of the process's own. */
  env?: Environment | undefined;
  settings?: z.input<typeof hostSettings> | undefined;
  /** Gives a user their name, roles, time zone and profile. Throw to refuse them. */
  describeUser?: ((id: string) => UserFacts | Promise<UserFacts>) | undefined;
  /** Stops figures and claims of a change that no tool result bears out, and adds a receipt for each write. */
  checkAnswers?: boolean | undefined;
}

const toolAgentOptions = agentOptions.extend({
  model: agentOptions.shape.model.unwrap(),
  databaseUrl: z.string().optional(),
  settings: hostSettings.prefault({}),
  describeUser: aFunction.optional(),
  checkAnswers: z.boolean().optional(),
});

/** The helpdesk's graph, pipeline, MCP client and tool selection, with no HR in them. */
export async function createToolAgent(options: ToolAgentOptions): Promise<ToolAgent> {
  const { settings, databaseUrl } = checkOptions(toolAgentOptions, options ?? {});
  const config: HostConfig = { ...readEnvironment(options), databaseUrl, settings };
  // Apart from a helpdesk's, which may have the same folder or database.
  const location: Location = databaseUrl
    ? { kind: "postgres", url: databaseUrl, schema: "hrdesk_agent" }
    : { kind: "sqlite", folder: join(config.home, "agent") };
  const setting = databaseUrl ? "the option `databaseUrl`" : "the option `home`, or HRDESK_HOME";
  const subject = plainSubject(config, options);
  return openClient(
    { ...(await openHost(config, location, agentMigrations, setting)), subject: () => subject },
    options,
  );
}

function plainSubject(
  { clock }: HostConfig,
  { describeUser, checkAnswers = false }: ToolAgentOptions,
): Subject {
  const localZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return {
    name: "agent",
    tools: [],
    servers: [],
    domain: PLAIN_DOMAIN,
    prompt: PLAIN_PROMPT,
    checkAnswers,
    lastResorts: [],
    async callerOf(id = "user") {
      if (typeof id !== "string" || !ID.test(id))
        throw new HelpdeskError("invalid_input", "`as` must be 1 to 200 printable characters.");
      const {
        name = id,
        roles = [],
        timeZone = localZone,
        profile = {},
      } = (await describeUser?.(id)) ?? {};
      return { id, name, roles, timeZone, profile, today: dateIn(timeZone, clock()) };
    },
  };
}
