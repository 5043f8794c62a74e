// @ts-expect-error It is JavaScript so that Node can also run it as a child.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { NodeStreamableHTTPServerTransport, toNodeHandler } from "@modelcontextprotocol/node";
import {
  createMcpHandler,
  type JSONRPCMessage,
  Server,
  type Transport,
} from "@modelcontextprotocol/server";
import { onTestFinished } from "vitest";
import { packageFile } from "../../src/common/package-file.js";
import { createOffice } from "../fixtures/mcp/office.js";

/** Long enough for a busy machine. */
export const PATIENT = { startTimeoutMs: 20_000 };

export function officeChild(...flags: string[]) {
  return {
    command: process.execPath,
    args: [packageFile("test/fixtures/mcp/office-stdio.js"), ...flags],
    ...PATIENT,
  };
}

export function isRunning(pid: unknown) {
  try {
    return process.kill(pid as number, 0);
  } catch {
    return false;
  }
}

/** Streamable HTTP on revision 2026-07-28, the same with sessions on 2025-11-25, and the older SSE. */
export const WIRES = ["modern", "sessions", "sse"] as const;
type Route = (request: IncomingMessage, response: ServerResponse) => unknown;

/** A server that lists `tools` as they are, two to a page, and answers a call with what it received. */
export const listing = (tools: object[]) => () => {
  const server = new Server({ name: "listing", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", ({ params }) => {
    const end = Number(params?.cursor ?? 0) + 2;
    const nextCursor = end < tools.length ? `${end}` : undefined;
    return { tools: tools.slice(end - 2, end) as never, nextCursor };
  });
  server.setRequestHandler("tools/call", ({ params }) => ({
    content: [],
    structuredContent: { received: params.arguments },
  }));
  return server;
};

/** The office server, or another in its place, on loopback. */
export async function startOffice(wire: (typeof WIRES)[number] = "modern", create = createOffice) {
  const office = {
    bookings: [] as unknown[],
    extraTools: [] as string[],
    countWrites: false,
    hold: undefined as Promise<unknown> | undefined,
    /** Takes requests and never answers. */
    mute: false,
    requests: [] as IncomingMessage[],
    /** Drops every connection and forgets every session, as a restart does. */
    restart() {
      route = routeFor();
      server.closeAllConnections();
    },
    forgetSessions: () => void (route = routeFor()),
    die: () => new Promise(() => setTimeout(office.restart, 20)),
  };
  const routeFor = () => ROUTES[wire](() => create(office));
  let route = routeFor();
  const server = createServer((request, response) => {
    office.requests.push(request);
    if (!office.mute) route(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
  const entry = { url, trusted: true, ...PATIENT, ...(wire === "sse" && { type: "sse" as const }) };
  return { office, entry };
}

const ROUTES = {
  modern: (create: typeof createOffice): Route => toNodeHandler(createMcpHandler(create)),

  sessions(create: typeof createOffice): Route {
    const sessions = new Map<unknown, NodeStreamableHTTPServerTransport>();
    return async (request, response) => {
      const id = request.headers["mcp-session-id"];
      if (id)
        return sessions.get(id)?.handleRequest(request, response) ?? response.writeHead(404).end();
      const transport: NodeStreamableHTTPServerTransport = new NodeStreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (session) => void sessions.set(session, transport),
      });
      await create().connect(transport);
      return transport.handleRequest(request, response);
    };
  },

  sse(create: typeof createOffice): Route {
    const sessions = new Map<unknown, Transport>();
    return async (request, response) => {
      if (request.method === "POST") {
        const session = sessions.get(request.url);
        session?.onmessage?.((await json(request)) as JSONRPCMessage);
        return response.writeHead(session ? 202 : 404).end();
      }
      const endpoint = `/messages/${randomUUID()}`;
      const send = async (message: unknown) =>
        void response.write(`data: ${JSON.stringify(message)}\n\n`);
      sessions.set(endpoint, { start: async () => {}, close: async () => {}, send });
      await create().connect(sessions.get(endpoint));
      return response
        .writeHead(200, { "content-type": "text/event-stream" })
        .write(`event: endpoint\ndata: ${endpoint}\n\n`);
    };
  },
};
