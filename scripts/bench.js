// Runs bench/<name>.ts: npm run bench:run -- <name> [arguments]
import { spawnSync } from "node:child_process";
import "./ready.js";

const [name, ...args] = process.argv.slice(2);
const { status } = spawnSync(process.execPath, ["--import", "tsx", `bench/${name}.ts`, ...args], {
  stdio: "inherit",
});
process.exitCode = status ?? 1;
