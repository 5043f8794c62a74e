import { join } from "node:path";
import { z } from "zod";
import { traceTool } from "../agent/tracing.js";
import { HelpdeskError } from "../common/errors.js";
import { auditStore } from "../db/audit.js";
import { rateLimitStore } from "../db/counters.js";
import { BUSY } from "../db/faults.js";
import { ledgerStore } from "../db/ledger.js";
import { McpHub } from "../mcp/hub.js";
import { type McpServers, mcpServersSettings, type ServerSpec } from "../mcp/settings.js";
import { definitionOf } from "../models/portable-schema.js";
import { type Domain, domainWithout, withPhrasing } from "../offline/domain.js";
import { type Offline, offlineFor } from "../offline/index.js";
import { type Catalogue, createCatalogue } from "../pipeline/catalogue.js";
import { createPipeline, type Pipeline } from "../pipeline/pipeline.js";
import type { ToolResult } from "../pipeline/result.js";
import type { AuditLog, AuditRecord } from "../pipeline/step.js";
import type { AuditDeps } from "../pipeline/steps/audit.js";
import { type CallOptions, type Tool, toolContext } from "../pipeline/tool.js";
import { createSelector, type ToolSelector } from "../search/selector.js";
import type { Host, Subject } from "./host.js";

export interface ToolboxOptions {
  tools?: readonly Tool[] | undefined;
  mcpServers?: McpServers | undefined;
  /** Built-in tools to leave out. */
  without?: readonly string[] | undefined;
}

/** Every tool, and the pipeline that runs them: all of an agent but its graph. */
export interface Toolbox {
  /** The subject's own tools. */
  readonly builtIn: readonly Tool[];
  /** Those, the user's own and selection's: all that are not on an MCP server. */
  readonly local: readonly Tool[];
  readonly catalogue: Catalogue;
  readonly pipeline: Pipeline;
  readonly mcp: McpHub;
  readonly offline: Offline;
  readonly selector: ToolSelector;
  /** The words for the subject's way to a person, unless its tool was left out. */
  readonly escalation: string | undefined;
  /** The whole pipeline, with no model and no confirmation. */
  callTool(name: string, args: unknown, options: CallOptions): Promise<ToolResult>;
}

export function openToolbox(host: Host, options: ToolboxOptions = {}): Toolbox {
  const subject = host.subject();
  const { without = [] } = options;
  checkWithout(subject, without);
  const domain = domainWithout(subject.domain, without);
  const builtIn = subject.tools
    .filter(({ name }) => !without.includes(name))
    .map((tool) => withPhrasing(domain, tool));
  const mcp = openMcp(host, domain, options);
  const offline = offlineFor(domain);
  const { selection } = host.config.settings;
  const selector = createSelector({
    settings: { ...selection, alwaysOffer: [...subject.lastResorts, ...selection.alwaysOffer] },
    definitionOf,
    rank: offline.rank,
    semantic: host.semantic,
    toolsFor: (user) => catalogue.toolsFor(user),
  });
  const local = [...builtIn, ...(options.tools ?? []), selector.finder];
  const catalogue: Catalogue = createCatalogue(local, (wanted) => mcp.tools(wanted));
  const { tool, words } = subject.escalation ?? {};
  const escalation = local.some(({ name }) => name === tool) ? words : undefined;
  const pipeline = openPipeline(host, escalation);
  return {
    builtIn,
    local,
    catalogue,
    pipeline,
    mcp,
    offline,
    selector,
    escalation,
    async callTool(name, args, options) {
      return pipeline.call(await catalogue.resolve(name, options.user), args, toolContext(options));
    },
  };
}

/** A misspelt name would leave its tool in. */
function checkWithout({ tools, servers }: Subject, without: readonly string[]): void {
  const names = [...tools, ...servers.flatMap(({ ownTools = [] }) => ownTools)].map(
    ({ name }) => name,
  );
  const unknown = without.find((name) => !names.includes(name));
  if (unknown === undefined) return;
  throw new HelpdeskError(
    "configuration",
    `\`without\` names "${unknown}", but the built-in tools are ${names.join(", ")}.`,
  );
}

/** The subject's servers, those of the settings, and those of `options`. A later one replaces one of the same name. */
function openMcp(host: Host, domain: Domain, { mcpServers, without = [] }: ToolboxOptions): McpHub {
  const { config, log } = host;
  const given = mcpServersSettings.safeParse(mcpServers);
  if (!given.success) {
    throw new HelpdeskError(
      "configuration",
      `mcpServers is not valid:\n${z.prettifyError(given.error)}`,
    );
  }
  const specs = new Map<string, ServerSpec>();
  const enrich = (tool: Tool): Tool => withPhrasing(domain, tool);
  for (const own of host.subject().servers) {
    const excludeTools = [...(own.settings.excludeTools ?? []), ...without];
    specs.set(own.name, { ...own, settings: { ...own.settings, excludeTools }, enrich });
  }
  for (const [name, settings] of Object.entries({ ...config.settings.mcpServers, ...given.data }))
    specs.set(name, { name, settings, ...(specs.has(name) && { enrich }) });
  const hub = new McpHub([...specs.values()], {
    variables: config.env,
    cacheFolder: join(config.home, "mcp-cache"),
    log,
  });
  host.onClose(() => hub.close());
  return hub;
}

export function openPipeline(host: Host, escalation?: string): Pipeline {
  return createPipeline({
    ...openAudit(host),
    escalation,
    trace: traceTool,
    ledger: ledgerStore(host.database),
    limiter: rateLimitStore(host.database),
    onCall: (record) => host.events.emit("call", record),
  });
}

// Longer than that, an import holds the write lock, and the record is saved once it is free.
const SQLITE_AUDIT_WAIT_MS = 50;

export function openAudit({ database, log, onClose }: Host): Omit<AuditDeps, "onCall"> {
  const audit = auditStore(database);
  if (database.location.kind !== "sqlite") return { audit, log };
  return { audit: outlastingLocks(audit, onClose), auditWaitMs: SQLITE_AUDIT_WAIT_MS, log };
}

/** A record that has waited its minute for the lock waits on in a line, until hrdesk closes. */
function outlastingLocks(audit: AuditLog, onClose: Host["onClose"]): AuditLog {
  let open = true;
  onClose(() => (open = false));
  let line = Promise.resolve();
  const saveOr = (record: AuditRecord, whenBusy: AuditLog["save"]): Promise<void> =>
    audit
      .save(record)
      .catch((error: Error) =>
        open && error.message === BUSY ? whenBusy(record) : Promise.reject(error),
      );
  const insist: AuditLog["save"] = (record) => saveOr(record, insist);
  // After closing, one that gives up takes the rest of the line with it.
  const queue: AuditLog["save"] = (record) =>
    (line = line
      .catch((error: unknown) => open || Promise.reject(error))
      .then(() => insist(record)));
  return { save: (record) => saveOr(record, queue) };
}
