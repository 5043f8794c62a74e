import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { testDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";

// Approves the pending ticket, and dies when its result arrives: after the write, before the checkpoint.
const APPROVE_AND_DIE = `
  import { createHelpdesk } from "hrdesk";
  const desk = await createHelpdesk();
  for await (const event of desk.streamResume(JSON.parse(process.argv[1]))) {
    if (event.type === "tool_result") process.kill(process.pid, "SIGKILL");
  }`;

test.each(["approval again", "rejection", "new message"])(
  "after kill -9 between a write and its checkpoint, the %s learns its id",
  async (next) => {
    const env = await freshEnv();
    const desk = await testDesk({ env });
    const { threadId, pending } = await desk.ask(
      "Raise a ticket: my payslip shows the wrong address",
    );
    const approval = { threadId, decisions: { [pending[0].id]: "approve" as const } };
    const { signal } = spawnSync(
      process.execPath,
      ["--input-type=module", "-e", APPROVE_AND_DIE, JSON.stringify(approval)],
      { env },
    );
    expect(signal).toBe("SIGKILL");

    const { answer } = await (next === "new message"
      ? desk.ask("hello", { threadId })
      : desk.resume({
          threadId,
          decisions: { [pending[0].id]: next === "rejection" ? "reject" : "approve" },
        }));
    const ids = JSON.stringify(await desk.callTool("list_tickets")).match(/HR-\d+/g);
    expect(ids).toHaveLength(1);
    expect(answer).toContain(ids![0]);
  },
);
