import { AsyncLocalStorage } from "node:async_hooks";
import { subscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";
import { once } from "../common/async.js";

/** A whole reply may take this many times the longest silence, but never over five minutes more. */
const SILENCES_IN_A_REPLY = 20;
const LONGEST_WRITING_MS = 300_000;
const LOOKS_IN_A_SILENCE = 10;

type Sockets = Map<object, Socket>;

const listener = new AsyncLocalStorage<Sockets>();

/**
 * SDKs swallow pings, comments and fields that they do not know. Node's `fetch` reports each request's
 * socket on these channels, so bytes can be counted whoever built the model.
 */
const followRequests = once(() => {
  const listeners = new WeakMap<object, Sockets | undefined>();
  const on = (event: string, handle: (sent: { request: object; socket: Socket }) => void): void =>
    subscribe(`undici:${event}`, handle as (message: unknown) => void);
  on("request:create", ({ request }) => listeners.set(request, listener.getStore()));
  on("client:sendHeaders", ({ request, socket }) => listeners.get(request)?.set(request, socket));
  on("request:trailers", ({ request }) => listeners.get(request)?.delete(request));
});

export interface SilenceWatch {
  /** Takes any byte that answers a request made by `send` as progress. */
  listen<T>(send: () => T): T;
  /** Progress that came some other way. */
  heard(): void;
  stop(): void;
}

/** Calls `giveUp` when nothing has arrived for `silenceMs`, or when a reply never ends. */
export function watchSilence(silenceMs: number, giveUp: () => void): SilenceWatch {
  followRequests();
  const sockets: Sockets = new Map();
  const deadline =
    Date.now() + Math.min(silenceMs * SILENCES_IN_A_REPLY, silenceMs + LONGEST_WRITING_MS);
  const lookMs = Math.min(silenceMs / LOOKS_IN_A_SILENCE, 1000);
  // Counted in looks, so that time in which this process was too busy to read is not the provider's.
  let quietLooks = 0;
  let counted = 0;
  const timer = setInterval(() => {
    const bytes = [...sockets.values()].reduce((sum, socket) => sum + socket.bytesRead, 0);
    quietLooks = bytes === counted ? quietLooks + 1 : 0;
    counted = bytes;
    if (quietLooks * lookMs >= silenceMs || Date.now() >= deadline) giveUp();
  }, lookMs);
  return {
    listen: (send) => listener.run(sockets, send),
    heard: () => void (quietLooks = 0),
    stop: () => clearInterval(timer),
  };
}
