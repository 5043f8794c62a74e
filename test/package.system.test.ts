import { execFile, execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { freshEnv } from "./support/home.js";
import { calling, resultsIn, startProvider } from "./support/provider.js";

const SQLITE_BUILD = "node_modules/better-sqlite3/build/Release/better_sqlite3.node";

let project: string;
const run = (command: string, args: string[], cwd = project) =>
  execFileSync(command, args, {
    cwd,
    encoding: "utf8",
    env: { ...process.env, ONNXRUNTIME_NODE_INSTALL: "skip" },
  });

/** What the compiler says of these files, in strict TypeScript. */
function compile(...args: string[]) {
  const tsc = join(process.cwd(), "node_modules/typescript/bin/tsc");
  const strict = "--strict --skipLibCheck --module nodenext --target es2023".split(" ");
  const { stdout, stderr } = spawnSync(process.execPath, [tsc, ...strict, ...args], {
    cwd: project,
    encoding: "utf8",
  });
  return stdout + stderr;
}

/** Runs a script, and gives the source files of every hrdesk bundle that it loaded. */
async function runTracing(script: string, env: Record<string, string>) {
  const coverage = join(env.HRDESK_HOME, "coverage");
  const { stdout } = await promisify(execFile)(process.execPath, [script], {
    cwd: project,
    env: { ...env, NODE_V8_COVERAGE: coverage },
  });
  const loaded = readdirSync(coverage)
    .flatMap((file) => JSON.parse(readFileSync(join(coverage, file), "utf8")).result)
    .filter(({ url }) => url.includes("/node_modules/hrdesk/dist/"))
    .flatMap(
      ({ url }) => readFileSync(fileURLToPath(url), "utf8").match(/(?<=^\/\/ )src\/.*/gm) ?? [],
    );
  return { stdout, loaded };
}

beforeAll(async () => {
  project = join((await freshEnv()).HRDESK_HOME, "project");
  mkdirSync(project);
  run(process.execPath, ["scripts/build.js", "types"], ".");
  const tarball = run(
    "npm",
    ["pack", "--ignore-scripts", "--silent", "--pack-destination", project],
    ".",
  ).trim();
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  // Compiling SQLite again would take minutes and test nothing of ours.
  run("npm", ["install", "--ignore-scripts", "--prefer-offline", `./${tarball}`, "@types/node@20"]);
  cpSync(SQLITE_BUILD, join(project, SQLITE_BUILD));
});

test("the packed tarball answers, exits by itself, leaves no child, and has types", async () => {
  const question = "Is 2026-10-20 a working day? If not, how much earned leave do I have?";
  const { stdout, status } = spawnSync("node_modules/.bin/hrdesk", ["ask", question], {
    cwd: project,
    env: await freshEnv(),
    encoding: "utf8",
    timeout: 30_000,
  });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Dussehra.*12 days/s)]);
  expect(run("ps", ["-eo", "args"])).not.toContain(`${project}/node_modules`);

  writeFileSync(join(project, "use.ts"), readFileSync("examples/own-tool.js"));
  expect(compile("--noEmit", "use.ts")).toBe("");
});

test("a dependent's install leaves out the encoder's runtime, and setup says how to add it", async () => {
  expect(existsSync(join(project, "node_modules/onnxruntime-node"))).toBe(false);
  const { stderr, status } = spawnSync("node_modules/.bin/hrdesk", ["setup"], {
    cwd: project,
    env: await freshEnv({ HRDESK_ENCODER: "", HF_ENDPOINT: "none" }),
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining("--ignore-scripts onnxruntime-node"),
  ]);
});

test("a strict project can call the graph, and reads built-in results by their types", async () => {
  const graph = readFileSync("examples/graph.js", "utf8").replace("at(-1).text", "at(-1)?.text");
  writeFileSync(join(project, "graph.ts"), graph);
  writeFileSync(
    join(project, "typed.ts"),
    `import { MessagesAnnotation, StateGraph } from "@langchain/langgraph";
    import { createHelpdesk } from "hrdesk";
    const desk = await createHelpdesk({ without: ["calculate"] });
    new StateGraph(MessagesAnnotation).addNode("hr", desk.graph);
    const leave = await desk.callTool("get_leave_balance", { leave_type: "earned" });
    const available: number = leave.ok ? leave.balances[0].available : leave.error.length;
    // @ts-expect-error It is a number.
    if (leave.ok) leave.balances[0].available.trim;
    const sum = await desk.callTool("calculate", { expression: "1 + 1" });
    // @ts-expect-error Another tool may have taken that name.
    if (sum.ok) sum.result.length;
    const policy = await desk.callTool("search_policies", { query: "notice period" });
    console.log(available, sum.ok, policy.ok);
    await desk.close();`,
  );
  expect(compile("graph.ts", "typed.ts")).toBe("");

  const { stdout, loaded } = await runTracing("typed.js", await freshEnv());
  expect(stdout).toBe("12 false true\n");
  expect(loaded).toContain("src/hr/index.ts");
});

test("examples/bookshop compiles, confirms its write, uses its MCP server, and loads no HR code", async () => {
  cpSync("examples/bookshop", join(project, "bookshop"), { recursive: true });
  expect(compile("bookshop/agent.ts")).toBe("");
  const provider = await startProvider([
    calling("courier__delivery_days", { town: "Leeds" }),
    calling("order_book", { title: "Middlemarch", copies: "2" }),
    { text: "Ordered. It takes 2 days." },
  ]);
  onTestFinished(provider.close);

  const env = await freshEnv(provider.env);
  const { stdout, loaded } = await runTracing("bookshop/agent.js", env);

  expect(stdout.trim().split("\n")).toEqual([
    "Approving: Order 2 × Middlemarch.",
    "Ordered. It takes 2 days.",
    '[{"customer":"customer-7","title":"Middlemarch","copies":2}]',
  ]);
  expect(resultsIn(provider.requests.at(-1))).toEqual([
    { ok: true, town: "Leeds", days: 2 },
    { ok: true, order: 1, duplicate: false },
  ]);
  expect(JSON.stringify(provider.requests)).not.toMatch(/\bHR\b|employee|ticket/i);
  expect(loaded).toContain("src/agent/graph.ts");
  expect(loaded.filter((file) => file.startsWith("src/hr/"))).toEqual([]);
});
