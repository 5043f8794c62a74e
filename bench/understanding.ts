// How well the keyless agent understands model-written messages and conversations.
// npm run bench:run -- understanding <folder with india/ and us/> [tuning|held-out|<folder>] [--misses]
// Set HRDESK_ENCODER=off for the n-grams alone. Only `tuning` may be studied.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { readJsonLines } from "./search/support.js";
import { share } from "./support/questions.js";
import { type Company, openCompany } from "./understanding/company.js";
import {
  type Conversation,
  endsRightly,
  gradeMessage,
  type Message,
} from "./understanding/grade.js";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: "boolean" } },
});
const [handbooks, set = "tuning"] = positionals;
if (!handbooks) throw new Error("Name the folder that holds the handbooks.");
const folder = resolve("bench", "understanding", set);

const companies: Record<string, Company> = {
  demo: await openCompany(),
  india: await openCompany(join(handbooks, "india")),
  us: await openCompany(join(handbooks, "us")),
  own: await openCompany(join(folder, "handbook")),
};

const rows: ReturnType<typeof gradeMessage>[] = [];
for (const message of readJsonLines<Message>(join(folder, "messages.jsonl")))
  rows.push(gradeMessage(message, await companies[message.handbook ?? "demo"]!.see(message)));
await Promise.all(Object.values(companies).map((company) => company.close()));

const talks = [];
for (const conversation of readJsonLines<Conversation>(join(folder, "conversations.jsonl"))) {
  // Each has a company of its own, since it may book leave.
  const company = await openCompany();
  const last = await company.converse(conversation);
  const got = JSON.stringify(
    [...last.calls, ...last.pending].map(({ name, args }) => [name, args]),
  );
  talks.push({
    right: endsRightly(conversation, last),
    note: `${conversation.turns.join(" → ")}\n      ${got} ${last.answer.slice(0, 120).replace(/\s+/g, " ")}\n      wanted ${JSON.stringify(conversation.expect)} ${conversation.says ?? ""}`,
  });
  await company.close();
}

function report<Row extends { note: string }>(
  label: string,
  of: Row[],
  key: keyof Row,
  wanted: boolean,
) {
  console.log(`${label.padEnd(56)}${share(of.filter((row) => row[key]).length, of.length)}`);
  for (const row of values.misses ? of : [])
    if (row[key] !== wanted) console.log(`    ${row.note}`);
}
const kind = (...kinds: string[]) => rows.filter((row) => kinds.includes(row.kind));
const ordinary = rows.filter((row) => row.kind !== "concern");

report("Right tool, or rightly none", rows, "right", true);
report("Wrong record shown, or wrong write proposed", rows, "wrong", false);
report("Corrections and follow-ups end in the right call", talks, "right", true);
report("Concerns offered the confidential route", kind("concern"), "offered", true);
report("Ordinary messages offered it", ordinary, "offered", false);
report("Ordinary messages shown a menu that lists it", ordinary, "listed", false);
report("Handbook questions answered in the chat", kind("covered"), "answered", true);
report("Uncovered ones given a passage", kind("uncovered"), "quoted", false);
report(
  "Off-topic or negated questions that send pay",
  kind("off_topic", "negated"),
  "sendsPay",
  false,
);
const answers = kind("covered").filter(({ quoted }) => quoted);
const characters = answers.reduce((sum, { length }) => sum + length, 0) / answers.length;
console.log(`${"Characters in a handbook answer".padEnd(56)}${characters.toFixed(0)}`);
