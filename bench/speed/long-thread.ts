import { readdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { mean, printTable, startField } from "./field.js";
import { DEFAULT_ASKER } from "./needs.js";

const NEEDS = {
  "How much leave do I have left?": "get_leave_balance",
  "When is the next public holiday?": "get_holidays",
  "Show me my latest payslip": "get_payslip",
  "Has my leave request been approved?": "list_leave_requests",
};
const WINDOW = 10;

/** One thread of `turns` turns, each with a tool call, on a model that takes no time. */
export async function longThread(turns: number, names?: string[]) {
  const questions = Object.entries(NEEDS).map(([question, tool]) => ({
    question,
    tool,
    as: DEFAULT_ASKER,
  }));
  const { agents, stop } = await startField(questions, names);
  const cpu = agents.map((): number[] => []);
  for (let turn = 0; turn < turns; turn++) {
    for (const [at, agent] of agents.entries()) {
      cpu[at].push((await agent.ask(questions[turn % questions.length], "long")).cpuMs);
    }
  }
  console.log(
    `One thread of ${turns} turns. CPU is the mean of the ${WINDOW} turns up to that one\n`,
  );
  const cpuAt = (at: number, turn: number) =>
    `${mean(cpu[at].slice(turn - WINDOW, turn)).toFixed(1)} ms`;
  printTable(
    ["Agent", "CPU at turn 50", `CPU at turn ${turns}`, `Stored at turn ${turns}`],
    agents.map(({ name, home }, at) => [name, cpuAt(at, 50), cpuAt(at, turns), storedIn(home)]),
  );
  stop();
}

/** Every database that the agent keeps: for hrdesk, its HR data and audit too. */
function storedIn(home: string): string {
  const files = readdirSync(home, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".sqlite"),
  );
  const sizes = files.map((file) => {
    const database = new Sqlite(join(home, file));
    const bytes = database
      .prepare("select page_count * page_size from pragma_page_count, pragma_page_size")
      .pluck()
      .get() as number;
    database.close();
    return bytes;
  });
  return files.length > 0
    ? `${(sizes.reduce((sum, size) => sum + size) / 1e6).toFixed(1)} MB`
    : "nothing: in memory";
}
