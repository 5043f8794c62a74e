import type { Command } from "commander";
import pc from "picocolors";
import { printable } from "./plain-text.js";

export function addToolsCommand(program: Command): void {
  program
    .command("tools")
    .description("list the tools, local and MCP")
    .option("--as <id>", "only those that this employee may use")
    .option("--json", "print them with their input schemas")
    .action(async ({ as, json }: { as?: string; json?: boolean }) => {
      const { withCore } = await import("./with-core.js");
      const { callerOf } = await import("../hr/people/callers.js");
      const { openToolbox } = await import("../app/toolbox.js");
      const tools = await withCore(async (core) => {
        const { catalogue } = openToolbox(core);
        return as === undefined ? catalogue.all() : catalogue.toolsFor(await callerOf(core, as));
      });
      const listed = tools.map(({ name, description, effect, group, roles, schema }) => ({
        name,
        description,
        effect,
        group,
        roles,
        inputSchema: schema.json,
      }));
      if (json) return console.log(JSON.stringify(listed, null, 2));
      for (const { name, description, effect, group, roles } of listed) {
        const facts = [effect, group, roles && `for ${roles.join(" or ")}`]
          .filter(Boolean)
          .join(", ");
        console.log(
          `${pc.bold(name)} ${pc.dim(`(${facts})`)}\n  ${printable(description).replace(/\s+/g, " ")}`,
        );
      }
    });
}
