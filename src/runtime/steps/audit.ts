import { randomUUID } from "node:crypto";
import type { AuditLog, AuditRecord } from "../ports.js";
import { redactArguments } from "../redact.js";
import type { ToolResult } from "../result.js";
import type { Step } from "../step.js";

/** With these outcomes the arguments may never have passed validation. */
const UNCHECKED = ["invalid_arguments", "forbidden", "internal"];

export function audit(log: AuditLog, announce: (record: AuditRecord) => void): Step {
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

    let recorded = false;
    const result = await next({
      ...call,
      async record(outcome) {
        await log.save(recordOf(outcome));
        recorded = true;
      },
    });
    const record = recordOf(outcomeOf(result));
    await log.save(record).catch((error: unknown) => {
      // A write that is done, and already has its record, must not be reported as failed.
      if (!recorded) throw error;
    });
    announce(record);
    return result;
  };
}

function outcomeOf(result: ToolResult): AuditRecord["outcome"] {
  if (!result.ok) return result.code;
  return result.duplicate === true ? "duplicate" : "ok";
}
