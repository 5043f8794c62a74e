import type { Tool } from "../runtime/tool.js";

/** Makes a value once for each array of tools, which is the same until the catalogue changes. */
export function perCatalogue<T>(
  make: (tools: readonly Tool[]) => T,
): (tools: readonly Tool[]) => T {
  const made = new WeakMap<readonly Tool[], T>();
  return (tools) => {
    if (!made.has(tools)) made.set(tools, make(tools));
    return made.get(tools)!;
  };
}
