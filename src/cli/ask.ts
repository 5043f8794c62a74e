import type { Command } from "commander";

interface AskFlags {
  as?: string;
  thread?: string;
  requestId?: string;
  yes?: boolean;
  json?: boolean;
  trace?: boolean;
}

export function addAskCommand(program: Command): void {
  program
    .command("ask")
    .description("ask one question")
    .argument("<question>")
    .option("--as <id>", "the employee who is asking")
    .option("--thread <id>", "the conversation to start or go on with")
    .option("--request-id <id>", "repeats of a write under one id happen once")
    .option("--yes", "approve the writes that the question leads to")
    .option("--json", "print the whole turn as JSON")
    .option("--trace", "show each call, its arguments, result and time on standard error")
    .action(ask);
}

export async function ask(question: string, flags: AskFlags): Promise<void> {
  const { withDesk } = await import("./with-desk.js");
  const { converse } = await import("./converse.js");
  const { Terminal } = await import("./terminal.js");
  const { as, thread: threadId, requestId, yes, json, trace } = flags;
  const interactive = process.stdin.isTTY && process.stdout.isTTY && !json;
  const terminal = interactive && !yes ? new Terminal() : undefined;
  try {
    const turn = await withDesk((desk) =>
      converse(desk, question, { as, threadId, requestId }, { yes, trace, quiet: json, terminal }),
    );
    if (json) console.log(JSON.stringify(turn, null, 2));
    else if (turn.pending.length > 0) {
      for (const { description } of turn.pending)
        console.log(`Waiting for confirmation: ${description}`);
      console.log("Nothing was done. Ask again with --yes to approve, or use hrdesk chat.");
    }
  } finally {
    terminal?.close();
  }
}
