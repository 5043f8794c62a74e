import { giveWay } from "../../common/async.js";
import { addDays } from "../../common/dates.js";
import type { Database } from "../../db/database.js";
import type { ErrorCode } from "../../pipeline/result.js";
import type { TurnRow } from "./tables.js";

type Tally = Record<"questions" | TurnRow["outcome"] | "offline" | "up" | "down", number>;

/** Null when nothing was timed. */
interface Latency {
  medianMs: number | null;
  p95Ms: number | null;
}

interface ToolReport extends Latency {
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

const TURN_KINDS = ["topic", "outcome", "offline", "rating"] as const;
const CALL_KINDS = ["tool", "outcome", "duration_ms"] as const;

/** How many took each number of milliseconds. */
type Histogram = Map<number, number>;

/** Adds up one day at a time, and lets other requests in between: SQLite answers without yielding. */
export async function readReport(
  { sql }: Database,
  since: string,
  until: string,
): Promise<Insights> {
  const howMany = sql.fn.countAll<number>().as("count");
  const total = noQuestions();
  const durations: Histogram = new Map();
  const topics = new Map<string | null, Tally>();
  const days = new Map<string, Tally>();
  const tools = new Map<string, { calls: number; errors: number; durations: Histogram }>();

  for (let day = since; day <= until; day = addDays(day, 1)) {
    const turns = sql.selectFrom("insight_turns").where("day", "=", day).select(howMany);
    const calls = sql.selectFrom("insight_calls").where("day", "=", day).select(howMany);
    await giveWay();
    const kinds = await turns.select(TURN_KINDS).groupBy(TURN_KINDS).execute();
    for (const { topic, outcome, offline, rating, count } of kinds) {
      const parts = [entryOf(topics, topic, noQuestions), entryOf(days, day, noQuestions)];
      for (const tally of [total, ...parts]) {
        tally.questions += count;
        tally[outcome] += count;
        tally.offline += offline * count;
        if (rating) tally[rating] += count;
      }
    }
    await giveWay();
    for (const time of await turns.select("duration_ms").groupBy("duration_ms").execute())
      addTime(durations, time);
    await giveWay();
    for (const call of await calls.select(CALL_KINDS).groupBy(CALL_KINDS).execute()) {
      const tool = entryOf(tools, call.tool, () => ({ calls: 0, errors: 0, durations: new Map() }));
      tool.calls += call.count;
      if (FAULTS.includes(call.outcome)) tool.errors += call.count;
      addTime(tool.durations, call);
    }
  }

  return {
    since,
    until,
    total,
    ...latency(durations),
    topics: Array.from(topics, ([topic, tally]) => ({ topic, ...tally })).sort(
      (a, b) => b.questions - a.questions,
    ),
    days: Array.from(days, ([day, tally]) => ({ day, ...tally })),
    tools: Array.from(tools, ([tool, { durations, ...counts }]) => ({
      tool,
      ...counts,
      ...latency(durations),
    })).sort((a, b) => b.errors - a.errors || b.calls - a.calls || a.tool.localeCompare(b.tool)),
  };
}

function noQuestions(): Tally {
  return { questions: 0, answered: 0, ticket: 0, unanswered: 0, offline: 0, up: 0, down: 0 };
}

function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key)!;
}

function addTime(
  histogram: Histogram,
  { duration_ms, count }: { duration_ms: number | null; count: number },
): void {
  if (duration_ms !== null) histogram.set(duration_ms, (histogram.get(duration_ms) ?? 0) + count);
}

function latency(histogram: Histogram): Latency {
  const times = Float64Array.from(histogram.keys()).sort();
  const timed = [...histogram.values()].reduce((sum, count) => sum + count, 0);
  const percentile = (share: number): number | null => {
    let ahead = Math.ceil(timed * share);
    return times.find((ms) => (ahead -= histogram.get(ms)!) <= 0) ?? null;
  };
  return { medianMs: percentile(0.5), p95Ms: percentile(0.95) };
}
