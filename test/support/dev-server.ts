import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join, relative } from "node:path";
import { vi } from "vitest";
import { packageFile } from "../../src/common/package-file.js";

export async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** `npm run studio` on the project's langgraph.json, with its threads in `folder` and no .env. */
export async function spawnDevServer(
  env: Record<string, string>,
  { folder = env.HRDESK_HOME, reload = false } = {},
) {
  const config = join(folder, "langgraph.json");
  const project = readFileSync(packageFile("langgraph.json"), "utf8");
  writeFileSync(config, project.replaceAll("./graphs", relative(folder, packageFile("graphs"))));
  const port = await freePort();
  const options = [
    "--no-browser",
    "--port",
    String(port),
    "--config",
    config,
    ...(reload ? [] : ["--no-reload"]),
  ];
  const child = spawn(process.execPath, [packageFile("scripts/studio.js"), ...options], { env });
  const output: string[] = [];
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (chunk) => output.push(String(chunk)));
  const exited = once(child, "close");
  const stop = () => (child.kill(), exited);
  const url = `http://127.0.0.1:${port}`;
  await vi
    .waitFor(() => fetch(`${url}/ok`), { timeout: 60_000, interval: 200 })
    .catch(async () => {
      await stop();
      throw new Error(output.join(""));
    });
  return { url, pid: child.pid!, config, output, stop };
}
