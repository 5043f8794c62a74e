import { describe, expect, test } from "vitest";
import { callerOf } from "../../src/hr/people/callers.js";
import { scriptedDesk, testDesk } from "../support/desk.js";
import { startOffice, WIRES } from "../support/mcp.js";
import { calling } from "../support/provider.js";
import { testToolbox } from "../support/toolbox.js";

describe.each(WIRES)("over %s", (wire) => {
  async function open() {
    const { office, entry } = await startOffice(wire);
    return {
      office,
      ...(await testToolbox({ mcpServers: { office: { ...entry, timeoutMs: 5000 } } })),
    };
  }

  test("failures and structured-only content arrive in our result shape", async () => {
    const { call } = await open();
    expect(await call("E1042", "office__count_bookings")).toEqual({ ok: true, count: 0 });
    expect(await call("E1042", "refuse")).toMatchObject({
      ok: false,
      code: "rejected",
      error: "Floor 9 is closed.",
      details: { floor: 9 },
    });
    expect((await call("E1042", "book_desk", { desk: "north" })).error).toMatch(/^desk: /);
  });

  test.each(["restart", "forgetSessions"] as const)(
    "after a %s, the next read and the next write work",
    async (fault) => {
      const { office, call } = await open();
      await call("E1042", "count_bookings");
      office[fault]();
      expect(await call("E1042", "count_bookings")).toEqual({ ok: true, count: 0 });
      office[fault]();
      expect(await call("E1042", "book_desk", { desk: 1 })).toMatchObject({ ok: true });
      expect(office.bookings).toHaveLength(1);
    },
  );

  test("a write whose connection dies is unknown, and is never sent again", async () => {
    const { office, call } = await open();
    for (let repeat = 0; repeat < 2; repeat++) {
      expect(await call("E1042", "book_and_die", { desk: 1 }, "r1")).toMatchObject({
        code: "outcome_unknown",
      });
    }
    expect(await call("E1042", "count_bookings")).toEqual({ ok: true, count: 1 });
    expect(office.bookings).toHaveLength(1);
  });

  test("progress reaches the caller", async () => {
    const { core, toolbox } = await open();
    const heard: string[] = [];
    const options = {
      user: await callerOf(core, "E1042"),
      progress: (message: string) => heard.push(message),
    };
    expect(await toolbox.callTool("slow", {}, options)).toEqual({ ok: true, text: "done" });
    expect(heard).toEqual(["1 of 2"]);
  });

  test("a question pauses the turn, and another process can answer it", async () => {
    const { office, entry } = await startOffice(wire);
    const mcpServers = { office: entry };
    const { desk, env } = await scriptedDesk(
      [calling("office__order_shirt"), { text: "Ordered." }],
      { mcpServers },
    );
    const { threadId, pending } = await desk.ask("Order me a shirt");
    const asked = await desk.resume({ threadId, decisions: { [pending[0].id]: "approve" } });
    expect(asked.pending).toMatchObject([
      { description: "Which size?", schema: { required: ["size"] } },
    ]);
    await desk.close();

    const other = await testDesk({ env, mcpServers });
    const done = await other.resume({
      threadId,
      decisions: { [asked.pending[0].id]: { answer: { size: "M" } } },
    });
    expect(done.calls.at(-1)?.result).toMatchObject({ ok: true, ordered: "M" });
    expect(office.bookings).toEqual([{ size: "M" }]);
  });

  test("a question goes to the person whose call raised it", async () => {
    const { office, core, toolbox } = await open();
    const asked: string[] = [];
    const callAs = async (id: string, name: string) =>
      toolbox.callTool(
        name,
        {},
        {
          user: await callerOf(core, id),
          ask: () => (asked.push(id), { action: "accept", content: { size: "S" } }),
        },
      );
    await toolbox.mcp.tools();
    office.hold = new Promise((resolve) => setTimeout(resolve, 200));
    const results = await Promise.all([
      callAs("E1043", "slow"),
      callAs("E1042", "order_shirt"),
      callAs("E2001", "slow"),
    ]);
    expect(results).toMatchObject([{ text: "done" }, { ordered: "S" }, { text: "done" }]);
    expect(asked).toEqual(["E1042"]);
  });

  test("where nobody can be asked, a question is declined", async () => {
    const { call } = await open();
    expect(await call("E1042", "order_shirt")).toMatchObject({ ok: true, ordered: null });
  });

  test("a mute server is given up on, and closing does not wait for it", async () => {
    const { office, entry } = await startOffice(wire);
    office.mute = true;
    const { core, toolbox } = await testToolbox({
      mcpServers: { office: { ...entry, startTimeoutMs: 50 } },
    });
    expect((await toolbox.mcp.tools()).filter((tool) => tool.group === "office")).toEqual([]);
    await expect.poll(() => office.requests.length).toBe(1);
    await core.close();
    await expect.poll(() => office.requests[0].socket.destroyed).toBe(true);
  });
});
