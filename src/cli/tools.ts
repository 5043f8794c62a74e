import type { Command } from "commander";
import pc from "picocolors";
import { parseJson } from "../common/json.js";
import { printable, styled } from "./terminal.js";
import { withCore } from "./with-core.js";

interface Flags {
  as?: string;
  requestId?: string;
  json?: boolean;
}

export function addToolCommands(program: Command): void {
  program
    .command("tool")
    .description("call one tool through the whole pipeline, with no model and no confirmation")
    .argument("<name>")
    .argument("[json]", "its arguments", "{}")
    .option("--as <id>", "the employee who is calling")
    .option("--request-id <id>", "repeats of a write under one id happen once")
    .action(callTool);

  program
    .command("tools")
    .description("list the tools, local and MCP")
    .option("--as <id>", "only those that this employee may use")
    .option("--json", "print them with their input schemas")
    .action(listTools);
}

async function callTool(name: string, json: string, { as, requestId }: Flags): Promise<void> {
  const { openToolbox } = await import("../app/toolbox.js");
  const { receiptOf } = await import("../app/receipt.js");
  await withCore(async (core) => {
    const user = await core.subject().callerOf(as);
    const args = parseJson(json) ?? json;
    const toolbox = openToolbox(core);
    const result = await toolbox.callTool(name, args, { user, requestId });
    console.log(JSON.stringify(result, null, 2));
    if (!result.ok) return void (process.exitCode = 1);
    const receipt = receiptOf(await toolbox.catalogue.resolve(name, user), args, result);
    if (receipt) process.stderr.write(styled(receipt));
  });
}

async function listTools({ as, json }: Flags): Promise<void> {
  const { openToolbox } = await import("../app/toolbox.js");
  const tools = await withCore(async (core) => {
    const { catalogue } = openToolbox(core);
    if (as === undefined) return catalogue.all();
    return catalogue.toolsFor(await core.subject().callerOf(as));
  });
  const listed = tools.map(({ name, description, effect, group, roles, schema }) => {
    return { name, description, effect, group, roles, inputSchema: schema.json };
  });
  if (json) return console.log(JSON.stringify(listed, null, 2));
  for (const { name, description, effect, group, roles } of listed) {
    const facts = [effect, group, roles && `for ${roles.join(" or ")}`].filter(Boolean);
    console.log(`${pc.bold(name)} ${pc.dim(`(${facts.join(", ")})`)}`);
    console.log(`  ${printable(description).replace(/\s+/g, " ")}`);
  }
}
