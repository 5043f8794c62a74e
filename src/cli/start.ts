import type { Command } from "commander";
import pc from "picocolors";
import { ask } from "./ask.js";
import { chat, type ChatFlags } from "./chat.js";

const SAMPLE_QUESTION = "How much leave do I have, and when is the next holiday?";

/** What `npm start` runs. */
export function addStartCommand(program: Command): void {
  program
    .command("start", { hidden: true })
    .option("--as <id>", "the employee who is chatting")
    .action(async (flags: ChatFlags) => {
      if (process.stdin.isTTY && process.stdout.isTTY) return chat(flags);
      console.log(pc.cyan(`you › ${SAMPLE_QUESTION}`));
      return ask(SAMPLE_QUESTION, flags);
    });
}
