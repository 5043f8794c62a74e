import type { z } from "zod";
import { sharedTables, type TableRules } from "../db/personal-data.js";
import type { OutputsOf, Tool } from "../pipeline/tool.js";
import { calendar } from "./calendar/index.js";
import type { Capability, Deps } from "./capability.js";
import { cases } from "./cases/index.js";
import { documents } from "./documents/index.js";
import { insights } from "./insights/index.js";
import { leave } from "./leave/index.js";
import { pay } from "./pay/index.js";
import { people } from "./people/index.js";
import { policies } from "./policies/index.js";
import { tickets } from "./tickets/index.js";

/** Tools are listed, to people and to models, in this order. */
const CAPABILITIES = {
  leave,
  calendar,
  pay,
  documents,
  policies,
  tickets,
  cases,
  people,
  insights,
};

type Listed = typeof CAPABILITIES;
type AllOf<Union> = (Union extends unknown ? (each: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;
type Merged<Key extends keyof Capability> = AllOf<
  Extract<Listed[keyof Listed], Record<Key, unknown>>[Key]
>;

export const capabilities: readonly Capability[] = Object.values(CAPABILITIES);

function merged<Key extends keyof Capability>(key: Key): Merged<Key> {
  return Object.assign({}, ...capabilities.map((capability) => capability[key]));
}

export const SETTINGS_SECTIONS = merged("settings");
export const IMPORTERS = merged("importers");

/** This does not compile while a table has no rule. */
export const TABLE_RULES: Required<TableRules> = { ...merged("tables"), ...sharedTables };

export type HrSettings = { [Name in keyof Merged<"settings">]: z.output<Merged<"settings">[Name]> };

/** The capabilities, opened. */
export type Hr = { [Name in keyof Listed]: ReturnType<Listed[Name]["open"]> };

type BuiltIn = Hr[keyof Hr]["tools"][number];
type Untyped<Each> =
  Each extends Tool<string, infer Output> ? (unknown extends Output ? Each : never) : never;
type None<Found extends never> = Found;

/** What each built-in tool gives when it succeeds. This does not compile while one is a plain `Tool`. */
export type ToolOutputs = OutputsOf<BuiltIn | None<Untyped<BuiltIn>>>;

export function openCapabilities(deps: Deps<HrSettings>): Hr {
  const opened = Object.entries(CAPABILITIES).map(([name, { open }]) => [name, open(deps)]);
  return Object.fromEntries(opened) as Hr;
}
