import { once, within } from "../common/async.js";
import type { Fields } from "../common/json.js";
import type { Tool } from "../pipeline/tool.js";
import { Link } from "./link.js";
import {
  fromListed,
  isAllowed,
  type Listed,
  onServer,
  problemsWith,
  readCache,
  type RemoteCall,
  writeCache,
} from "./listing.js";
import { unreachable } from "./results.js";
import {
  ignoredSettings,
  type ServerSpec,
  startTimeoutOf,
  type Surroundings,
  withoutSecrets,
} from "./settings.js";

export interface ServerHealth {
  name: string;
  up: boolean;
  tools: number;
  /** Why it is down, or which tools were left out, naming the setting to change. */
  problems: string[];
}

/** Every server. Nothing is read, started or loaded until it is needed. */
export class McpHub {
  readonly #servers: RemoteServer[];
  #merged: { lists: (readonly Tool[])[]; tools: readonly Tool[] } = { lists: [], tools: [] };

  constructor(specs: readonly ServerSpec[], surroundings: Surroundings) {
    const enabled = specs.filter(({ settings }) => !settings.disabled);
    this.#servers = enabled.map((spec) => new RemoteServer(spec, surroundings));
  }

  /**
   * It is the same array, of the same objects, until a list changes. If `wanted` is missing from
   * its server's cached list, that server is asked first.
   */
  async tools(wanted?: string): Promise<readonly Tool[]> {
    const lists = await Promise.all(this.#servers.map((server) => server.tools(wanted)));
    if (!sameItems(lists, this.#merged.lists)) this.#merged = { lists, tools: lists.flat() };
    return this.#merged.tools;
  }

  /** Connects to each server now. */
  health(): Promise<ServerHealth[]> {
    return Promise.all(this.#servers.map((server) => server.health()));
  }

  async close(): Promise<void> {
    await Promise.all(this.#servers.map((server) => server.close()));
  }
}

/** How long a list is used before it is checked in the background: one from disk, and a connected server's. */
const CACHED_MS = 300_000;
const CONNECTED_MS = 5000;
/** The wait for a list that has probably changed. */
const BRIEF_WAIT_MS = 1000;
const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 60_000;

/** One server's tools, kept current without making answers wait for it. */
class RemoteServer {
  readonly #link: Link;

  #listing: readonly Listed[] | undefined;
  #fromCache = false;
  #tools: readonly Tool[] = [];
  /** By the JSON of their listing, so that a tool that has not changed stays the same object. */
  #made = new Map<string, Tool>();
  #check = { at: 0, waitMs: 0 };
  #waiting: Promise<unknown> | undefined;
  #renewingCache: Promise<unknown> | undefined;
  #retryMs = FIRST_RETRY_MS;
  #lostAt = 0;
  #closed = false;

  constructor(
    private readonly spec: ServerSpec,
    private readonly surroundings: Surroundings,
  ) {
    this.#link = new Link(spec, surroundings.variables, {
      onList: (listing) => this.#onList(listing),
      onToolsChanged: () => (this.#check = { at: 0, waitMs: BRIEF_WAIT_MS }),
      onLost: (cause) => this.#onLost(cause),
    });
  }

  /** The same array until the list changes. */
  async tools(wanted?: string): Promise<readonly Tool[]> {
    this.#load();
    if (wanted && this.#mayHaveGained(wanted)) await this.#link.connection().catch(() => {});
    if (!this.spec.ownTools && Date.now() >= this.#check.at) this.#relist(this.#check.waitMs);
    await this.#waiting;
    return this.#tools;
  }

  async health(): Promise<ServerHealth> {
    const { spec } = this;
    this.#load();
    const fault = await this.#link.connection({ checked: true }).then(
      () => undefined,
      (error: unknown) => this.#describe(error),
    );
    const problems = [
      ...(fault ? [fault] : problemsWith(spec, this.#listing ?? [])),
      ...ignoredSettings(spec.settings).map(
        (name) => `"${name}" is not a setting of hrdesk and is ignored`,
      ),
    ];
    return {
      name: spec.name,
      up: !fault,
      tools: fault ? 0 : this.#tools.length,
      problems: problems.map((problem) => `mcpServers.${spec.name}: ${problem}`),
    };
  }

  async close(): Promise<void> {
    // A short-lived command would otherwise never bring an old cache up to date.
    await this.#renewingCache;
    this.#closed = true;
    await this.#link.close();
  }

  readonly #load = once((): void => {
    const { spec } = this;
    if (spec.ownTools) {
      const allowed = spec.ownTools.filter(({ name }) => isAllowed(spec, name));
      this.#tools = allowed.map((tool) => onServer(spec, tool, this.#send));
      return;
    }
    const cached = readCache(spec, this.surroundings);
    this.#check = cached
      ? { at: cached.at + CACHED_MS, waitMs: 0 }
      : { at: 0, waitMs: startTimeoutOf(spec) };
    this.#fromCache = Boolean(cached);
    if (cached) this.#adopt(cached.tools);
  });

  #mayHaveGained(name: string): boolean {
    return (
      this.#fromCache &&
      name.startsWith(`${this.spec.name}__`) &&
      !this.#tools.some((tool) => tool.name === name)
    );
  }

  #relist(waitMs: number): void {
    this.#check = { at: Infinity, waitMs: 0 };
    const listed = this.#link.relist().catch((error: unknown) => {
      this.#warn(error, "An MCP server could not be listed");
      this.#check = { at: Date.now() + this.#retryMs, waitMs: this.#listing ? 0 : BRIEF_WAIT_MS };
      this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    });
    if (waitMs > 0) this.#waiting = within(waitMs, listed);
    if (this.#fromCache && this.#listing && !this.#renewingCache) {
      // Dated anew first, so that a server that is down is not tried by every command.
      writeCache(this.spec, this.surroundings, this.#listing);
      this.#renewingCache = within(startTimeoutOf(this.spec), listed);
    }
  }

  #onList(listing: Listed[]): void {
    const changed = JSON.stringify(listing) !== JSON.stringify(this.#listing);
    if (this.spec.ownTools) this.#listing = listing;
    else if (changed || this.#fromCache) {
      this.#adopt(listing);
      writeCache(this.spec, this.surroundings, listing);
    }
    this.#fromCache = false;
    this.#retryMs = FIRST_RETRY_MS;
    this.#check = { at: Date.now() + CONNECTED_MS, waitMs: 0 };
  }

  /** A server may come back with other tools. One that keeps dying is not waited for each time. */
  #onLost(cause: unknown): void {
    this.#warn(cause, "The connection to an MCP server was lost");
    if (Date.now() - this.#lostAt > LAST_RETRY_MS) this.#check = { at: 0, waitMs: BRIEF_WAIT_MS };
    this.#lostAt = Date.now();
  }

  #adopt(listing: readonly Listed[]): void {
    const usable = listing.filter(({ name, defect }) => !defect && isAllowed(this.spec, name));
    const made = usable.map((listed): [string, Tool] => {
      const json = JSON.stringify(listed);
      return [json, this.#made.get(json) ?? fromListed(this.spec, listed, this.#send)];
    });
    this.#listing = listing;
    this.#made = new Map(made);
    if (!sameItems([...this.#made.values()], this.#tools)) this.#tools = [...this.#made.values()];
  }

  readonly #send = async (call: RemoteCall): Promise<Fields> => {
    const connection = await this.#link
      .connection({ checked: call.write })
      .catch((error: unknown) => {
        this.#warn(error, "An MCP server could not be reached");
        throw unreachable(this.spec.name);
      });
    return connection.call(call);
  };

  #describe(error: unknown): string {
    const message = error instanceof Error ? error.message : String(error);
    return withoutSecrets(message, this.spec, this.surroundings.variables);
  }

  #warn(error: unknown, message: string): void {
    if (!this.#closed)
      this.surroundings.log.warn({ server: this.spec.name, cause: this.#describe(error) }, message);
  }
}

function sameItems<T>(one: readonly T[], other: readonly T[]): boolean {
  return one.length === other.length && one.every((item, index) => item === other[index]);
}
