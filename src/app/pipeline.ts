import { auditStore } from "../db/audit.js";
import { BUSY } from "../db/faults.js";
import { ledgerStore } from "../db/ledger.js";
import { rateLimitStore } from "../db/rate-limits.js";
import { createPipeline, type Pipeline } from "../pipeline/pipeline.js";
import type { AuditLog, AuditRecord } from "../pipeline/step.js";
import type { Core } from "./core.js";

// Longer than that, an import holds the write lock, and the record is saved once it is free.
const SQLITE_AUDIT_WAIT_MS = 50;

export function openPipeline({ database, log, events, onClose }: Core): Pipeline {
  const audit = auditStore(database);
  const onSqlite = database.location.kind === "sqlite";
  return createPipeline({
    audit: onSqlite ? outlastingLocks(audit, onClose) : audit,
    auditWaitMs: onSqlite ? SQLITE_AUDIT_WAIT_MS : undefined,
    ledger: ledgerStore(database),
    limiter: rateLimitStore(database),
    log,
    onCall: (record) => events.emit("call", record),
  });
}

/** A record that has waited its minute for the lock waits on in a line, until hrdesk closes. */
function outlastingLocks(audit: AuditLog, onClose: Core["onClose"]): AuditLog {
  let open = true;
  onClose(() => (open = false));
  let line = Promise.resolve();
  const saveOr = (record: AuditRecord, whenBusy: AuditLog["save"]): Promise<void> =>
    audit
      .save(record)
      .catch((error: Error) =>
        open && error.message === BUSY ? whenBusy(record) : Promise.reject(error),
      );
  const insist: AuditLog["save"] = (record) => saveOr(record, insist);
  // After closing, one that gives up takes the rest of the line with it.
  const queue: AuditLog["save"] = (record) =>
    (line = line
      .catch((error: unknown) => open || Promise.reject(error))
      .then(() => insist(record)));
  return { save: (record) => saveOr(record, queue) };
}
