import { z } from "zod";

/** The `mcpServers` section of hrdesk.json. */
export const mcpServersSettings = z.record(z.string(), z.looseObject({})).default({});

export type McpServers = z.input<typeof mcpServersSettings>;
