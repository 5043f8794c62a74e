import { createHash, randomUUID } from "node:crypto";
import type { TurnRecord } from "../../agent/events.js";
import type { Core } from "../../app/core.js";
import { describeError } from "../../common/log.js";
import type { AuditRecord } from "../../pipeline/step.js";
import { type Insights, readReport } from "./report.js";
import {
  type CallRow,
  dropInsightsBefore,
  type Rating,
  saveInsights,
  saveRating,
  type TurnRow,
  unlinkInsightsBefore,
} from "./store.js";

export const KEPT_DAYS = 365;
/** An answer can be rated through this many further days. After that, its row is nobody's. */
const RATED_DAYS = 1;
const WRITE_AFTER_MS = 200;
/** Calls made outside a conversation never get a turn, so only the latest requests are kept. */
const TIMED_REQUESTS = 2000;
const DAY_MS = 86_400_000;

/** Each writes the batch that its core has waiting. */
const writers = new WeakMap<Core, () => Promise<void>>();

/** Keeps the counts that HR's dashboard shows. They are written in batches, after the answer. */
export function recordTurns(core: Core): void {
  if (writers.has(core)) return;
  writers.set(core, write);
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
    const day = daysAgo(core, 0);
    turns.push(turnRow(turn, day));
    calls.push(...callRows(turn, timed, day));
    timer ??= core.database.detached(() => setTimeout(write, WRITE_AFTER_MS));
  }

  function write(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    if (turns.length === 0) return written;
    const batch = [turns.splice(0), calls.splice(0)] as const;
    written = written
      .then(() => saveInsights(core.database, ...batch))
      .then(() => dropInsightsBefore(core.database, daysAgo(core, KEPT_DAYS)))
      .then(() => unlinkInsightsBefore(core.database, daysAgo(core, RATED_DAYS)))
      .catch((error: unknown) =>
        core.log.warn({ cause: describeError(error) }, "The dashboard's counts were not saved"),
      );
    return written;
  }

  core.events.on("call", onCall).on("turn", onTurn);
  core.onClose(() => {
    core.events.off("call", onCall).off("turn", onTurn);
    return write();
  });
}

export async function rateAnswer(
  core: Core,
  answer: Pick<TurnRecord, "userId" | "requestId">,
  rating: Rating,
): Promise<void> {
  await writers.get(core)?.();
  await saveRating(core.database, digestOf(answer), rating);
}

export async function readInsights(core: Core, days: number): Promise<Insights> {
  await writers.get(core)?.();
  return readReport(core.database, daysAgo(core, days - 1), daysAgo(core, 0));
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

function daysAgo({ config }: Core, days: number): string {
  return new Date(config.clock().getTime() - days * DAY_MS).toISOString().slice(0, 10);
}
