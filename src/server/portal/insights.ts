import { Hono } from "hono";
import { z } from "zod";
import type { Core } from "../../app/core.js";
import type { Toolbox } from "../../app/toolbox.js";
import { KEPT_DAYS } from "../../hr/insights/recorder.js";
import type { SignedIn } from "../context.js";
import { bodyOf, checked } from "../refusals.js";
import { hrOnly } from "./hr-only.js";

const period = z.object({ days: z.coerce.number().int().min(1).max(KEPT_DAYS).default(30) });

const ratingBody = z.strictObject({
  requestId: z.string().max(200),
  rating: z.enum(["up", "down"]).nullable(),
});

/** HR's dashboard, and the ratings that feed it. */
export function insightRoutes(core: Core, { mcp }: Toolbox): Hono<SignedIn> {
  return new Hono<SignedIn>()
    .get("/insights", hrOnly, async (c) =>
      c.json(await core.hr().insights.report(checked(period, c.req.query()).days)),
    )
    .get("/insights/servers", hrOnly, async (c) => c.json(await mcp.health()))
    .post("/ratings", async (c) => {
      const { requestId, rating } = await bodyOf(c, ratingBody);
      await core.hr().insights.rate({ userId: c.var.user.id, requestId }, rating);
      return c.body(null, 204);
    });
}
