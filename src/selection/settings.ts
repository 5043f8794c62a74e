import { z } from "zod";

/** The `selection` section of hrdesk.json. */
export const selectionSettings = z
  .strictObject({
    strategy: z.enum(["auto", "all", "routing", "retrieval", "delegation"]).default("auto"),
    /** What the tool definitions in one request may cost, under retrieval. */
    toolTokens: z.int().min(200).max(100_000).default(1500),
    /** Tools that routing and retrieval never hide. */
    alwaysOffer: z.array(z.string()).max(32).default([]),
    /** The groups and MCP servers that sit behind sub-agents. Under `delegation`, by default all. */
    delegate: z.array(z.string()).optional(),
    /** An OpenAI-compatible endpoint, which makes tool and policy search hybrid. */
    embeddings: z
      .strictObject({
        url: z.url({ protocol: /^https?$/ }),
        model: z.string().min(1),
        timeoutMs: z.int().min(1).max(60_000).default(1500),
      })
      .optional(),
  })
  .prefault({});

export type SelectionSettings = z.output<typeof selectionSettings>;
