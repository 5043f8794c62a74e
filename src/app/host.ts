import { EventEmitter } from "node:events";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import type { Logger, pino as Pino } from "pino";
import { z } from "zod";
import { agentSettings } from "../agent/deps.js";
import type { HostEvents } from "../agent/events.js";
import type { Prompt } from "../agent/prompt.js";
import { once } from "../common/async.js";
import type { Clock } from "../common/dates.js";
import { HelpdeskError } from "../common/errors.js";
import type { Log } from "../common/log.js";
import type { Database, Location, Migrations } from "../db/database.js";
import { findVectors, saveVectors } from "../db/embeddings.js";
import { explained, whyNotOpened } from "../db/faults.js";
import { openDatabase } from "../db/open.js";
import { mcpServersSettings, type ServerSpec } from "../mcp/settings.js";
import type { Domain } from "../offline/domain.js";
import type { Caller, Tool } from "../pipeline/tool.js";
import { builtInEmbedder, endpointEmbedder } from "../search/embedders.js";
import { type SemanticScorer, semanticScorer } from "../search/embeddings.js";
import type { Encoder } from "../search/encoder/encoder.js";
import { selectionSettings } from "../search/selector.js";
import { openEncoder } from "./encoder.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** The settings that every agent has. */
export const hostSettings = z.strictObject({
  agent: agentSettings,
  selection: selectionSettings,
  mcpServers: mcpServersSettings,
});

export interface HostConfig {
  readonly home: string;
  readonly env: Environment;
  readonly databaseUrl: string | undefined;
  readonly clock: Clock;
  readonly settings: z.output<typeof hostSettings>;
}

/** What an agent is about. The helpdesk's subject is HR. */
export interface Subject {
  /** The compiled graph's name. */
  name: string;
  tools: readonly Tool[];
  /** The MCP servers that ship with it. One that the user names alike takes its place. */
  servers: readonly ServerSpec[];
  domain: Domain;
  prompt: Prompt;
  /** Its answers may hold only figures and changes that are on record. */
  checkAnswers: boolean;
  /** The tool that reaches a person when something fails, and the words that complete "I can …". */
  escalation?: { tool: string; words: string };
  /** Tools that the prompt and hints send the model to, whatever the question was. */
  lastResorts: readonly string[];
  callerOf(as: string | undefined): Promise<Caller>;
}

/** What one agent has open. It loads neither HR nor LangChain. */
export interface Host {
  readonly config: HostConfig;
  readonly database: Database;
  readonly log: Log;
  readonly events: EventEmitter<HostEvents>;
  subject(): Subject;
  /** Undefined when it is off, missing or broken. Its runtime loads when it is first used. */
  encoder(): Promise<Encoder | undefined>;
  /** All search shares one, so that a question is embedded once and an outage met once. */
  semantic(): Promise<SemanticScorer | undefined>;
  /** Registers work for `close`, which runs it newest first. */
  onClose(work: () => unknown): void;
  close(): Promise<void>;
}

export function readEnvironment(options: {
  home?: string | undefined;
  env?: Environment | undefined;
}): Pick<HostConfig, "home" | "env" | "clock"> {
  const env = options.env ?? process.env;
  return {
    env,
    home: resolve(options.home ?? (env.HRDESK_HOME || ".hrdesk")),
    clock: readClock(env.HRDESK_NOW),
  };
}

function readClock(instant: string | undefined): Clock {
  if (!instant) return () => new Date();
  if (
    !/^\d{4}-\d\d-\d\d(T.+(Z|[+-]\d\d:?\d\d))?$/.test(instant) ||
    Number.isNaN(Date.parse(instant))
  ) {
    throw new HelpdeskError(
      "configuration",
      `HRDESK_NOW must be an ISO instant such as 2026-10-01T09:00:00Z, not "${instant}".`,
    );
  }
  return () => new Date(instant);
}

export async function openHost(
  config: HostConfig,
  location: Location,
  migrations: Migrations,
  /** What chose the location, for an error to name. */
  setting: string,
): Promise<Omit<Host, "subject">> {
  const database = await openDatabase(location, migrations).catch((cause: unknown) => {
    if (cause instanceof HelpdeskError && cause.code === "configuration") throw cause;
    throw new HelpdeskError("configuration", whyNotOpened(explained(cause), setting), { cause });
  });
  const closers: (() => unknown)[] = [() => database.close()];
  const log = createLog(config.env);
  const host: Omit<Host, "subject"> = {
    config,
    database,
    log,
    events: new EventEmitter(),
    encoder: openEncoder(config.env, log),
    semantic: once(() => configuredScorer(host)),
    onClose: (work) => void closers.push(work),
    async close() {
      for (let work = closers.pop(); work; work = closers.pop()) await work();
    },
  };
  return host;
}

/** A signal that aborts when the host closes. */
export function closedSignal({ onClose }: Pick<Host, "onClose">): AbortSignal {
  const closing = new AbortController();
  onClose(() => closing.abort());
  return closing.signal;
}

/** JSON lines on standard error. Most commands log nothing, so pino loads on first use. */
function createLog(env: Environment): Log {
  const logger = once((): Logger => {
    const pino = createRequire(import.meta.url)("pino") as typeof Pino;
    return pino({ level: env.HRDESK_LOG || "info", base: null }, process.stderr);
  });
  return {
    info: (fields, message) => logger().info(fields, message),
    warn: (fields, message) => logger().warn(fields, message),
    error: (fields, message) => logger().error(fields, message),
  };
}

/** A configured endpoint serves search in the encoder's place. */
async function configuredScorer(host: Omit<Host, "subject">): Promise<SemanticScorer | undefined> {
  const { config, database, log } = host;
  const { embeddings } = config.settings.selection;
  const closed = closedSignal(host);
  const encoder = embeddings ? undefined : await host.encoder();
  const embedder = embeddings
    ? endpointEmbedder({ ...embeddings, key: config.env.HRDESK_EMBEDDINGS_KEY }, closed)
    : encoder && builtInEmbedder(encoder, closed);
  if (!embedder) return undefined;
  return semanticScorer({
    embedder,
    cache: {
      find: (ids) => findVectors(database, ids),
      save: (vectors) => saveVectors(database, vectors),
    },
    log,
    closed,
  });
}
