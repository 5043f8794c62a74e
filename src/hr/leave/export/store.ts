import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { HelpdeskError } from "../../../common/errors.js";
import { type Database, readSetting, writeSetting } from "../../../db/database.js";
import { nameKey } from "../../people/employee.js";
import { type LeaveDates, yearsOf } from "../days.js";
import {
  EMPLOYED_TO,
  parseDates,
  readerOf,
  type RequestQuery,
  selectRequests,
} from "../queries.js";
import { approvedDates, type LeaveRequest, unrecordedCost } from "../request.js";

// The numbers of the latest run to begin and of the latest to finish.
const BEGUN = "leave.export.begun";
const FINISHED = "leave.export.finished";
const ROWS_PER_READ = 5000;
const REQUESTS_PER_STEP = 200;

export interface SentRequest extends LeaveRequest {
  /** `recorded`, as the last export that finished left it. */
  sent: LeaveDates | null;
  /** Whether any export that finished has told of it. */
  wasSent: boolean;
}

/** Every request that may differ from what is recorded or was sent. */
export async function unsettledRequests(database: Database): Promise<SentRequest[]> {
  const finished = await runNumber(database, FINISHED);
  const query = selectRequests(database).where(({ eb, or, ref }) =>
    or([
      eb("leave_requests.status", "=", "approved").and("recorded", "=", 0),
      eb("leave_requests.status", "!=", "approved").and("recorded", "=", 1),
      eb("recorded_to", "<", ref("end_date")),
      eb(EMPLOYED_TO, "<", ref("end_date")),
      eb("revision", ">", 0),
      eb("export_run", ">", finished),
    ]),
  );
  return readAll(database, query, finished);
}

export function recordedRequests(database: Database): Promise<SentRequest[]> {
  return readAll(database, selectRequests(database).where("recorded", "=", 1), Infinity);
}

async function readAll(
  database: Database,
  query: RequestQuery,
  finished: number,
): Promise<SentRequest[]> {
  const requests: SentRequest[] = [];
  for (;;) {
    const page = query
      .where("leave_requests.id", ">", requests.at(-1)?.id ?? "")
      .orderBy("leave_requests.id")
      .limit(ROWS_PER_READ);
    const rows = await database.patiently(() => page.execute());
    const toRequest = await readerOf(database, rows);
    for (const row of rows) {
      const request = toRequest(row);
      const isUnfinished = (row.export_run ?? 0) > finished;
      const sent = isUnfinished ? parseDates(row.recorded_before) : request.recorded;
      const wasSent = sent !== null || (row.export_run !== null && !isUnfinished);
      requests.push({ ...request, sent, wasSent });
    }
    if (rows.length < ROWS_PER_READ) return requests;
  }
}

/** Gives the new run's number, and ends any run that is under way: its next step throws. */
export function beginRun(database: Database): Promise<number> {
  return betweenImports(database, async () => {
    const run = (await runNumber(database, BEGUN)) + 1;
    await writeSetting(database, BEGUN, String(run));
    return run;
  });
}

/** Records `requests`, a step at a time. The run counts only once the last step is done. */
export async function finishRun(
  database: Database,
  run: number,
  requests: readonly SentRequest[],
): Promise<void> {
  for (const batch of inSteps(requests)) {
    await step(database, run, async () => {
      for (const request of batch) await record(database, run, request);
    });
  }
  await step(database, run, () => writeSetting(database, FINISHED, String(run)));
}

/** One person's requests stay in one step, so that an import comes before all of them or after. */
function* inSteps(requests: readonly SentRequest[]): Generator<SentRequest[]> {
  const byPerson = new Map<string, SentRequest[]>();
  for (const request of requests) {
    byPerson.set(request.employeeId, [...(byPerson.get(request.employeeId) ?? []), request]);
  }
  const batch: SentRequest[] = [];
  for (const own of byPerson.values()) {
    if (batch.push(...own) >= REQUESTS_PER_STEP) yield batch.splice(0);
  }
  if (batch.length > 0) yield batch;
}

/** Runs `work` as one transaction. */
async function step(database: Database, run: number, work: () => Promise<void>): Promise<void> {
  const held = await betweenImports(database, async () => {
    const started = performance.now();
    if ((await runNumber(database, BEGUN)) !== run)
      throw new HelpdeskError("busy", "Another export began meanwhile.");
    await work();
    return performance.now() - started;
  });
  // SQLite has one write lock and no queue for it, so others get in only while it lies free.
  if (database.location.kind === "sqlite") await sleep(held);
}

async function runNumber(database: Database, setting: string): Promise<number> {
  return Number((await readSetting(database, setting)) ?? 0);
}

/** An import writes the same balances, so the two take turns. No booking waits for this lock. */
function betweenImports<T>(database: Database, work: () => Promise<T>): Promise<T> {
  return database.transaction(
    async () => {
      await database.lock("import");
      return work();
    },
    { patient: true },
  );
}

/** Marks it as recorded, fixes its days as those that were sent, and moves its cost into the balance. */
async function record(database: Database, run: number, request: SentRequest): Promise<void> {
  const { id, employeeId, leaveType, booked, recorded, sent } = request;
  const due = approvedDates(request);
  const row = database.sql.updateTable("leave_requests").where("id", "=", id);
  await row
    .set({
      recorded: due ? 1 : 0,
      recorded_to: due && due.end,
      recorded_dates: due && JSON.stringify(due),
      export_run: run,
      recorded_before: sent && JSON.stringify(sent),
    })
    .execute();
  // Dates that were changed since they were read stay changed, and are in the next export.
  const unchanged = row.where("revision", "=", request.revision);
  if (due) await unchanged.set({ days: JSON.stringify(booked.days), calendar_key: null }).execute();
  for (const year of yearsOf([...booked.days, ...(recorded?.days ?? [])])) {
    const days = unrecordedCost(request, "days", year);
    const hours = unrecordedCost(request, "hours", year);
    await database.sql
      .updateTable("balances")
      .set({
        thousandths: sql`case unit when 'days' then thousandths - ${days} else thousandths - ${hours} end`,
      })
      .where((eb) => eb.and({ employee_id: employeeId, leave_type_key: nameKey(leaveType), year }))
      .execute();
  }
}
