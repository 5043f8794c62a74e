import { createHash, randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { TurnRecord } from "../../agent/events.js";
import { giveWay } from "../../common/async.js";
import { addDays } from "../../common/dates.js";
import { describeError } from "../../common/log.js";
import { type Database, readSetting, writeSetting } from "../../db/database.js";
import type { AuditRecord } from "../../pipeline/step.js";
import type { Deps } from "../capability.js";
import { type Insights, readReport } from "./report.js";
import type { CallRow, Rating, TurnRow } from "./tables.js";

export const KEPT_DAYS = 365;
/** An answer can be rated through this many further days. After that, its row is nobody's. */
const RATED_DAYS = 1;
const WRITE_AFTER_MS = 200;
/** Calls made outside a conversation never get a turn, so only the latest requests are kept. */
const TIMED_REQUESTS = 2000;

export interface Recorder {
  rate(answer: Pick<TurnRecord, "userId" | "requestId">, rating: Rating): Promise<void>;
  report(days: number): Promise<Insights>;
}

/** Keeps the counts that HR's dashboard shows. They are written in batches, after the answer. */
export function recordTurns(deps: Deps): Recorder {
  const { database, events, log } = deps;
  const timings = new Map<string, AuditRecord[]>();
  const turns: TurnRow[] = [];
  const calls: CallRow[] = [];
  let timer: NodeJS.Timeout | undefined;
  let written = Promise.resolve();

  function onCall(call: AuditRecord): void {
    if (!call.requestId) return;
    const key = JSON.stringify([call.userId, call.requestId]);
    timings.set(key, [...(timings.get(key) ?? []), call]);
    if (timings.size > TIMED_REQUESTS) timings.delete(timings.keys().next().value ?? key);
  }

  function onTurn(turn: TurnRecord): void {
    const key = JSON.stringify([turn.userId, turn.requestId]);
    const timed = timings.get(key) ?? [];
    timings.delete(key);
    if (turn.confidential) return;
    const day = daysAgo(deps, 0);
    turns.push(turnRow(turn, day));
    calls.push(...callRows(turn, timed, day));
    timer ??= database.detached(() => setTimeout(write, WRITE_AFTER_MS));
  }

  function write(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    if (turns.length === 0) return written;
    const batch = [turns.splice(0), calls.splice(0)] as const;
    written = written
      .then(() => saveInsights(database, ...batch))
      .then(age)
      .catch((error: unknown) =>
        log.warn({ cause: describeError(error) }, "The dashboard's counts were not saved"),
      );
    return written;
  }

  async function age(): Promise<void> {
    for (const table of ["insight_turns", "insight_calls"] as const)
      await database.sql.deleteFrom(table).where("day", "<", daysAgo(deps, KEPT_DAYS)).execute();
    await unlinkInsightsBefore(database, daysAgo(deps, RATED_DAYS));
  }

  events.on("call", onCall).on("turn", onTurn);
  deps.onClose(() => {
    events.off("call", onCall).off("turn", onTurn);
    return write();
  });
  return {
    async rate(answer, rating) {
      await write();
      // A turn that was never counted has no row, so its rating is not kept either.
      const turn = database.sql.updateTable("insight_turns").where("id", "=", digestOf(answer));
      await turn.set({ rating }).execute();
    },
    async report(days) {
      await write();
      return readReport(database, daysAgo(deps, days - 1), daysAgo(deps, 0));
    },
  };
}

function turnRow(turn: TurnRecord, day: string): TurnRow {
  // A ticket's topic is whatever was tried before it.
  const topics = turn.calls.flatMap(({ group }) => group ?? []);
  return {
    id: digestOf(turn),
    day,
    topic: topics.findLast((topic) => topic !== "tickets") ?? topics[0] ?? null,
    outcome: outcomeOf(turn),
    offline: turn.offline ? 1 : 0,
    duration_ms: Math.round(turn.durationMs),
    rating: null,
  };
}

function outcomeOf({ calls }: TurnRecord): TurnRow["outcome"] {
  if (calls.some(({ name, outcome }) => name === "raise_ticket" && outcome === "ok"))
    return "ticket";
  // "You have too little leave" and "you declined" are answers. A missing record or a fault is none.
  const answers = ["ok", "rejected", "declined", "forbidden"];
  const useful = calls.filter(({ name }) => name !== "raise_ticket");
  return useful.some(({ outcome }) => answers.includes(outcome)) ? "answered" : "unanswered";
}

function callRows({ calls }: TurnRecord, timed: AuditRecord[], day: string): CallRow[] {
  // A name that is no tool's was made up by a model, and may hold words from the question.
  const real = calls.filter(({ outcome }) => outcome !== "unknown_tool");
  return real.map(({ name, outcome }) => {
    const at = timed.findIndex(({ tool }) => tool === name);
    const [timing] = at < 0 ? [] : timed.splice(at, 1);
    return { id: randomUUID(), day, tool: name, outcome, duration_ms: timing?.durationMs ?? null };
  });
}

function digestOf({ userId, requestId }: Pick<TurnRecord, "userId" | "requestId">): string {
  return createHash("sha256")
    .update(JSON.stringify([userId, requestId]))
    .digest("base64url");
}

function daysAgo({ config }: Deps, days: number): string {
  return addDays(config.clock().toISOString().slice(0, 10), -days);
}

// Well under both databases' limits on a statement's parameters.
const ROWS_PER_INSERT = 1000;

export async function saveInsights(
  { sql }: Database,
  turns: readonly TurnRow[],
  calls: readonly CallRow[],
): Promise<void> {
  for (const [table, rows] of [
    ["insight_turns", turns],
    ["insight_calls", calls],
  ] as const) {
    for (let at = 0; at < rows.length; at += ROWS_PER_INSERT) {
      await sql
        .insertInto(table)
        .values(rows.slice(at, at + ROWS_PER_INSERT))
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
  }
}

const DONE_THROUGH = "insights.unlinked_through";

/** Gives older turns random keys, so that nobody can work out whose question or rating one was. */
async function unlinkInsightsBefore(database: Database, until: string): Promise<void> {
  const randomKey =
    database.location.kind === "sqlite"
      ? sql<string>`lower(hex(randomblob(16)))`
      : sql<string>`gen_random_uuid()::text`;
  const days = database.sql.selectFrom("insight_turns").select("day").where("day", "<", until);
  for (;;) {
    const done = (await readSetting(database, DONE_THROUGH)) ?? "";
    const next = await days.where("day", ">", done).orderBy("day").limit(1).executeTakeFirst();
    if (!next) return;
    const turns = database.sql.updateTable("insight_turns").where("day", "=", next.day);
    await turns.set({ id: randomKey }).execute();
    await writeSetting(database, DONE_THROUGH, next.day);
    await giveWay();
  }
}
