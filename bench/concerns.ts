// How often a message is offered the confidential route.
// npm run bench:run -- concerns [folder with hr-questions.jsonl and off-topic.jsonl] [--misses]
// The files in bench/data are model-written. The detector was tuned on all but those named held-out.
import { readFileSync } from "node:fs";
import { soundsLikeConcern } from "../src/hr/cases/phrasing/notice.js";
import { readQuestions, share } from "./support/questions.js";

const [folder] = process.argv.slice(2).filter((arg) => arg !== "--misses");

function report(label: string, messages: string[], wanted: boolean) {
  console.log(
    `${label.padEnd(44)}${share(messages.filter(soundsLikeConcern).length, messages.length)}`,
  );
  if (!process.argv.includes("--misses")) return;
  for (const message of messages)
    if (soundsLikeConcern(message) !== wanted) console.log(`    ${message}`);
}

const written = (name: string) =>
  readFileSync(new URL(`data/concerns-${name}.txt`, import.meta.url), "utf8")
    .trim()
    .split("\n");

report("Sensitive, held out", written("held-out"), true);
report("Ordinary near misses, held out", written("ordinary-held-out"), false);
report("Sensitive, tuned on", written("tuning"), true);
report("Ordinary near misses, tuned on", written("ordinary"), false);
if (folder) {
  const hr = readQuestions(folder, "hr-questions", "all");
  const everyday = hr.filter(({ intent }) => /^(pto_|payday|next_holiday)/.test(intent));
  const texts = (questions: typeof hr) => questions.map(({ question }) => question);
  report("Leave, payday and holiday questions", texts(everyday), false);
  report("All HR questions", texts(hr), false);
  report("Off-topic questions", texts(readQuestions(folder, "off-topic", "all")), false);
}
