import { spawnSync } from "node:child_process";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { defineTool } from "../../src/index.js";
import { testDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";

const HOUR_MS = 3_600_000;

// Approves what is pending, and dies when the result arrives: after the write, before the checkpoint.
const APPROVE_AND_DIE = `
  import { createHelpdesk, defineTool } from "hrdesk";
  const order = defineTool({ name: "order_chair", description: "Orders a chair.", input: { type: "object" }, effect: "write", run: () => ({ order: "CH-1" }) });
  const desk = await createHelpdesk({ tools: [order] });
  for await (const event of desk.streamResume(JSON.parse(process.argv[1]))) {
    if (event.type === "tool_result") process.kill(process.pid, "SIGKILL");
  }`;

function hoursLater(hours: number) {
  vi.useFakeTimers({
    toFake: ["Date"],
    shouldAdvanceTime: true,
    now: Date.now() + hours * HOUR_MS,
  });
  onTestFinished(() => void vi.useRealTimers());
}

/** A card that is still pending, although its write was done. */
async function strandedCard(message: string) {
  const env = await freshEnv();
  const run = vi.fn(() => ({ order: "CH-2" }));
  const order = defineTool({
    name: "order_chair",
    description: "Orders a chair.",
    input: z.object({}),
    effect: "write",
    run,
  });
  const desk = await testDesk({ env, tools: [order] });
  const { threadId, pending } = await desk.ask(message);
  const deciding = (decision: "approve" | "reject") => ({
    threadId,
    decisions: { [pending[0].id]: decision },
  });
  const script = [
    "--input-type=module",
    "-e",
    APPROVE_AND_DIE,
    JSON.stringify(deciding("approve")),
  ];
  expect(spawnSync(process.execPath, script, { env }).signal).toBe("SIGKILL");
  const answer = (how: string) =>
    how === "approve" || how === "reject"
      ? desk.resume(deciding(how))
      : desk.ask("hello", { threadId });
  return { desk, answer, run };
}

describe.each(["approve", "reject", "a new message"])(
  "after kill -9 between a write and its checkpoint, %s",
  (how) => {
    test("25 hours later tells of the one ticket", async () => {
      const { desk, answer } = await strandedCard(
        "Raise a ticket: my payslip shows the wrong address",
      );
      hoursLater(25);
      // Any write clears out the keys that have expired.
      await desk.callTool("remember_preference", { name: "language", value: "Hindi" });
      const turn = await answer(how);
      const ids = JSON.stringify(await desk.callTool("list_tickets")).match(/HR-\d+/g);
      expect(ids).toHaveLength(1);
      expect(turn.answer).toContain(ids![0]);
    });
  },
);

test("an outside write is not sent again a year later", async () => {
  const { answer, run } = await strandedCard("order_chair");
  hoursLater(365 * 24);
  expect((await answer("approve")).answer).toContain("CH-1");
  expect(run).not.toHaveBeenCalled();
});

test("leave that was cancelled meanwhile is not booked again by its old card", async () => {
  const { desk, answer } = await strandedCard("Book earned leave from 2026-12-07 to 2026-12-08");
  const requests = async () =>
    (await desk.callTool("list_leave_requests")).requests as {
      request_id: string;
      status: string;
    }[];
  await desk.callTool("cancel_leave", { request_id: (await requests())[0].request_id });
  await answer("approve");
  expect((await requests()).map(({ status }) => status)).toEqual(["cancelled"]);
});

test("the key of a direct call lasts a day", async () => {
  const desk = await testDesk();
  const raise = () =>
    desk.callTool(
      "raise_ticket",
      { category: "other", summary: "My badge does not work" },
      { requestId: "daily" },
    );
  await raise();
  hoursLater(23);
  expect(await raise()).toMatchObject({ duplicate: true });
  hoursLater(2);
  expect(await raise()).toMatchObject({ duplicate: false });
});
