import { Hono } from "hono";
import { z } from "zod";
import type { Core } from "../../app/core.js";
import { IMPORT_KINDS } from "../../app/imports/index.js";
import { uploader } from "../../app/imports/uploads.js";
import { rateLimitStore } from "../../db/counters.js";
import type { ImportOptions } from "../../import/report.js";
import { checked, Refusal } from "../refusals.js";
import { hrOnly, type SignedIn } from "../sign-in.js";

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
export function importRoutes(core: Core): Hono<SignedIn> {
  const upload = uploader(core);
  return new Hono<SignedIn>().post("/", hrOnly, async (c) => {
    const by = c.var.user.id;
    const { kind, name, ...options } = checked(uploadQuery, c.req.query());
    if (core.demo && !options.dryRun)
      throw new Refusal(403, "The demo company takes no imports. It can only check a file.");
    if (await rateLimitStore(core.database).take(`import:${by}`, UPLOADS))
      throw new Refusal(429, "Too many uploads. Try again in a minute.");
    const report = await upload({ kind, fileName: name, options, by }, c.req.raw.body ?? []);
    return c.body(report, 200, { "content-type": "application/json" });
  });
}
