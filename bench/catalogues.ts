// Loads real tool catalogues through an MCP server and through defineTool, and checks every tool.
// npm run bench:run -- catalogues <folder that holds the catalogues>
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { loadConfig } from "../src/app/config.js";
import { openCore } from "../src/app/core.js";
import { openToolbox, type Toolbox } from "../src/app/toolbox.js";
import { callerOf } from "../src/hr/people/callers.js";
import { portableSchema } from "../src/models/portable-schema.js";
import { type JsonSchema, propertiesOf } from "../src/pipeline/schema.js";
import { exampleOf } from "../src/pipeline/steps/admit.js";
import { repairArguments } from "../src/pipeline/steps/repair.js";
import { defineTool, type Tool } from "../src/pipeline/tool.js";
import { freshEnv } from "../test/support/home.js";
import { unportable } from "../test/support/portability.js";

const CATALOGUES = ["livemcpbench", "bfcl-live", "github-mcp", "stackone-hr"];
const PROBES = ["text", 1.5, true, null, [], [{}], ["text"], {}];

interface Entry {
  name: string;
  description: string;
  inputSchema: JsonSchema;
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error(`Name the folder that holds ${CATALOGUES.join(", ")}.`);

const core = await openCore(loadConfig({ env: await freshEnv() }));
const user = await callerOf(core, undefined);
const rows = [];
const problems: string[] = [];
for (const catalogue of CATALOGUES) {
  const file = resolve(join(folder, catalogue, "tools.jsonl"));
  const entries = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Entry);
  const server = {
    command: process.execPath,
    args: ["test/fixtures/mcp/catalogue-server.js", file],
    startTimeoutMs: 30_000,
  };
  const defined = entries.map(({ name, description, inputSchema }) =>
    defineTool({
      name,
      description,
      input: inputSchema,
      effect: "read",
      group: catalogue,
      run: () => ({ received: name }),
    }),
  );
  const routes = {
    MCP: openToolbox(core, { mcpServers: { [catalogue]: server } }),
    defineTool: openToolbox(core, { tools: defined }),
  };
  for (const [route, toolbox] of Object.entries(routes)) {
    const tools = (await toolbox.catalogue.all()).filter((tool) => tool.group === catalogue);
    const faults = (await Promise.all(tools.map(faultsOf))).flat();
    faults.push(...(await callEach(toolbox, tools)));
    if (new Set(tools.map((tool) => tool.name)).size < tools.length) faults.push("names repeat");
    if (route === "MCP")
      faults.push(...(await toolbox.mcp.health()).flatMap((health) => health.problems));
    problems.push(...faults.map((fault) => `${catalogue} by ${route}: ${fault}`));
    rows.push({
      catalogue,
      route,
      listed: entries.length,
      loaded: tools.length,
      faults: faults.length,
      "schema KB": kilobytes(tools.map((tool) => tool.schema.json)),
      "portable KB": kilobytes(tools.map((tool) => portableSchema(tool.schema.json))),
    });
  }
}
await core.close();
console.table(rows);
console.log(problems.join("\n") || "No tool was left out, and none has a fault.");
process.exitCode = problems.length > 0 || rows.some((row) => row.loaded < row.listed) ? 1 : 0;

async function faultsOf({ name, schema }: Tool): Promise<string[]> {
  const faults = unportable(portableSchema(schema.json));
  if (!/^[a-zA-Z_][\w-]{0,63}$/.test(name)) faults.push("illegal name");
  const fields = Object.keys(propertiesOf(schema.json));
  const inputs = [
    exampleOf(schema.json, schema.json, fields),
    ...PROBES.map((probe) => Object.fromEntries(fields.map((field) => [field, probe]))),
  ];
  try {
    for (const input of inputs) await schema.validate(repairArguments(input, schema.json));
  } catch (error) {
    faults.push(`validation crashes: ${(error as Error).message.split("\n")[0]}`);
  }
  return faults.map((fault) => `${name}: ${fault}`);
}

/** Calls each with made-up arguments. A refusal of those is an answer too; a failure of ours is not. */
async function callEach(toolbox: Toolbox, tools: readonly Tool[]): Promise<string[]> {
  const faults = [];
  for (const { name, schema } of tools) {
    const result = await toolbox.callTool(name, exampleOf(schema.json, schema.json), { user });
    if (!result.ok && result.code !== "invalid_arguments") faults.push(`${name}: ${result.error}`);
  }
  return faults;
}

function kilobytes(schemas: readonly JsonSchema[]): number {
  return Math.round(JSON.stringify(schemas).length / 1000);
}
