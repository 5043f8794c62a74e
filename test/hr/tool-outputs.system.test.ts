import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { freshEnv } from "../support/home.js";

const PROGRAM = `
import { createHelpdesk, type ToolOutputs } from "hrdesk";

const desk = await createHelpdesk({ without: ["calculate"] });
const result = await desk.callTool("get_leave_balance");
// @ts-expect-error It may have failed.
result.balances.length;
if (result.ok) {
  result.balances[0].available satisfies number;
  // @ts-expect-error It is not \`any\`.
  result.balances[0].available satisfies string;
} else result.error satisfies string;

const closed = await desk.callTool("close_ticket", { ticket_id: "HR-0001" });
if (closed.ok) closed.status satisfies "closed";

const other = await desk.callTool("calculate");
// @ts-expect-error The name is free for another tool, whose result is unknown.
if (other.ok) other.result satisfies string;

// @ts-expect-error One untyped tool would make every name a key.
"no_such_tool" satisfies keyof ToolOutputs;

type Untyped = { [Name in keyof ToolOutputs]: {} extends Required<ToolOutputs[Name]> ? Name : never };
[] as Untyped[keyof Untyped][] satisfies never[];
`;

test("a strict project sees each built-in tool's own result type", async () => {
  const project = (await freshEnv()).HRDESK_HOME;
  mkdirSync(join(project, "node_modules"));
  symlinkSync(resolve("."), join(project, "node_modules/hrdesk"), "junction");
  writeFileSync(join(project, "use.mts"), PROGRAM);
  const node = (args: string[], cwd: string) => {
    const { status, stdout } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
    return [status, stdout];
  };
  expect(node(["scripts/build.js", "types"], ".")).toEqual([0, ""]);
  const options = "--noEmit --strict --skipLibCheck --module nodenext --target es2023".split(" ");
  const tsc = resolve("node_modules/typescript/bin/tsc");
  expect(node([tsc, ...options, "use.mts"], project)).toEqual([0, ""]);
});
