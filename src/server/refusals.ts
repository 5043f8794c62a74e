import type { Context, ErrorHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import { ProviderUnreachable, SignInError } from "../app/access/oidc.js";
import { HelpdeskError, type RefusalCode, StorageError } from "../common/errors.js";
import { parseJson } from "../common/json.js";
import { describeError, type Log } from "../common/log.js";

export const NOT_SERVED = "hrdesk does not serve this. See docs/api.md.";

/** A request that is turned down, in words for whoever made it. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly status: ContentfulStatusCode,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

const STATUS: Record<RefusalCode, ContentfulStatusCode> = {
  invalid_input: 422,
  forbidden: 403,
  not_found: 404,
  busy: 409,
  configuration: 500,
  unavailable: 503,
};

/** An unexpected error may hold secrets, so only the log gets it. */
export function toRefusal(error: unknown, log: Log): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof StorageError)
    log.error({ cause: describeError(error.cause) }, error.message);
  if (error instanceof HelpdeskError) return new Refusal(STATUS[error.code], error.message);
  if (error instanceof SignInError) return new Refusal(401, error.message);
  if (error instanceof HTTPException) return new Refusal(error.status, error.message);
  if (error instanceof ProviderUnreachable) {
    log.warn({ cause: describeError(error.cause) }, "The identity provider did not answer");
    return new Refusal(503, error.message);
  }
  log.error({ cause: describeError(error) }, "A request failed");
  return new Refusal(500, "Something went wrong on our side.");
}

export function answerRefusals(log: Log): ErrorHandler {
  return (error, c) => {
    const { status, message, headers } = toRefusal(error, log);
    return c.json({ message }, status, headers);
  };
}

// Every bad value costs a report of its own, so their number is bounded before any is checked.
const MAX_VALUES = 5000;
const PROBLEMS_SHOWN = 5;
const PROBLEM_CHARACTERS = 1000;

export function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, PROBLEMS_SHOWN);
  throw new Refusal(422, z.prettifyError({ issues }).slice(0, PROBLEM_CHARACTERS));
}

/** The request's JSON, where no body at all is an empty object. `trim` drops what will not be read. */
export async function bodyOf<T>(
  c: Context,
  schema: z.ZodType<T>,
  trim = (body: unknown): unknown => body,
): Promise<T> {
  const body = trim(parseJson((await c.req.text()) || "{}"));
  if (body === undefined) throw new Refusal(400, "The body is not JSON.");
  checkSize(body);
  return checked(schema, body);
}

export function checkSize(body: unknown): void {
  const values = [body];
  for (const value of values) {
    if (typeof value !== "object" || value === null) continue;
    const inner = Object.values(value);
    if (values.length + inner.length > MAX_VALUES)
      throw new Refusal(422, `A request may hold ${MAX_VALUES} values.`);
    values.push(...inner);
  }
}
