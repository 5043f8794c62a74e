// hrdesk beside three peers, interleaved, each in its own process, on a scripted loopback model.
// npm run bench -- [--only wait|reads|thread|cold] [--questions file.jsonl] [--count 200] [--turns 200] [--agents a,b] [--misses]
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { coldStart } from "./speed/cold-start.js";
import { longThread } from "./speed/long-thread.js";
import { reads } from "./speed/reads.js";
import { waits } from "./speed/waits.js";

const { values } = parseArgs({
  options: {
    only: { type: "string" },
    // Model-written, and not studied. Tune on bench/speed/tuning.jsonl.
    questions: { type: "string", default: "bench/speed/questions.jsonl" },
    count: { type: "string", default: "200" },
    turns: { type: "string", default: "200" },
    agents: { type: "string" },
    misses: { type: "boolean" },
  },
});

// The peers have a package.json of their own, which keeps them out of hrdesk's.
if (!existsSync("bench/speed/node_modules"))
  execSync("npm ci", { cwd: "bench/speed", stdio: ["ignore", 2, 2] });

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}\n`);
const names = values.agents?.split(/,(?! )/);
const parts = {
  wait: () => waits(values.questions, Number(values.count), names, values.misses),
  reads: () => reads(values.questions, values.misses),
  thread: () => longThread(Number(values.turns), names),
  cold: () => coldStart(15),
};
for (const [name, run] of Object.entries(parts)) if (name === (values.only ?? name)) await run();
