import { createHash } from "node:crypto";

/** A name that every provider accepts. It is stable, and distinct for distinct names. */
export function legalToolName(name: string): string {
  if (/^[a-zA-Z_][\w-]{0,63}$/.test(name)) return name;
  const readable = name.replace(/[^\w-]+/g, "_").replace(/^(?![a-zA-Z_])/, "_");
  // The tool's own name ends a prefixed one, so a long name loses its middle.
  const short = readable.length > 55 ? readable.slice(0, 15) + readable.slice(-40) : readable;
  return `${short}_${createHash("sha256").update(name).digest("hex").slice(0, 8)}`;
}
