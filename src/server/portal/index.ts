import { type Context, Hono } from "hono";
import { z } from "zod";
import type { Core } from "../../app/core.js";
import type { Toolbox } from "../../app/toolbox.js";
import { KEPT_DAYS } from "../../hr/insights/recorder.js";
import { callerOf } from "../../hr/people/callers.js";
import { DEMO_PEOPLE } from "../../hr/people/demo.js";
import type { Pipeline } from "../../pipeline/pipeline.js";
import { toolContext } from "../../pipeline/tool.js";
import { bodyOf, checked, Refusal } from "../refusals.js";
import { hrOnly, type SignedIn } from "../sign-in.js";
import { importRoutes } from "./imports.js";

const callBody = z.strictObject({
  args: z.record(z.string(), z.unknown()).default({}),
  requestId: z
    .string()
    .regex(/^[\w-]{8,100}$/)
    .optional(),
});

const period = z.object({ days: z.coerce.number().int().min(1).max(KEPT_DAYS).default(30) });

const ratingBody = z.strictObject({
  requestId: z.string().max(200),
  rating: z.enum(["up", "down"]).nullable(),
});

/** What the page needs beside the LangGraph API. Mounted at /api, behind sign-in. */
export function portalRoutes(core: Core, toolbox: Toolbox): Hono<SignedIn> {
  return new Hono<SignedIn>()
    .route("/tools", toolRoutes(toolbox))
    .route("/import", importRoutes(core))
    .get("/insights", hrOnly, async (c) =>
      c.json(await core.hr().insights.report(checked(period, c.req.query()).days)),
    )
    .get("/insights/servers", hrOnly, async (c) => c.json(await toolbox.mcp.health()))
    .post("/ratings", async (c) => {
      const { requestId, rating } = await bodyOf(c, ratingBody);
      await core.hr().insights.rate({ userId: c.var.user.id, requestId }, rating);
      return c.body(null, 204);
    })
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

/**
 * The screens' one way to read and write: the built-in tools, through the whole pipeline. A tool's
 * own refusal is a result, and so has status 200.
 */
function toolRoutes({ builtIn, pipeline }: Toolbox): Hono<SignedIn> {
  async function callOf(c: Context<SignedIn>): Promise<Parameters<Pipeline["prepare"]>> {
    const tool = builtIn.find(({ name }) => name === c.req.param("name"));
    if (!tool) throw new Refusal(404, "There is no such built-in tool.");
    const { args, requestId } = await bodyOf(c, callBody);
    if (tool.effect === "write" && !requestId)
      throw new Refusal(422, "A write needs a requestId, so that a retry happens once.");
    return [tool, args, toolContext({ user: c.var.user, requestId })];
  }

  return new Hono<SignedIn>()
    .post("/:name", async (c) => c.json(await pipeline.call(...(await callOf(c)))))
    .post("/:name/preview", async (c) => c.json(await pipeline.prepare(...(await callOf(c)))));
}
