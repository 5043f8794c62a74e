import { randomUUID } from "node:crypto";
import { within } from "../../common/async.js";
import { type Fields, isRecord } from "../../common/json.js";
import { describeError } from "../../common/log.js";
import type { ToolResult } from "../result.js";
import { alternativesOf, choicesOf, propertiesOf } from "../schema.js";
import type { AuditLog, AuditRecord, Step, StepDeps } from "../step.js";
import type { Tool } from "../tool.js";

/** With these outcomes the arguments may never have passed validation. */
const UNCHECKED = ["invalid_arguments", "forbidden", "internal"];

export interface AuditDeps extends StepDeps {
  audit: AuditLog;
  /** How long a result waits for its closing record. Default: until that is saved. */
  auditWaitMs?: number | undefined;
  onCall(record: AuditRecord): void;
}

export function audit(deps: AuditDeps): Step {
  return async (call, next) => {
    const { tool, context } = call;
    const started = performance.now();
    const opening = {
      id: randomUUID(),
      at: new Date().toISOString(),
      userId: context.user.id,
      tool: tool.name,
      requestId: context.requestId ?? null,
      confidential: tool.sensitivity === "confidential",
    };
    const recordOf = (outcome: AuditRecord["outcome"]): AuditRecord => ({
      ...opening,
      args: redactArguments(call.input, tool, !UNCHECKED.includes(outcome)),
      outcome,
      durationMs: Math.round(performance.now() - started),
    });

    const result = await next({ ...call, record: (outcome) => deps.audit.save(recordOf(outcome)) });
    const record = recordOf(outcomeOf(result));
    // A write's record names what it made, and so does a confidential one, which is shown to that thing's readers.
    for (const name of result.ok ? (tool.audited ?? []) : []) {
      const namesIt = record.confidential || (tool.effect === "write" && name.endsWith("_id"));
      if (namesIt && typeof result[name] === "string") record.args[name] ??= result[name];
    }
    await saveRecord(deps, record).catch((error: unknown) => {
      // A write that was done has its record already, and must not be reported as failed.
      if (tool.effect === "read") throw error;
    });
    deps.onCall(record);
    return result;
  };
}

/** Resolves once the record is saved or the wait is over. A failure is logged, however late. */
export function saveRecord(
  { audit, auditWaitMs, log }: Omit<AuditDeps, "onCall">,
  record: AuditRecord,
): Promise<void> {
  const saved = audit.save(record);
  saved.catch((error: unknown) =>
    log.error({ cause: describeError(error) }, "An audit record was not saved"),
  );
  return auditWaitMs === undefined ? saved : within(auditWaitMs, saved);
}

function outcomeOf(result: ToolResult): AuditRecord["outcome"] {
  if (!result.ok) return result.code;
  return result.duplicate === true ? "duplicate" : "ok";
}

const REDACTED = "[redacted]";
const MAX_FIELDS = 30;
const MAX_TEXT = 64;
// A day, a month or a floor, and never a sum of money.
const SMALL = 31;

/**
 * The arguments as the audit keeps them: values that cannot be a sum of money or anyone's words and, once
 * they are known to be `valid`, those that the tool lists as audited.
 */
function redactArguments(input: unknown, { audited = [], schema }: Tool, valid: boolean): Fields {
  if (!isRecord(input)) return {};
  const isChoice = (name: string, value: unknown): boolean =>
    alternativesOf(propertiesOf(schema.json)[name], schema.json).some((option) =>
      choicesOf(option)?.includes(value),
    );
  const fields = Object.entries(input).slice(0, MAX_FIELDS);
  return Object.fromEntries(
    fields.map(([name, value]) => {
      const kept =
        isHarmless(value) ||
        (valid && audited.includes(name) && isShort(value)) ||
        isChoice(name, value);
      return [name.slice(0, MAX_TEXT), kept ? value : REDACTED];
    }),
  );
}

function isHarmless(value: unknown): boolean {
  if (typeof value === "number") return Number.isInteger(value) && value >= 0 && value <= SMALL;
  return (
    typeof value === "boolean" || (typeof value === "string" && /^\d{4}-\d\d(-\d\d)?$/.test(value))
  );
}

function isShort(value: unknown): boolean {
  return typeof value === "string" ? value.length <= MAX_TEXT : typeof value === "number";
}
