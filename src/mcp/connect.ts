import { AsyncLocalStorage } from "node:async_hooks";
import { type Connection, MultiServerMCPClient } from "@langchain/mcp-adapters";
import {
  Client,
  ProtocolError,
  ProtocolErrorCode,
  type Transport,
} from "@modelcontextprotocol/client";
import { once } from "../common/async.js";
import type { Address } from "./address.js";

export interface ConnectHooks {
  /** Runs before each handshake. There may be several, as revisions and transports are tried. */
  beforeHandshake(client: Client, transport: Transport): void;
  onToolsChanged(): void;
}

const NO_HANDSHAKE: number[] = [
  ProtocolErrorCode.UnsupportedProtocolVersion,
  ProtocolErrorCode.MethodNotFound,
];

const connecting = new AsyncLocalStorage<ConnectHooks>();

/**
 * The adapter shows a client only once it is connected. That is too late to declare elicitation,
 * and leaves no way to hang up on a mute server. Other users of the SDK are not affected.
 */
const exposeHandshakes = once(() => {
  const handshake = Client.prototype.connect;
  Client.prototype.connect = async function (transport, options): Promise<void> {
    connecting.getStore()?.beforeHandshake(this, transport);
    return handshake.call(this, transport, options);
  };
});

/** Connects on whichever revision the server speaks. */
export async function connect(
  name: string,
  address: Address,
  hooks: ConnectHooks,
): Promise<Client> {
  exposeHandshakes();
  const attempt = async (mode: "auto" | "legacy" | "modern"): Promise<Client> => {
    const server = {
      ...address,
      ...(address.transport === "stdio" && { stderr: "pipe" }),
      mode,
      onToolsListChanged: hooks.onToolsChanged,
    } as Connection;
    const adapter = new MultiServerMCPClient({
      servers: { [name]: server },
      throwOnLoadError: false,
    });
    const client = await connecting.run(hooks, () => adapter.getClient(name));
    if (!client) throw new Error("the connection closed");
    return client;
  };
  if (address.transport !== "stdio") return attempt("auto");
  // Asking a child for its revision means starting it twice, and nearly all speak the older one.
  return attempt("legacy").catch((error: Error) => {
    if (error.cause instanceof ProtocolError && NO_HANDSHAKE.includes(error.cause.code))
      return attempt("modern");
    throw error;
  });
}
