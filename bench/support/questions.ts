import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";

export interface Question {
  question: string;
  intent: string;
}

/** `tuning` may be studied. Published figures come from `held-out`. */
export type Half = "tuning" | "held-out" | "all";

/** Reads hr-questions.jsonl or off-topic.jsonl: one `{ question, intent }` to a line. */
export function readQuestions(folder: string, file: string, half: Half): Question[] {
  const halfOf = ({ question }: Question): Half =>
    createHash("sha256").update(question).digest()[0]! % 2 === 0 ? "tuning" : "held-out";
  return readFileSync(join(folder, `${file}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Question)
    .filter((question) => half === "all" || halfOf(question) === half);
}

export function share(count: number, total: number): string {
  return `${((100 * count) / total).toFixed(1)}% (${count}/${total})`;
}
