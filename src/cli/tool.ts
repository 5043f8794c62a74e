import type { Command } from "commander";

export function addToolCommand(program: Command): void {
  program
    .command("tool")
    .description("call one tool through the whole pipeline, with no model and no confirmation")
    .argument("<name>")
    .argument("[json]", "its arguments", "{}")
    .option("--as <id>", "the employee who is calling")
    .option("--request-id <id>", "repeats of a write under one id happen once")
    .action(async (name: string, json: string, options: { as?: string; requestId?: string }) => {
      const { withCore } = await import("./with-core.js");
      const { callerOf } = await import("../hr/people/callers.js");
      const { openToolbox } = await import("../app/toolbox.js");
      const { parseJson } = await import("../common/json.js");
      await withCore(async (core) => {
        const user = await callerOf(core, options.as);
        const args = parseJson(json) ?? json;
        const result = await openToolbox(core).callTool(name, args, {
          user,
          requestId: options.requestId,
        });
        console.log(JSON.stringify(result, null, 2));
        if (!result.ok) process.exitCode = 1;
      });
    });
}
