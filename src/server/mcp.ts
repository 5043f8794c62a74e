import type { Core } from "../app/core.js";
import type { Toolbox } from "../app/toolbox.js";
import { once } from "../common/async.js";
import { parseJson } from "../common/json.js";
import { describeError } from "../common/log.js";
import type { Caller } from "../pipeline/tool.js";
import { checkSize } from "./refusals.js";

type ServerName = "calendar" | "hr";

/** Both MCP servers over streamable HTTP, on both revisions, with no session. `user` has signed in. */
export function mcpHandler(
  core: Core,
  toolbox: Toolbox,
): (name: ServerName, request: Request, user: Caller) => Promise<Response> {
  const load = once(async () => {
    const [{ createMcpHandler }, { calendarServer, hrServer }] = await Promise.all([
      import("@modelcontextprotocol/server"),
      import("../app/mcp-servers/servers.js"),
    ]);
    const servers = {
      calendar: calendarServer(core, toolbox.pipeline),
      hr: hrServer(core, toolbox),
    };
    return { createMcpHandler, servers };
  });
  const onerror = (error: Error): void =>
    core.log.warn({ cause: describeError(error) }, "An MCP request failed");

  return async (name, request, user) => {
    checkSize(parseJson(await request.clone().text()));
    const { createMcpHandler, servers } = await load();
    // An identity that the client claims counts for nothing here.
    return createMcpHandler(() => servers[name](async () => user), { onerror }).fetch(request);
  };
}
