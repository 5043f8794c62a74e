// How long someone waits for the first token of an answer, and for the fact itself.
import fc from "fast-check";
import { share } from "../support/questions.js";
import { mean, median, printTable, startField } from "./field.js";
import { holdsWords, type Label, meets, type Need, readLabels } from "./needs.js";
import type { Timing } from "./runner.js";

const FIRST_TOKEN_MS = 200;
const TOOL_CALL_MS = 150;
/** Every agent is timed as a server that has been running. None of these is measured. */
const WARM_UP: Omit<Label, "as">[] = [
  { question: "Warming up: how much leave is left?", tool: "get_leave_balance" },
  { question: "Warming up: list the holidays", tool: "get_holidays" },
  { question: "Warming up: show my payslip", tool: "get_payslip" },
  { question: "Warming up: list my tickets", tool: "list_tickets" },
  // This starts the MCP server.
  {
    question: "Warming up: is 5 October a working day?",
    tool: "company-calendar__is_working_day",
    args: { day: "2026-10-05" },
  },
  {
    question: "Warming up: what are the rules on expenses?",
    tool: "search_policies",
    args: { query: "expenses" },
  },
];
const WARM_UP_ROUNDS = 3;

type Turn = Timing & { need: Need };

export async function waits(path: string, count: number, names?: string[], misses = false) {
  const labels = readLabels(path);
  const size = Math.min(count, labels.length);
  const [drawn] = fc.sample(fc.shuffledSubarray(labels, { minLength: size, maxLength: size }), {
    seed: 1,
    numRuns: 1,
  });
  const askers = [...new Set(drawn.map(({ as }) => as))];
  const warmUp = askers.flatMap((as) => WARM_UP.map((label) => ({ ...label, as })));
  const { needs, model, agents, stop } = await startField([...warmUp, ...drawn], names);
  for (let round = 0; round < WARM_UP_ROUNDS; round++)
    for (const [n, label] of warmUp.entries())
      for (const agent of agents) await agent.ask(label, `warm-up-${round}-${n}`);

  await model.setLatency(FIRST_TOKEN_MS, TOOL_CALL_MS);
  const turns = new Map(agents.map(({ name }): [string, Turn[]] => [name, []]));
  for (const [n, label] of drawn.entries()) {
    const need = needs.find(({ question }) => question === label.question)!;
    for (const { name, ask } of agents)
      turns.get(name)!.push({ ...(await ask(label, `thread-${n}`)), need });
  }
  stop();

  console.log(
    `Wait for the first answer token, on ${size} questions, with simulated model latency\n`,
  );
  printTable(
    ["Agent", "Mean", "Median", "In one trip"],
    [...turns].map(([name, all]) => [
      name,
      ...[mean, median].map((average) => inMs(average(all.map(firstToken)))),
      share(all.filter(inOneTrip).length, size),
    ]),
  );
  const own = turns.get("hrdesk");
  if (!own) return;
  turns.delete("hrdesk");
  printComparison(own, [...turns.values()]);
  printShown(own);
  if (misses) printMisses(own);
}

const inMs = (ms: number) => `${ms.toFixed(0)} ms`;
const firstToken = ({ waitMs }: Turn) => waitMs;
const inOneTrip = ({ waitMs }: Turn) => waitMs < 2 * FIRST_TOKEN_MS + TOOL_CALL_MS;
const rightOnes = ({ need, shown }: Turn) => shown.filter((outcome) => meets(need, outcome));
const wrongOnes = ({ need, shown }: Turn) =>
  shown.filter((outcome) => outcome.result.ok && !meets(need, outcome));
const fact = (turn: Turn) => Math.min(turn.waitMs, ...rightOnes(turn).map(({ ms }) => ms));
/** A passage is shown as an excerpt, which may leave out the words that answer. */
function factInExcerpt(turn: Turn): number {
  const shown = turn.shown.filter(({ text }) => holdsWords(text, turn.need.holds ?? ""));
  return fact({ ...turn, shown });
}

function printComparison(own: Turn[], peers: Turn[][]) {
  const rows = {
    "First answer token": firstToken,
    "The fact in words": fact,
    "The same, if an excerpt must hold the labelled words": factInExcerpt,
  };
  console.log(
    "hrdesk's wait, and how many times sooner that is than the best peer's first token\n",
  );
  printTable(
    ["Wait for", "Mean", "Median"],
    Object.entries(rows).map(([label, wait]) => [
      label,
      ...[mean, median].map((average) => {
        const ms = average(own.map(wait));
        const best = Math.min(...peers.map((turns) => average(turns.map(firstToken))));
        return peers.length > 0 ? `${inMs(ms)}, ${(best / ms).toFixed(2)} times` : inMs(ms);
      }),
    ]),
  );
}

function printShown(own: Turn[]) {
  const showing = (isPassage: boolean) => (turn: Turn) =>
    wrongOnes(turn).some(({ name }) => (name === "search_policies") === isPassage);
  const rows = {
    "The right result": (turn: Turn) => fact(turn) < FIRST_TOKEN_MS,
    "A wrong record": showing(false),
    "A handbook passage that does not answer": showing(true),
  };
  printTable(
    ["Shown as the fact, before the model spoke", "Questions"],
    Object.entries(rows).map(([label, counts]) => [
      label,
      share(own.filter(counts).length, own.length),
    ]),
  );
}

function printMisses(own: Turn[]) {
  const call = (name: string, args = {}) => `${name} ${JSON.stringify(args)}`;
  for (const turn of own) {
    if (factInExcerpt(turn) < FIRST_TOKEN_MS && wrongOnes(turn).length === 0) continue;
    const { need, shown, waitMs } = turn;
    console.log(
      `${need.question} (${inMs(waitMs)})\n  needs ${call(need.tool, need.args)} ${need.holds ?? ""}`,
    );
    for (const { name, args, ms } of shown)
      console.log(`  shown ${call(name, args)} at ${inMs(ms)}`);
  }
}
