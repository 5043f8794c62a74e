import type { Caller } from "../pipeline/tool.js";

/** The Hono environment of every route behind sign-in. */
export type SignedIn = { Variables: { user: Caller } };

export interface Visitor {
  user: Caller;
  /** On the demo company, with no credential and nobody picked: they may ask as any person. */
  anyone: boolean;
}

export type Visited = { Variables: Visitor };
