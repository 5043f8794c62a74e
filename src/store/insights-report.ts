import type { ErrorCode } from "../runtime/result.js";
import type { Database } from "./database.js";
import type { TurnRow } from "./insights.js";

export type Tally = Record<"questions" | TurnRow["outcome"] | "offline" | "up" | "down", number>;

/** Null when nothing was timed. */
export interface Latency {
  medianMs: number | null;
  p95Ms: number | null;
}

export interface ToolReport extends Latency {
  tool: string;
  calls: number;
  /** Faults only: a refusal, such as too little leave, is the tool at work. */
  errors: number;
}

export interface Insights extends Latency {
  /** The first and the last day counted, in UTC. */
  since: string;
  until: string;
  total: Tally;
  /** Most asked first. The topic of a question that needed no tool is null. */
  topics: (Tally & { topic: string | null })[];
  /** Only days that had a question. */
  days: (Tally & { day: string })[];
  tools: ToolReport[];
}

const FAULTS: readonly string[] = [
  "invalid_arguments",
  "rate_limited",
  "timeout",
  "unavailable",
  "outcome_unknown",
  "internal",
] satisfies ErrorCode[];

/** PostgreSQL gives a count as text. */
type Counted<Row> = Row & { count: string | number | bigint };

export async function readReport(
  { sql }: Database,
  since: string,
  until: string,
): Promise<Insights> {
  const count = sql.fn.countAll().as("count");
  const turns = sql.selectFrom("insight_turns").where((eb) => eb.between("day", since, until));
  const kinds = ["day", "topic", "outcome", "offline", "rating"] as const;
  const callKinds = ["tool", "outcome", "duration_ms"] as const;
  const [counts, durations, calls] = await Promise.all([
    turns.select(kinds).select(count).groupBy(kinds).orderBy("day").execute(),
    turns.select(["duration_ms", count]).groupBy("duration_ms").execute(),
    sql
      .selectFrom("insight_calls")
      .where((eb) => eb.between("day", since, until))
      .select(callKinds)
      .select(count)
      .groupBy(callKinds)
      .orderBy("tool")
      .execute(),
  ]);
  return {
    since,
    until,
    total: tally(counts),
    ...latency(durations),
    topics: grouped(counts, "topic")
      .map(([topic, rows]) => ({ topic, ...tally(rows) }))
      .sort((a, b) => b.questions - a.questions),
    days: grouped(counts, "day").map(([day, rows]) => ({ day, ...tally(rows) })),
    tools: grouped(calls, "tool")
      .map(([tool, rows]) => ({
        tool,
        calls: sum(rows),
        errors: sum(rows.filter(({ outcome }) => FAULTS.includes(outcome))),
        ...latency(rows),
      }))
      .sort((a, b) => b.errors - a.errors || b.calls - a.calls),
  };
}

function tally(rows: Counted<Pick<TurnRow, "outcome" | "offline" | "rating">>[]): Tally {
  const where = <Key extends keyof (typeof rows)[number]>(key: Key, value: unknown): number =>
    sum(rows.filter((row) => row[key] === value));
  return {
    questions: sum(rows),
    answered: where("outcome", "answered"),
    ticket: where("outcome", "ticket"),
    unanswered: where("outcome", "unanswered"),
    offline: where("offline", 1),
    up: where("rating", "up"),
    down: where("rating", "down"),
  };
}

function latency(rows: Counted<{ duration_ms: number | null }>[]): Latency {
  const timed = rows
    .filter((row) => row.duration_ms !== null)
    .sort((a, b) => Number(a.duration_ms) - Number(b.duration_ms));
  const percentile = (share: number): number | null => {
    let ahead = Math.ceil(sum(timed) * share);
    return timed.find((row) => (ahead -= Number(row.count)) <= 0)?.duration_ms ?? null;
  };
  return { medianMs: percentile(0.5), p95Ms: percentile(0.95) };
}

function sum(rows: Counted<unknown>[]): number {
  return rows.reduce((total, row) => total + Number(row.count), 0);
}

function grouped<Row, Key extends keyof Row>(rows: Row[], key: Key): [Row[Key], Row[]][] {
  const values = new Set(rows.map((row) => row[key]));
  return [...values].map((value) => [value, rows.filter((row) => row[key] === value)]);
}
