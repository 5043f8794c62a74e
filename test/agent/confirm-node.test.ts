import { Command } from "@langchain/langgraph";
import { describe, expect, test } from "vitest";
import { KINDS, on, reporting, saying, scriptedAgent } from "../support/agents.js";
import { testDesk } from "../support/desk.js";
import { calling } from "../support/provider.js";
import { spyTool } from "../support/tools.js";

const edit = (args: object, name = "place_order") => ({
  type: "edit",
  editedAction: { name, args },
});

describe.each(KINDS)("a confirmation of the %s", (kind) => {
  async function waiting() {
    const { tool, runs } = spyTool("place_order", "write", {
      preview: ({ item }) => ({ description: `Order ${item}` }),
    });
    const script = reporting(calling("place_order", { item: "pens" }));
    const agent = await scriptedAgent(kind, script, { tools: [tool] });
    await agent.graph.invoke(saying("go"), on("t"));
    const resume = (value: unknown) => agent.graph.invoke(new Command({ resume: value }), on("t"));
    const shown = async () =>
      (await agent.graph.getState(on("t"))).tasks
        .flatMap(({ interrupts }) => interrupts.flatMap(({ value }) => value.actionRequests))
        .map(({ description }) => description);
    return { agent, runs, resume, shown };
  }

  test("is shown again after each edit, and only then runs", async () => {
    const { runs, resume, shown } = await waiting();
    await resume({ decisions: [edit({ item: "ink" })] });
    expect(await shown()).toEqual(["Order ink"]);
    await resume({ type: "edit", edited_action: { name: "place_order", args: { Item: "tape" } } });
    expect([await shown(), runs]).toEqual([["Order tape"], []]);
    await resume("approve");
    expect(runs).toEqual([{ item: "tape" }]);
  });

  test("still waits after a malformed resume, and an invalid edit runs nothing", async () => {
    const { runs, resume, shown } = await waiting();
    const malformed = [
      "yes",
      7,
      { type: "edit" },
      { decisions: [] },
      edit({}, "raise_ticket"),
      edit({ lc: 1 }),
    ];
    for (const value of malformed) {
      await expect(resume(value)).rejects.toMatchObject({
        name: "HelpdeskError",
        code: "invalid_input",
      });
      expect(await shown()).toEqual(["Order pens"]);
    }
    const { messages } = await resume(edit({ item: true }));
    expect(messages.at(-1)?.text).toContain("invalid_arguments");
    expect(runs).toEqual([]);
  });
});

test("resume takes an edit, which the first approval does not confirm", async () => {
  const desk = await testDesk();
  const { threadId, pending } = await desk.ask("Book earned leave on 8 dec");
  const [{ id, args }] = pending;
  const ninth = { ...args, start: "2026-12-09", end: "2026-12-09" };
  const [edited] = (await desk.resume({ threadId, decisions: { [id]: { edit: ninth } } })).pending;
  expect(edited.description).toMatch(/9 Dec/);
  await expect(desk.resume({ threadId, decisions: { [id]: "approve" } })).rejects.toThrow(
    "must name pending",
  );
  const { answer } = await desk.resume({ threadId, decisions: { [edited.id]: "approve" } });
  expect(answer).toMatch(/9 Dec/);
  expect(JSON.stringify(await desk.callTool("list_leave_requests"))).not.toContain("2026-12-08");
});
