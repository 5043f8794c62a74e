import type { Fields } from "../common/json.js";

export const ERROR_CODES = [
  "invalid_arguments",
  "unknown_tool",
  "not_found",
  "forbidden",
  "rejected",
  "declined",
  "rate_limited",
  "timeout",
  "unavailable",
  "outcome_unknown",
  "internal",
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

export type ToolSuccess = Fields & { ok: true };

/** `error` says what went wrong, in words fit for the user. `hint` says what to do next. */
export type ToolFailure = Fields & { ok: false; code: ErrorCode; error: string; hint: string };

export type ToolResult = ToolSuccess | ToolFailure;

export function failure(
  code: ErrorCode,
  error: string,
  hint: string,
  fields?: Fields,
): ToolFailure {
  return { ok: false, code, error, hint, ...fields };
}

/**
 * Thrown to fail with words that may be shown. Any other exception becomes `internal`.
 * A write that throws this promises that nothing was written, unless its code is `outcome_unknown`.
 */
export class ToolError extends Error {
  override readonly name = "ToolError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly hint: string,
    readonly fields?: Fields,
  ) {
    super(message);
  }

  toResult(): ToolFailure {
    return failure(this.code, this.message, this.hint, this.fields);
  }
}

/** What becomes of a write whose caller edited it. The edited call follows it. */
export const EDITED = failure(
  "declined",
  "You changed this, so it was not done as first shown.",
  "Do not call it again. The next call is the user's own version.",
);
