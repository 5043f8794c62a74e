import { randomUUID } from "node:crypto";
import type { Command } from "commander";
import pc from "picocolors";
import { HelpdeskError } from "../common/errors.js";
import { printable } from "./plain-text.js";

export interface ChatFlags {
  as?: string | undefined;
  thread?: string | undefined;
  trace?: boolean | undefined;
}

export function addChatCommand(program: Command): void {
  program
    .command("chat")
    .description("chat in the terminal")
    .option("--as <id>", "the employee who is chatting")
    .option("--thread <id>", "the conversation to start or go on with")
    .option("--trace", "show each call, its arguments, result and time")
    .action(chat);
}

export async function chat({ as, thread, trace }: ChatFlags): Promise<void> {
  const { withDesk } = await import("./with-desk.js");
  const { converse } = await import("./converse.js");
  const { Terminal } = await import("./terminal.js");
  const { callerOf } = await import("../hr/people/callers.js");

  await withDesk(async (desk, core) => {
    const user = await callerOf(core, as);
    console.log(
      pc.bold(
        `hrdesk, for ${printable(user.name)} (${user.id})${desk.demo ? " of the demo company" : ""}`,
      ),
    );
    console.log(
      pc.dim("Ask about leave, pay, holidays or policy. /new starts afresh and /exit leaves."),
    );
    console.log(pc.dim("For the same in a browser: npm run web, or hrdesk serve."));

    const terminal = new Terminal();
    let threadId = thread ?? randomUUID();
    try {
      for (;;) {
        console.log();
        const message = await terminal.read(pc.cyan("you › "));
        if (message === undefined || /^\/?(exit|quit)$/i.test(message)) return;
        if (message === "/new") threadId = randomUUID();
        else if (message)
          await converse(desk, message, { as, threadId }, { trace, terminal }).catch(carryOn);
      }
    } finally {
      terminal.close();
    }
  });
}

function carryOn(error: unknown): void {
  if (error instanceof HelpdeskError) console.error(pc.red(error.message));
  else if (error instanceof Error && error.name === "AbortError") console.log(pc.dim("Stopped."));
  else throw error;
}
