import type { Capability, Deps } from "../capability.js";
import { recordTurns } from "./recorder.js";
import { tables } from "./tables.js";

export const insights = {
  tables,
  open: (deps: Deps) => ({ tools: [], ...recordTurns(deps) }),
} satisfies Capability;
