import { Hono } from "hono";
import type { Core } from "../../app/core.js";
import type { Toolbox } from "../../app/toolbox.js";
import { callerOf } from "../../hr/people/callers.js";
import { DEMO_PEOPLE } from "../../hr/people/demo.js";
import type { SignedIn } from "../context.js";
import { Refusal } from "../refusals.js";
import { importRoutes } from "./imports.js";
import { insightRoutes } from "./insights.js";
import { toolRoutes } from "./tools.js";

/** What the page needs beside the LangGraph API. Mounted at /api, behind sign-in. */
export function portalRoutes(core: Core, toolbox: Toolbox): Hono<SignedIn> {
  return new Hono<SignedIn>()
    .route("/tools", toolRoutes(toolbox))
    .route("/import", importRoutes(core))
    .route("/", insightRoutes(core, toolbox))
    .get("/documents/:id{DOC-\\d+}", async (c) => {
      const document_id = c.req.param("id");
      // The tool is what puts a download under the rate limit and in the audit.
      const found = await toolbox.callTool("get_document", { document_id }, { user: c.var.user });
      if (!found.ok) throw new Refusal(found.code === "rate_limited" ? 429 : 404, found.error);
      const document = await core.hr().documents.read(c.var.user, document_id);
      if (!document) throw new Refusal(404, `${document_id} is not ready.`);
      return c.body(document.bytes, 200, {
        "Content-Type": document.mediaType,
        "Content-Disposition": `attachment; filename*=UTF-8''${encodeURIComponent(document.fileName)}`,
      });
    })
    .get("/demo/people", async (c) => {
      if (!core.demo) throw new Refusal(404, "This is not the demo company.");
      const people = await Promise.all(DEMO_PEOPLE.map(({ id }) => callerOf(core, id)));
      return c.json(people.map(({ id, name, roles, today }) => ({ id, name, roles, today })));
    });
}
