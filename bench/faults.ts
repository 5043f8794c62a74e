// The same scripted faults against hrdesk and createAgent, both streaming. It measures runtimes, not models.
import { setTimeout as sleep } from "node:timers/promises";
import { type Body, startProvider } from "../test/support/provider.js";
import { type Scenario, SCENARIOS } from "./faults/scenarios.js";
import { type Open, SUBJECTS } from "./faults/subjects.js";

const PATIENCE_MS = 10_000;

/** Why the agent failed the scenario, or false. */
async function failureOf(open: Open, scenario: Scenario): Promise<string | false> {
  const {
    script,
    read = () => "found",
    write = () => "ordered",
    play = (subject) => subject.ask("go"),
  } = scenario;
  let step = 0;
  let over = false;
  const provider = await startProvider(() =>
    over ? { text: "Still here." } : script[Math.min(step++, script.length - 1)],
  );
  const reads: object[] = [];
  const writes: object[] = [];
  const subject = await open(provider.url, {
    read: (args) => (reads.push(args), read(args)),
    write: (args) => (writes.push(args), write(args)),
  });
  try {
    const outcome = await Promise.race([
      play(subject),
      sleep(PATIENCE_MS, undefined, { ref: false }),
    ]);
    if (!outcome) return "no answer in 10 s";
    if (provider.refusals.length > 0) return "sends a request that providers refuse";
    const messages: Body[] = provider.requests.at(-1).messages;
    const results = messages
      .filter(({ role }) => role === "tool")
      .map(({ content }) => JSON.stringify(content));
    if (!outcome.answer.trim() && !outcome.pending) return "ends in silence";
    const fault = scenario.judge?.({
      ...outcome,
      reads,
      writes,
      results,
      requests: provider.requests.length,
    });
    if (fault) return fault;
    over = true;
    return (await subject.ask("Are you there?")).answer !== "Still here." && "breaks the thread";
  } catch {
    return "throws";
  } finally {
    provider.close();
    await subject.close();
  }
}

const passed = { hrdesk: 0, createAgent: 0 };
console.log("| Fault | hrdesk | `createAgent` |\n| --- | --- | --- |");
for (const scenario of SCENARIOS) {
  const cells: string[] = [];
  for (const name of ["hrdesk", "createAgent"] as const) {
    const failure = await failureOf(SUBJECTS[name], scenario);
    if (!failure) passed[name]++;
    cells.push(failure ? `✗ ${failure}` : "✓");
  }
  console.log(`| ${scenario.fault} | ${cells.join(" | ")} |`);
}
console.log(
  `| **Came through, of ${SCENARIOS.length}** | **${passed.hrdesk}** | **${passed.createAgent}** |`,
);
process.exit(passed.hrdesk === SCENARIOS.length ? 0 : 1);
