// What prefetch reads for each question, and what that costs. No model is asked, and nothing is timed.
import { HumanMessage } from "@langchain/core/messages";
import { freshEnv } from "../../test/support/home.js";
import { share } from "../support/questions.js";
import { openCompany } from "./company.js";
import { mean, printTable } from "./field.js";
import { type Label, meets, type Need, type Outcome, readLabels } from "./needs.js";

const CHARACTERS_PER_TOKEN = 4;

interface Turn {
  need: Need;
  read: (Outcome & { guess?: true })[];
}

async function turnsOf(as: string, labels: Label[]): Promise<Turn[]> {
  const { core, catalogue, offline, user, call, needs } = await openCompany(
    await freshEnv(),
    as,
    labels,
  );
  const tools = await catalogue.toolsFor(user);
  const turns: Turn[] = [];
  for (const need of needs) {
    const read: Turn["read"] = [];
    for (const one of await offline.predictReads([new HumanMessage(need.question)], {
      user,
      tools,
    }))
      read.push({ ...one, result: await call(one.name, one.args) });
    turns.push({ need, read });
  }
  await core.close();
  return turns;
}

const isRead = ({ need, read }: Turn) => read.some((one) => meets(need, one));
const shown = ({ need, read }: Turn): Turn => ({ need, read: read.filter(({ guess }) => !guess) });
const wrongOnes = ({ need, read }: Turn) =>
  read.filter((one) => !one.guess && one.result.ok && !meets(need, one));
const showsWrong = (isPassage: boolean) => (turn: Turn) =>
  wrongOnes(turn).some(({ name }) => (name === "search_policies") === isPassage);
const tokens = ({ read }: Turn) =>
  read.reduce((sum, { result }) => sum + JSON.stringify(result).length, 0) / CHARACTERS_PER_TOKEN;

export async function reads(path: string, misses = false) {
  const labels = readLabels(path);
  const turns: Turn[] = [];
  for (const asker of new Set(labels.map(({ as }) => as))) {
    const theirs = labels.filter(({ as }) => as === asker);
    turns.push(...(await turnsOf(asker, theirs)));
  }
  const count = (counts: (turn: Turn) => boolean) =>
    share(turns.filter(counts).length, turns.length);
  printTable(
    [`Prefetch, on ${turns.length} questions`, "Result"],
    [
      ["The right result was read", count(isRead)],
      ["It was shown as the fact", count((turn) => isRead(shown(turn)))],
      ["A wrong record was shown", count(showsWrong(false))],
      ["A handbook passage that does not answer was shown", count(showsWrong(true))],
      ["Mean reads", mean(turns.map(({ read }) => read.length)).toFixed(2)],
      [
        `Mean tokens read, at ${CHARACTERS_PER_TOKEN} characters each`,
        mean(turns.map(tokens)).toFixed(0),
      ],
    ],
  );
  if (misses) turns.filter((turn) => !isRead(turn) || wrongOnes(turn)[0]).forEach(printMiss);
}

function printMiss(turn: Turn) {
  const { question, as, tool, args, holds = "" } = turn.need;
  console.log(`${isRead(turn) ? "Wrong fact" : "Missed"}: ${question} (${as})`);
  console.log(`  needs ${tool} ${JSON.stringify(args)} ${holds}`);
  for (const { name, args, guess } of turn.read)
    console.log(`  ${guess ? "guess" : "shown"} ${name} ${JSON.stringify(args)}`);
}
