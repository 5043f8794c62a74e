import { Hono } from "hono";
import type { Core } from "../../app/core.js";
import type { Toolbox } from "../../app/toolbox.js";
import type { Caller } from "../../runtime/tool.js";

type SignedIn = { Variables: { user: Caller } };

/** What the page needs beside the LangGraph API. Mount it at /api, behind sign-in. */
export function portalRoutes(_core: Core, _toolbox: Toolbox): Hono<SignedIn> {
  return new Hono<SignedIn>();
}
