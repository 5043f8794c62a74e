import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, vi, onTestFinished, test } from "vitest";
import { freePort } from "../support/dev-server.js";
import { freshEnv } from "../support/home.js";
import { type Body, calling, resultsIn, startProvider } from "../support/provider.js";
import { clientOf, saying } from "../support/server.js";

test("a tool agent runs from its developer's langgraph.json, as whoever signed in", async () => {
  const provider = await startProvider((body) => {
    const [result] = resultsIn(body);
    if (result) return { text: result.report ?? result.orderedBy };
    const isMain = JSON.stringify(body.tools).includes("ask_office");
    return isMain ? calling("ask_office", { task: "Order." }) : calling("place_order");
  });
  onTestFinished(provider.close);
  const env = { ...(await freshEnv()), ...provider.env };
  const file = relative(env.HRDESK_HOME, "test/fixtures/own-graph/graph.ts");
  const config = join(env.HRDESK_HOME, "langgraph.json");
  const project = { graphs: { shop: `${file}:graph` }, auth: { path: `${file}:auth` } };
  writeFileSync(config, JSON.stringify({ node_version: "20", dependencies: ["."], ...project }));
  const port = String(await freePort());
  const options = ["--no-browser", "--no-reload", "--port", port, "--config", config];
  const server = spawn(process.execPath, ["scripts/studio.js", ...options], {
    env,
    stdio: "ignore",
  });
  const exited = once(server, "close");
  onTestFinished(async () => void (server.kill(), await exited));
  const url = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => fetch(`${url}/ok`), { timeout: 60_000, interval: 200 });
  const [ann, bob] = ["ann", "bob"].map((user) => clientOf(url, { "x-user": user }));

  const { nodes } = await ann.assistants.getGraph("shop", { xray: true });
  expect(nodes.map(({ id }) => id)).toContain("delegate:tools");
  const { thread_id } = await ann.threads.create();
  await ann.runs.wait(thread_id, "shop", { ...saying("go"), context: { as: "bob" } });
  const command = { resume: "approve" };
  const configurable = { langgraph_auth_user: { identity: "ann" } };
  for (const asAnn of [{ context: { as: "ann" } }, { config: { configurable } }])
    await expect(bob.runs.wait(thread_id, "shop", { command, ...asAnn })).rejects.toThrow(
      "someone else",
    );
  const { messages }: Body = await ann.runs.wait(thread_id, "shop", { command });
  expect(messages.at(-1).content).toBe("ann");
}, 120_000);
