import { once } from "../common/async.js";
import type { Log } from "../common/log.js";
import { ToolError } from "../pipeline/result.js";
import type { Tool } from "../pipeline/tool.js";
import { addressOf, type Variables, withoutSecrets } from "./address.js";
import type { ServerHealth } from "./hub.js";
import { Link } from "./link.js";
import { type ListCache, listCache } from "./list-cache.js";
import { fromListed, isAllowed, onServer, screen, type Send } from "./remote-tools.js";
import { unreachable } from "./results.js";
import {
  claimsReadOnly,
  ignoredSettings,
  type Listed,
  type ServerSpec,
  startTimeoutOf,
} from "./settings.js";
import { within } from "./within.js";

/** How long a list is used before it is checked in the background: one from disk, and a connected server's. */
const CACHED_MS = 300_000;
const CONNECTED_MS = 5000;
/** The wait for a list that has probably changed. */
const BRIEF_WAIT_MS = 1000;
const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 60_000;

export interface Surroundings {
  variables: Variables;
  cacheFolder: string;
  log: Log;
}

/** One server's tools, kept current without making answers wait for it. */
export class RemoteServer {
  readonly #link: Link;
  readonly #cache: ListCache;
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
    this.#cache = listCache(surroundings.cacheFolder, () =>
      addressOf(spec, surroundings.variables),
    );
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
      ...(fault ? [fault] : screen(spec, this.#listing ?? []).problems),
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
    const cached = this.#cache.read();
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
      this.#cache.write(this.#listing);
      this.#renewingCache = within(startTimeoutOf(this.spec), listed);
    }
  }

  #onList(listing: Listed[]): void {
    const changed = JSON.stringify(listing) !== JSON.stringify(this.#listing);
    if (this.spec.ownTools) this.#listing = listing;
    else if (changed || this.#fromCache) {
      this.#adopt(listing);
      this.#cache.write(listing);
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
    const made = screen(this.spec, listing).usable.map((listed): [string, Tool] => {
      const json = JSON.stringify(listed);
      return [json, this.#made.get(json) ?? fromListed(this.spec, listed, this.#send)];
    });
    this.#listing = listing;
    this.#made = new Map(made);
    if (!sameItems([...this.#made.values()], this.#tools)) this.#tools = [...this.#made.values()];
  }

  readonly #send: Send = async (name, call) => {
    const connection = await this.#link
      .connection({ checked: call.write })
      .catch((error: unknown) => {
        this.#warn(error, "An MCP server could not be reached");
        throw unreachable(this.spec.name);
      });
    // The call was planned on a list that connecting may just have replaced.
    const listed = this.#listing?.find((tool) => tool.name === name);
    if (!listed)
      throw new ToolError(
        "unknown_tool",
        `${this.spec.name} no longer has ${name}.`,
        "Use another tool.",
      );
    if (!call.write && !claimsReadOnly(listed)) {
      throw new ToolError(
        "rejected",
        `${name} now needs confirmation, so it did not run.`,
        "Call it again.",
      );
    }
    return connection.call({ ...call, listed });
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

export function sameItems<T>(one: readonly T[], other: readonly T[]): boolean {
  return one.length === other.length && one.every((item, index) => item === other[index]);
}
