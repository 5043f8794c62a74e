import { AsyncLocalStorage } from "node:async_hooks";
import type { ChildProcess } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import type { Socket } from "node:net";
import type { Connection as ServerConfig, MCPElicitationHandler } from "@langchain/mcp-adapters";
import { ProtocolErrorCode, SdkErrorCode } from "@modelcontextprotocol/client";
import { Adapter } from "./adapter.js";
import type { Address } from "./settings.js";

interface Hooks {
  /** Aborts to hang up on a server that has not connected yet. */
  signal: AbortSignal;
  onStderr(text: string): void;
  onToolsListChanged(): void;
  onElicitation: MCPElicitationHandler;
}

const OTHER_REVISION: unknown[] = [
  ProtocolErrorCode.UnsupportedProtocolVersion,
  ProtocolErrorCode.MethodNotFound,
  SdkErrorCode.EraNegotiationFailed,
];

/** Tries each revision in turn. The adapter's "auto" mode cannot take an older server's questions. */
export async function connect(address: Address, hooks: Hooks): Promise<Adapter> {
  const { onToolsListChanged, onElicitation } = hooks;
  const stdio = address.transport === "stdio";
  const common = { ...address, onToolsListChanged, ...(stdio && { stderr: "pipe" }) };
  const legacy = {
    ...common,
    mode: "legacy",
    onElicitation,
    ...(!stdio && { reconnect: { enabled: false } }),
  };
  // The adapter would ask through LangGraph's interrupt(), which a direct call does not have.
  const modern = { ...common, mode: "modern", elicitation: false };
  const open = (server: object): Promise<Adapter> =>
    watched(hooks, () => Adapter.open(server as ServerConfig));

  if (address.transport === "sse") return open(legacy);
  // Asking a child for its revision means starting it twice, and nearly all speak the older one.
  const [first, second] = stdio ? [legacy, modern] : [modern, legacy];
  return open(first).catch((error: { cause?: { code?: unknown } }) =>
    OTHER_REVISION.includes(error.cause?.code) ? open(second) : Promise.reject(error),
  );
}

interface Published {
  process: ChildProcess;
  request: { completed: boolean };
  socket: Socket;
}

/**
 * Until it has connected, the adapter shows neither its child nor its requests, and closing it
 * waits for them. Node's diagnostics channels show both, so we can hang up on a mute server and
 * say why a child ended.
 */
async function watched<T>({ signal, onStderr }: Hooks, handshake: () => Promise<T>): Promise<T> {
  signal.throwIfAborted();
  const aborted = once(signal, "abort");
  const inHandshake = new AsyncLocalStorage<true>();
  const requests = new WeakSet<object>();
  const listeners = Object.entries({
    child_process({ process: child }: Published): void {
      if (!inHandshake.getStore()) return;
      // The SDK pipes it to a stream that nobody reads, which would block the child once full.
      child.once("spawn", () =>
        child.stderr?.unpipe().setEncoding("utf8").on("data", onStderr).resume(),
      );
      void aborted.then(() => child.kill());
    },
    "undici:request:create"({ request }: Published): void {
      if (inHandshake.getStore()) requests.add(request);
    },
    "undici:client:sendHeaders"({ request, socket }: Published): void {
      // Once a request is complete, its socket may carry someone else's.
      if (requests.has(request)) void aborted.then(() => request.completed || socket.destroy());
    },
  }) as [string, (message: unknown) => void][];

  for (const [channel, listener] of listeners) subscribe(channel, listener);
  try {
    return await inHandshake.run(true, handshake);
  } finally {
    for (const [channel, listener] of listeners) unsubscribe(channel, listener);
    inHandshake.disable();
  }
}
