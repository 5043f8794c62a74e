import { join } from "node:path";
import { z } from "zod";
import { HelpdeskError } from "../../common/errors.js";
import { packageFile } from "../../common/package-file.js";
import { createHub, type McpHub } from "../../mcp/hub.js";
import { type McpServers, mcpServersSettings, type ServerSpec } from "../../mcp/settings.js";
import type { Core } from "../core.js";
import { CALENDAR, childEnvironment } from "../mcp-servers/child.js";
import { calendarServerTools } from "./leave.js";
import { phrasing } from "./phrasing.js";

/** The calendar server, those of hrdesk.json, and `extra`. A later entry replaces one of the same name. */
export function openMcp(core: Core, extra?: McpServers): McpHub {
  const given = mcpServersSettings.safeParse(extra);
  if (!given.success) {
    throw new HelpdeskError(
      "configuration",
      `mcpServers is not valid:\n${z.prettifyError(given.error)}`,
    );
  }
  const { [CALENDAR]: replacement, ...others } = {
    ...core.config.settings.mcpServers,
    ...given.data,
  };
  const calendar = replacement ? { name: CALENDAR, settings: replacement } : ownCalendar(core);
  const hub = createHub(
    [
      { ...calendar, enrich: phrasing(core) },
      ...Object.entries(others).map(([name, settings]) => ({ name, settings })),
    ],
    { variables: core.config.env, cacheFolder: join(core.config.home, "mcp-cache"), log: core.log },
  );
  core.onClose(hub.close);
  return hub;
}

function ownCalendar(core: Core): ServerSpec {
  return {
    name: CALENDAR,
    ownTools: calendarServerTools(core),
    settings: {
      command: process.execPath,
      args: [packageFile("dist", "cli", "hrdesk.js"), "mcp", "calendar"],
      env: childEnvironment(core),
      // It overlaps get_holidays.
      excludeTools: ["list_holidays"],
      trusted: true,
      passIdentity: true,
      // It is known to start, so on a busy machine it is worth waiting for.
      startTimeoutMs: 15_000,
    },
  };
}
