// Lets `npm start` and `npm test` work in a fresh clone: installs and builds what is missing or stale.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";

// Progress goes to standard error, so that standard output holds only the product's own.
const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (!existsSync("node_modules/.package-lock.json")) {
  console.error("Installing. SQLite may need a few minutes to compile, once.");
  run("npm ci --include=dev");
}
const builtAt = changedAt("dist/built");
if (readdirSync("src", { recursive: true }).some((file) => changedAt(`src/${file}`) > builtAt)) {
  run("node scripts/build.js code web");
}
