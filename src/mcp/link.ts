import { within } from "../common/async.js";
import type { Connection } from "./connection.js";
import type { Listed } from "./listing.js";
import { addressOf, type ServerSpec, startTimeoutOf, type Variables } from "./settings.js";

/** A server that is slow to start, as on a first `npx`, goes on starting while nobody waits for it. */
const GIVE_UP_MS = 60_000;

interface LinkEvents {
  onList(tools: Listed[]): void;
  onToolsChanged(): void;
  /** A connection that worked no longer does. */
  onLost(cause: unknown): void;
}

interface Attempt {
  connection: Promise<Connection>;
  /** Everyone waits until the same moment, so a mute server costs its delay once. */
  deadline: number;
  open: boolean;
}

/** Keeps one connection to a server: made on first use, and made again after a fault. */
export class Link {
  #attempt: Attempt | undefined;
  readonly #connections = new Set<Connection>();
  #closed = false;

  constructor(
    private readonly spec: ServerSpec,
    private readonly variables: Variables,
    private readonly events: LinkEvents,
  ) {}

  /** With `checked`, an older connection must first prove alive, so that a write is not sent into a dead one. */
  async connection({ checked = false } = {}): Promise<Connection> {
    const attempt = (this.#attempt ??= this.#begin());
    if (attempt.open) {
      const connection = await attempt.connection;
      return !checked || (await connection.responds()) ? connection : this.connection();
    }
    const connection = await within(attempt.deadline - Date.now(), attempt.connection);
    if (connection) return connection;
    throw new Error(
      `no answer within ${startTimeoutOf(this.spec)} ms; if it is only slow to start, raise "startTimeoutMs"`,
    );
  }

  /** Reports the server's list through `onList`, as every new connection does. */
  async relist(): Promise<void> {
    const { open, connection } = (this.#attempt ??= this.#begin());
    const live = await connection;
    if (!open) return;
    const tools = await live.relist().catch(() => undefined);
    if (tools) this.events.onList(tools);
    else await (this.#attempt ??= this.#begin()).connection;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#connections].map((connection) => connection.close()));
  }

  #begin(): Attempt {
    const forget = (cause: unknown): void => {
      if (this.#attempt !== attempt) return;
      this.#attempt = undefined;
      if (attempt.open && !this.#closed) this.events.onLost(cause);
    };
    const attempt: Attempt = {
      connection: this.#connect(forget),
      deadline: Date.now() + startTimeoutOf(this.spec),
      open: false,
    };
    attempt.connection.then(() => (attempt.open = true), forget);
    return attempt;
  }

  async #connect(onLost: (cause: unknown) => void): Promise<Connection> {
    const address = addressOf(this.spec, this.variables);
    const { Connection } = await import("./connection.js");
    if (this.#closed) throw new Error("hrdesk is closing");
    const connection: Connection = new Connection(this.spec, {
      onToolsChanged: this.events.onToolsChanged,
      onLost,
      onClosed: () => this.#connections.delete(connection),
    });
    this.#connections.add(connection);
    const patience = Math.max(GIVE_UP_MS, startTimeoutOf(this.spec));
    const giveUp = setTimeout(connection.close, patience).unref();
    try {
      this.events.onList(await connection.open(address));
      return connection;
    } catch (error) {
      void connection.close();
      throw new Error([rootCauseOf(error), connection.stderr.trim()].filter(Boolean).join(": "));
    } finally {
      clearTimeout(giveUp);
    }
  }
}

function rootCauseOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return (error.cause instanceof Error && rootCauseOf(error.cause)) || error.message;
}
