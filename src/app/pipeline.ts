import { createPipeline, type Pipeline } from "../runtime/pipeline.js";
import { auditStore } from "../store/audit.js";
import { ledgerStore } from "../store/ledger.js";
import { rateLimitStore } from "../store/rate-limits.js";
import type { Core } from "./core.js";

export function openPipeline({ database, log, events }: Core): Pipeline {
  return createPipeline({
    audit: auditStore(database),
    ledger: ledgerStore(database),
    limiter: rateLimitStore(database),
    log,
    onCall: (record) => events.emit("call", record),
  });
}
