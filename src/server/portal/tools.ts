import { type Context, Hono } from "hono";
import { z } from "zod";
import type { Toolbox } from "../../app/toolbox.js";
import type { Pipeline } from "../../pipeline/pipeline.js";
import { toolContext } from "../../pipeline/tool.js";
import type { SignedIn } from "../context.js";
import { bodyOf, Refusal } from "../refusals.js";

const callBody = z.strictObject({
  args: z.record(z.string(), z.unknown()).default({}),
  requestId: z
    .string()
    .regex(/^[\w-]{8,100}$/)
    .optional(),
});

/**
 * The screens' one way to read and write: the built-in tools, through the whole pipeline. A tool's
 * own refusal is a result, and so has status 200.
 */
export function toolRoutes({ builtIn, pipeline }: Toolbox): Hono<SignedIn> {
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
