// hrdesk beside three peers, interleaved, each in its own process, on a scripted loopback model.
// npm run bench -- [--only wait|thread|cold] [--questions file.jsonl] [--count 60] [--turns 200] [--agents a,b]
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { coldStart } from "./speed/cold-start.js";
import { firstToken } from "./speed/first-token.js";
import { longThread } from "./speed/long-thread.js";

const { values } = parseArgs({
  options: {
    only: { type: "string" },
    // These are model-written.
    questions: { type: "string", default: "bench/speed/questions.jsonl" },
    count: { type: "string", default: "60" },
    turns: { type: "string", default: "200" },
    agents: { type: "string" },
  },
});

// The peers have a package.json of their own, which keeps them out of hrdesk's.
if (!existsSync("bench/speed/node_modules"))
  execSync("npm ci", { cwd: "bench/speed", stdio: ["ignore", 2, 2] });

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}\n`);
const parts = {
  wait: () => firstToken(values.questions, Number(values.count)),
  thread: () => longThread(Number(values.turns), values.agents?.split(/,(?! )/)),
  cold: () => coldStart(15),
};
for (const [name, run] of Object.entries(parts)) if (name === (values.only ?? name)) await run();
