import { randomUUID } from "node:crypto";
import type { Command } from "commander";
import pc from "picocolors";
import { HelpdeskError } from "../common/errors.js";
import { printable, Terminal } from "./terminal.js";

const SAMPLE_QUESTION = "How much leave do I have, and when is the next holiday?";

interface Flags {
  as?: string;
  thread?: string;
  requestId?: string;
  yes?: boolean;
  json?: boolean;
  trace?: boolean;
}

export function addChatCommands(program: Command): void {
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

  program
    .command("chat")
    .description("chat in the terminal")
    .option("--as <id>", "the employee who is chatting")
    .option("--thread <id>", "the conversation to start or go on with")
    .option("--trace", "show each call, its arguments, result and time")
    .action(chat);

  // What `npm start` runs.
  program
    .command("start", { hidden: true })
    .option("--as <id>", "the employee who is chatting")
    .action(async (flags: Flags) => {
      if (process.stdin.isTTY && process.stdout.isTTY) return chat(flags);
      console.log(pc.cyan(`you › ${SAMPLE_QUESTION}`));
      return ask(SAMPLE_QUESTION, flags);
    });
}

async function ask(question: string, flags: Flags): Promise<void> {
  const { converse, printerFor, withDesk } = await import("./converse.js");
  const { as, thread: threadId, requestId, yes, json, trace } = flags;
  const interactive = process.stdin.isTTY && process.stdout.isTTY && !json;
  const terminal = interactive && !yes ? new Terminal() : undefined;
  const turn = await withDesk((desk, core, log) => {
    const printer = json ? undefined : printerFor(core, process.stderr);
    return converse(
      desk,
      question,
      { as, threadId, requestId },
      { yes, trace, printer, terminal, log },
    );
  }).finally(() => terminal?.close());
  if (json) return console.log(JSON.stringify(turn, null, 2));
  for (const { description } of turn.pending)
    console.log(`Waiting for confirmation: ${printable(description)}`);
  if (turn.pending.length > 0)
    console.log("Nothing was done. Ask again with --yes to approve, or use hrdesk chat.");
}

async function chat({ as, thread, trace }: Flags): Promise<void> {
  const { converse, printerFor, withDesk } = await import("./converse.js");
  await withDesk(async (desk, core, log) => {
    const { name, id } = await core.subject().callerOf(as);
    const company = desk.demo ? " of the demo company" : "";
    console.log(pc.bold(`hrdesk, for ${printable(name)} (${id})${company}`));
    console.log(
      pc.dim("Ask about leave, pay, holidays or policy. /new starts afresh and /exit leaves."),
    );
    console.log(pc.dim("For the same in a browser: npm run web, or hrdesk serve."));

    const terminal = new Terminal();
    core.onClose(() => terminal.close());
    let threadId = thread ?? randomUUID();
    for (;;) {
      console.log();
      const message = await terminal.read(pc.cyan("you › "));
      if (message === undefined || /^\/?(exit|quit)$/i.test(message)) return;
      if (message === "/new") threadId = randomUUID();
      else if (message) {
        const manner = { trace, terminal, log, printer: printerFor(core, process.stdout) };
        await converse(desk, message, { as, threadId }, manner).catch(carryOn);
      }
    }
  });
}

function carryOn(error: unknown): void {
  if (error instanceof HelpdeskError) console.error(pc.red(error.message));
  else if (error instanceof Error && error.name === "AbortError") console.log(pc.dim("Stopped."));
  else throw error;
}
