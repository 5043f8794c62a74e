// How many true answers the check stops, how many untrue ones it lets by, and what it costs.
// npm run bench:run -- answers [tuning|held-out] [--show]
// The answers are model-written and model-labelled. Never study or tune on the held-out ones.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { AnswerCheck } from "../src/agent/check/answer-check.js";
import type { Shown } from "../src/agent/check/sources.js";
import { tally } from "../src/common/text.js";
import { type Case, play, type Played } from "./answers/play.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { show: { type: "boolean" } },
});
const cases: Case[] = readFileSync(`bench/answers/${positionals[0] ?? "tuning"}.jsonl`, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const played: Played[] = [];
for (const each of cases) played.push(await play(each));

/** In pieces of a token's size, and with none of the results read before. */
function check({ shown, answer }: { shown: Shown; answer: string }) {
  const thread = shown.thread.map((message) => Object.create(message));
  const pieces = answer.match(/[^]{1,4}/gu) ?? [];
  const started = performance.now();
  const checking = new AnswerCheck({ ...shown, thread });
  for (const piece of pieces) checking.push(piece);
  return { objection: checking.end().objection, ms: performance.now() - started };
}
const share = (part: unknown[], whole: unknown[]) =>
  `${part.length} of ${whole.length} (${((100 * part.length) / whole.length).toFixed(1)}%)`;

const stopped = played.filter((each) => each.stopped);
console.log(`True answers stopped: ${share(stopped, played)}`);
console.log(Object.fromEntries(tally(stopped.map(({ language }) => language))));
if (values.show) for (const each of stopped) console.log(check(each).objection, each.answer, "\n");

const times = played.map((each) => check(each).ms).sort((a, b) => a - b);
const at = (rank: number) => times[Math.ceil(times.length * rank) - 1].toFixed(2);
console.log(`Time an answer: p50 ${at(0.5)} ms, p95 ${at(0.95)} ms, longest ${at(1)} ms`);

// Each run of digits is changed in turn, by 1 to 9. The result may well be another true figure.
let step = 0;
const altered = played.flatMap(({ shown, answer }) =>
  [...answer.matchAll(/\d+/g)].map(({ 0: digits, index }) => {
    const other = String(Number(digits) + 1 + (step++ % 9)).padStart(digits.length, "0");
    return { shown, answer: answer.slice(0, index) + other + answer.slice(index + digits.length) };
  }),
);
const caught = altered.filter((each) => check(each).objection);
console.log(`Stopped with one number changed: ${share(caught, altered)}`);

const unwritten = played
  .filter(({ wrote }) => wrote)
  .map(({ shown, answer }) => {
    const asked = shown.thread.findLastIndex(({ type }) => type === "human");
    return { shown: { ...shown, thread: shown.thread.slice(0, asked + 1) }, answer };
  });
const missed = unwritten.filter((each) => !check(each).objection);
const exposed = unwritten.filter((each) => !missed.includes(each));
console.log(`Stopped when its write was never made: ${share(exposed, unwritten)}`);
if (values.show) for (const { answer } of missed) console.log(answer, "\n");
