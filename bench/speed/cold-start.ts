import { execFileSync } from "node:child_process";
import { CLI } from "../../test/support/cli.js";
import { freshEnv } from "../../test/support/home.js";
import { median, printTable, startModel } from "./field.js";
import { DEFAULT_ASKER } from "./needs.js";

const QUESTION = "How much leave do I have left?";

export async function coldStart(runs: number) {
  const model = await startModel([
    { question: QUESTION, as: DEFAULT_ASKER, tool: "get_leave_balance", result: {} },
  ]);
  const env = await freshEnv({ OPENAI_BASE_URL: model.url });
  const commands: [string, string[], object?][] = [
    ["`hrdesk ask`, offline", [CLI, "ask"]],
    ["`hrdesk ask`, through `ChatOpenAI`", [CLI, "ask"], { HRDESK_MODEL: "openai:scripted" }],
    ["A bare `createAgent` script", ["bench/support/bare-agent.js"]],
  ];
  const times = commands.map((): number[] => []);
  for (let run = 0; run <= runs; run++) {
    for (const [at, [, args, extra]] of commands.entries()) {
      const started = performance.now();
      execFileSync(process.execPath, [...args, QUESTION], {
        env: { ...env, ...extra },
        stdio: "pipe",
      });
      if (run > 0) times[at].push(performance.now() - started);
    }
  }
  model.stop();
  console.log(
    `A new process, from start to exit, on a model that takes no time. Median of ${runs}\n`,
  );
  printTable(
    ["Command", "Time"],
    commands.map(([name], at) => [name, `${median(times[at]).toFixed(0)} ms`]),
  );
}
