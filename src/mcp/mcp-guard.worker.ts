// Runs an MCP server, and ends it and all that it started once our input closes. That happens
// however hrdesk ends, `kill -9` included, and many servers do not notice it by themselves.
import { spawn } from "node:child_process";

const GRACE_MS = 300;

// Before the server starts, so that no signal can end us and leave it running.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);

const [command = "", ...args] = process.argv.slice(2);
const server = spawn(command, args, { detached: true, stdio: ["pipe", "inherit", "inherit"] });

function signalGroup(signal: NodeJS.Signals): void {
  try {
    if (server.pid) process.kill(-server.pid, signal);
  } catch {
    // The group has ended already.
  }
}

function stop(): void {
  server.stdin.end();
  setTimeout(signalGroup, GRACE_MS, "SIGTERM");
  setTimeout(signalGroup, 3 * GRACE_MS, "SIGKILL");
}

server.on("error", (error) => {
  console.error(error.message);
  process.exit(1);
});
server.on("exit", (code) => {
  signalGroup("SIGKILL");
  process.exit(code ?? 1);
});
server.stdin.on("error", stop);
// Not pipe(): waiting for a server that does not read would hide the end of our input.
process.stdin.on("data", (chunk) => server.stdin.write(chunk)).on("close", stop);
