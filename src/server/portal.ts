import { type Context, type Handler, Hono, type MiddlewareHandler } from "hono";
import { z } from "zod";
import type { Core } from "../app/core.js";
import { IMPORT_KINDS } from "../app/imports/index.js";
import { uploader } from "../app/imports/uploads.js";
import { receiptOf } from "../app/receipt.js";
import type { Toolbox } from "../app/toolbox.js";
import { rateLimitStore } from "../db/counters.js";
import { KEPT_DAYS } from "../hr/insights/recorder.js";
import { callerOf } from "../hr/people/callers.js";
import { DEMO_PEOPLE } from "../hr/people/demo.js";
import type { ImportOptions } from "../import/report.js";
import type { Pipeline } from "../pipeline/pipeline.js";
import { toolContext } from "../pipeline/tool.js";
import { bodyOf, checked, Refusal } from "./refusals.js";
import type { Visited } from "./sign-in.js";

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

const hrOnly: MiddlewareHandler<Visited> = (c, next) => {
  if (!c.var.user.roles.includes("hr")) throw new Refusal(403, "This is for HR only.");
  return next();
};

/** What the page needs beside the LangGraph API. Mounted at /api, behind sign-in. */
export function portalRoutes(core: Core, toolbox: Toolbox): Hono<Visited> {
  return new Hono<Visited>()
    .route("/tools", toolRoutes(toolbox))
    .post("/import", hrOnly, importHandler(core))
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
 * own refusal is a result, and so has status 200. A write that was done comes with its `receipt`.
 */
function toolRoutes({ builtIn, pipeline }: Toolbox): Hono<Visited> {
  async function callOf(c: Context<Visited>): Promise<Parameters<Pipeline["prepare"]>> {
    const tool = builtIn.find(({ name }) => name === c.req.param("name"));
    if (!tool) throw new Refusal(404, "There is no such built-in tool.");
    const { args, requestId } = await bodyOf(c, callBody);
    if (tool.effect === "write" && !requestId)
      throw new Refusal(422, "A write needs a requestId, so that a retry happens once.");
    return [tool, args, toolContext({ user: c.var.user, requestId })];
  }

  return new Hono<Visited>()
    .post("/:name", async (c) => {
      const [tool, args, context] = await callOf(c);
      const result = await pipeline.call(tool, args, context);
      const receipt = receiptOf(tool, args, result);
      return c.json(receipt ? { ...result, receipt } : result);
    })
    .post("/:name/preview", async (c) => c.json(await pipeline.prepare(...(await callOf(c)))));
}

const UPLOADS = { calls: 30, perSeconds: 60 };

const text = z
  .string()
  .regex(/^\P{Cc}{1,255}$/u)
  .optional();

const lines = z
  .string()
  .transform((all) => all.split(/\r?\n/).filter((line) => line.trim()))
  .optional();

const uploadQuery = z.strictObject({
  kind: z.enum(IMPORT_KINDS),
  name: text.unwrap(),
  // Nothing is written unless the request says so.
  dryRun: z.stringbool().default(true),
  replace: z.stringbool().optional(),
  map: lines,
  samePerson: lines,
  sameName: z.enum(["replace", "keep"]).optional(),
  year: text,
  calendar: text,
  currency: text,
  country: text,
  dateOrder: text,
  decimal: text,
  period: text,
  leaveType: text,
  sheet: text,
  encoding: text,
  region: text,
} satisfies Record<keyof ImportOptions | "kind" | "name" | "sameName", z.ZodType>);

/** The body is the file. The query holds its kind, its name and the flags of `hrdesk import`. */
function importHandler(core: Core): Handler<Visited> {
  const upload = uploader(core);
  return async (c) => {
    const by = c.var.user.id;
    const { kind, name, ...options } = checked(uploadQuery, c.req.query());
    if (core.demo && !options.dryRun)
      throw new Refusal(403, "The demo company takes no imports. It can only check a file.");
    if (await rateLimitStore(core.database).take(`import:${by}`, UPLOADS))
      throw new Refusal(429, "Too many uploads. Try again in a minute.");
    const report = await upload({ kind, fileName: name, options, by }, c.req.raw.body ?? []);
    return c.body(report, 200, { "content-type": "application/json" });
  };
}
