import { distance } from "fastest-levenshtein";
import { HelpdeskError } from "../common/errors.js";
import { failure } from "./result.js";
import { toSchema } from "./schema.js";
import { type Caller, legalToolName, mayCall, type Tool } from "./tool.js";

export interface Catalogue {
  all(): Promise<readonly Tool[]>;
  /** The tools that a caller may use. It is the same array until the catalogue changes. */
  toolsFor(user: Caller): Promise<readonly Tool[]>;
  /** The tool with this name or, when there is none, one that fails with `unknown_tool`. */
  resolve(name: string, user: Caller): Promise<Tool>;
}

/**
 * `remote` gives the same array until its list changes, and may look again for a `wanted` name.
 * A local tool wins a clash of names.
 */
export function createCatalogue(
  local: readonly Tool[],
  remote: (wanted?: string) => Promise<readonly Tool[]>,
): Catalogue {
  const own = byLegalName(local);
  let listed: { remote: readonly Tool[]; all: Tool[]; byRoles: Map<string, Tool[]> } | undefined;

  async function current(wanted?: string): Promise<NonNullable<typeof listed>> {
    const tools = await remote(wanted);
    if (listed?.remote !== tools) {
      // Tools for some roles come last, so that everyone's prompt begins alike for providers' caches.
      const all = [...own.values(), ...tools.filter((tool) => !own.has(tool.name))].sort(
        (a, b) => Number(Boolean(a.roles)) - Number(Boolean(b.roles)),
      );
      listed = { remote: tools, all, byRoles: new Map() };
    }
    return listed;
  }

  async function toolsFor(user: Caller): Promise<readonly Tool[]> {
    const { all, byRoles } = await current();
    const roles = user.roles.join();
    const tools = byRoles.get(roles) ?? all.filter((tool) => mayCall(user, tool));
    byRoles.set(roles, tools);
    return tools;
  }

  return {
    all: async () => (await current()).all,
    toolsFor,
    async resolve(name, user) {
      const legal = legalToolName(name);
      const found = own.get(legal) ?? findIn((await current(legal)).all, legal, name);
      return found ?? unknownTool(legal, await toolsFor(user));
    },
  };
}

function byLegalName(tools: readonly Tool[]): Map<string, Tool> {
  const named = new Map<string, Tool>();
  for (const tool of tools) {
    const name = legalToolName(tool.name);
    if (named.has(name)) throw new HelpdeskError("configuration", `Two tools are named "${name}".`);
    named.set(name, name === tool.name ? tool : { ...tool, name });
  }
  return named;
}

function findIn(tools: readonly Tool[], name: string, alias: string): Tool | undefined {
  const aliased = tools.filter((tool) => tool.alias === alias);
  return (
    tools.find((tool) => tool.name === name) ?? (aliased.length === 1 ? aliased[0] : undefined)
  );
}

/** Stands in for a missing tool, so that the call is limited and audited like any other. */
function unknownTool(name: string, permitted: readonly Tool[]): Tool {
  const nearest = permitted
    .map((tool) => ({ tool, gap: distance(name.toLowerCase(), tool.alias ?? tool.name) }))
    .sort((a, b) => a.gap - b.gap)
    .slice(0, 3);
  const [best] = nearest;
  const hint = `The nearest names are ${nearest.map(({ tool }) => tool.name).join(", ")}.`;
  return {
    name,
    unknown: true,
    description: "There is no such tool.",
    schema: toSchema({ type: "object" }),
    effect: "read",
    // A misspelt confidential call must not show in the open audit.
    sensitivity: best && best.gap < name.length / 2 ? best.tool.sensitivity : undefined,
    run: () => failure("unknown_tool", `There is no tool named ${name}.`, hint),
  };
}

/** Makes a value once for each object, and keeps it for as long as that lives. */
export function perObject<Key extends object, Value>(
  make: (key: Key) => Value,
): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key)!;
  };
}

/** An array of tools is the same until the catalogue changes. */
export const perCatalogue = <T>(make: (tools: readonly Tool[]) => T): typeof make =>
  perObject(make);
