import { createHash } from "node:crypto";
import { canonicalJson } from "./json.js";
import type { Call } from "./step.js";

/** Two writes with one key are the same write. */
export function writeKey({ tool, args, context }: Call): string {
  const identity = context.requestId
    ? canonicalJson(tool.sameWhen ? tool.sameWhen(args) : args)
    : canonicalJson(args, (text) => text.trim().toLowerCase());
  const parts = [context.user.id, context.requestId ?? null, tool.name, identity];
  return createHash("sha256").update(JSON.stringify(parts)).digest("base64url");
}
