import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { auditStore } from "../../src/db/audit.js";
import { nextId } from "../../src/db/counters.js";
import { type Tool, ToolError } from "../../src/index.js";
import { testToolbox } from "../support/toolbox.js";
import { never, spyTool } from "../support/tools.js";

async function withTool(tool: Tool) {
  const { core, call } = await testToolbox({ tools: [tool] });
  const records = async (filter = {}) => {
    const all = [];
    for await (const record of auditStore(core.database).read(filter)) all.push(record);
    return all;
  };
  const run = (args: unknown = {}, requestId?: string, as = "E1042") =>
    call(as, tool.name, args, requestId);
  return { core, call, run, records };
}

test.each([new Error("connect failed: postgres://app:secret@db"), null])(
  "throwing %s gives a reference, and only the log has the detail",
  async (thrown) => {
    const { core, run } = await withTool(
      spyTool("probe", "read", { run: () => Promise.reject(thrown) }).tool,
    );
    const logged = vi.spyOn(core.log, "error");
    const result = await run();
    expect(result).toMatchObject({ ok: false, code: "internal" });
    expect(JSON.stringify(result)).not.toMatch(/postgres|secret/);
    expect(logged.mock.lastCall?.[0]).toMatchObject({
      reference: result.reference,
      cause: expect.stringContaining(thrown ? "postgres://app:***@db" : "null"),
    });
  },
);

test("a tool that hangs is aborted at its timeout", async () => {
  let signal: AbortSignal | undefined;
  const { run } = await withTool(
    spyTool("probe", "read", {
      timeoutMs: 20,
      run: (_, context) => ((signal = context.signal), never()),
    }).tool,
  );
  expect(await run()).toMatchObject({ code: "timeout" });
  expect(signal?.aborted).toBe(true);
});

const cycle: Record<string, unknown> = { name: "loop" };
cycle.self = cycle;

test.each([
  [undefined, { result: null }],
  [{ big: 10n ** 20n }, { big: "100000000000000000000" }],
  [cycle, { name: "loop", self: "[circular]" }],
  [[{ type: "text" }], { result: [{ type: "text" }] }],
  [new Map([["a", new Set([1])]]), { a: [1] }],
])("an odd value becomes JSON (%#)", async (value, fields) => {
  const { run } = await withTool(spyTool("probe", "read", { run: () => value }).tool);
  expect(await run()).toEqual({ ok: true, ...fields });
});

test.each([
  [() => ({ text: "x".repeat(5_000_000) }), /text: first \d+ of 5000000 characters/],
  [
    () => ({ rows: Array.from({ length: 50_000 }, (_, id) => ({ id, note: "y".repeat(90) })) }),
    /rows: first \d+ of 50000 items/,
  ],
  [
    () => Object.fromEntries(Array.from({ length: 50_000 }, (_, n) => [`key${n}`, n])),
    /first \d+ of 50000 fields/,
  ],
])("a huge result is bounded and says what was cut (%#)", async (make, cut) => {
  const { run } = await withTool(spyTool("probe", "read", { run: make }).tool);
  const json = JSON.stringify(await run());
  expect(json.length).toBeLessThanOrEqual(24_000);
  expect(json).toMatch(cut);
  expect(json).toContain("narrower arguments");
});

test("a read that fails for a moment is retried, and a refusal is not", async () => {
  const { tool, runs } = spyTool("probe", "read", {
    run({ item }) {
      if (item) throw new ToolError("not_found", "No.", "Stop.");
      if (runs.length < 3) throw new Error("reset");
      return { value: 1 };
    },
  });
  const { run } = await withTool(tool);
  expect(await run()).toEqual({ ok: true, value: 1 });
  expect(await run({ item: "x" })).toMatchObject({ code: "not_found" });
  expect(runs).toHaveLength(4);
});

test("a read that was slow to fail is not retried", async () => {
  const { tool, runs } = spyTool("probe", "read", {
    run() {
      vi.advanceTimersByTime(7000);
      throw new Error("gave up waiting");
    },
  });
  const { run } = await withTool(tool);
  vi.useFakeTimers({ toFake: ["performance"] });
  expect(await run().finally(() => vi.useRealTimers())).toMatchObject({ code: "internal" });
  expect(runs).toHaveLength(1);
});

test("a lasting failure opens the circuit, and only its owner gets the last good value", async () => {
  const { tool, runs } = spyTool("probe", "read", {
    lastGood: true,
    run: () => (runs.length > 1 ? Promise.reject(new Error("down")) : { value: 1 }),
  });
  const { run } = await withTool(tool);
  await run();
  await Promise.all(Array.from({ length: 5 }, () => run()));
  const tried = runs.length;
  expect(await run()).toMatchObject({
    ok: true,
    value: 1,
    stale: true,
    age_seconds: expect.any(Number),
  });
  expect(await run({ item: "other" })).toMatchObject({ ok: false, code: "unavailable" });
  expect(runs).toHaveLength(tried);
  expect(await run({}, undefined, "E1043")).toMatchObject({ ok: false, code: "internal" });
});

test("an outside write that times out is unknown, is not repeated, and is known once it ends", async () => {
  const { tool, runs } = spyTool("probe", "write", {
    timeoutMs: 20,
    run: ({ item }) => (item ? sleep(60, { id: 7 }) : never()),
  });
  const { run } = await withTool(tool);
  for (const _ of [1, 2])
    expect(await run({}, "r")).toMatchObject({
      code: "outcome_unknown",
      hint: expect.stringContaining("Check"),
    });
  expect(await run({ item: "slow" }, "r")).toMatchObject({ code: "outcome_unknown" });
  await expect.poll(() => run({ item: "slow" }, "r")).toEqual({ ok: true, id: 7, duplicate: true });
  expect(runs).toHaveLength(2);
});

test("a write's key is its caller, its request and its arguments", async () => {
  const { run } = await withTool(spyTool("probe", "write").tool);
  const duplicates = [];
  for (const [item, requestId, as] of [
    ["Pen"],
    [" pen "],
    ["Pen", "r1"],
    ["Pen", "r1"],
    ["Pen", "r2"],
    ["Pen", "r2", "E1043"],
  ]) {
    duplicates.push((await run({ item }, requestId, as)).duplicate);
  }
  expect(duplicates).toEqual([false, true, false, true, false, false]);
});

test("a key is freed by a refusal, and after 24 hours", async () => {
  const { tool, runs } = spyTool("probe", "write", {
    run: () => (runs.length === 1 ? { ok: false, error: "No." } : {}),
  });
  const { core, run } = await withTool(tool);
  expect(await run()).toMatchObject({ code: "rejected", error: "No." });
  expect(await run()).toMatchObject({ duplicate: false });
  await core.database.sql
    .updateTable("ledger")
    .set({ expires_at: sql`expires_at - 86400000` })
    .execute();
  expect(await run()).toMatchObject({ duplicate: false });
});

test("a write is never done without its audit record", async () => {
  const outside = spyTool("outside", "write");
  const own = spyTool("own", "write", {
    transactional: true,
    run: async () => ({ id: await nextId(core.database, "T") }),
  });
  const { core, call } = await testToolbox({ tools: [outside.tool, own.tool] });
  await sql`alter table audit rename to broken`.execute(core.database.sql);
  expect(await call("E1042", "outside")).toMatchObject({ code: "internal" });
  expect(await call("E1042", "own")).toMatchObject({ code: "internal" });
  await sql`alter table broken rename to audit`.execute(core.database.sql);
  expect(outside.runs).toEqual([]);
  expect(await call("E1042", "own")).toMatchObject({ id: "T-0001", duplicate: false });
});

test("a flood is limited for that person, across processes", async () => {
  const { tool } = spyTool("probe", "read", { rateLimit: { calls: 2, perSeconds: 60 } });
  const first = await testToolbox({ tools: [tool] });
  const second = await testToolbox({ tools: [tool], env: first.env });
  await first.call("E1042", "probe");
  await second.call("E1042", "probe");
  expect(await first.call("E1042", "probe")).toMatchObject({
    code: "rate_limited",
    retry_after_seconds: expect.toSatisfy((s) => s > 30),
  });
  expect(await first.call("E1043", "probe")).toMatchObject({ ok: true });
});

test("every call leaves one record, refusals included, without free text or pay", async () => {
  const input = z.object({
    floor: z.number(),
    salary: z.number().optional(),
    why: z.string().optional(),
  });
  const { call, run, records } = await withTool(
    spyTool("probe", "write", { input, roles: ["manager"] }).tool,
  );
  await run({ floor: 3, salary: 90_000, why: "my own words" }, "r", "E1001");
  await run({ floor: "x" }, "r", "E1001");
  await run({ floor: 3 });
  await call("E1042", "missing", { secret: "x" });
  const all = await records();
  expect(all.map(({ outcome }) => outcome).sort()).toEqual([
    "forbidden",
    "invalid_arguments",
    "ok",
    "unknown_tool",
  ]);
  expect(await records({ outcome: "ok" })).toMatchObject([
    {
      userId: "E1001",
      tool: "probe",
      requestId: "r",
      args: { floor: 3, salary: "[redacted]", why: "[redacted]" },
    },
  ]);
});

test("a confidential call's record is seen by its author and by handlers alone", async () => {
  const { run, records } = await withTool(
    spyTool("probe", "write", { sensitivity: "confidential" }).tool,
  );
  await run();
  const viewers = [
    undefined,
    { id: "E9001", handler: false },
    { id: "E1042", handler: false },
    { id: "E9002", handler: true },
  ];
  const counts = await Promise.all(
    viewers.map(async (viewer) => (await records({ viewer })).length),
  );
  expect(counts).toEqual([0, 0, 1, 1]);
});

test.each([
  { item: "x".repeat(200_001) },
  { item: "a\0b" },
  cycle,
  "[".repeat(99) + "]".repeat(99),
  "{oops",
])("arguments past the limits are refused (%#)", async (args) => {
  const { tool, runs } = spyTool("probe", "read");
  expect(await (await withTool(tool)).run(args)).toMatchObject({ code: "invalid_arguments" });
  expect(runs).toEqual([]);
});

test("a JSON Schema tool is repaired and validated like a zod one", async () => {
  const input = {
    type: "object",
    properties: { floor: { type: "integer", minimum: 2 } },
    required: ["floor"],
  };
  const { run } = await withTool(spyTool("probe", "read", { input, run: (args) => args }).tool);
  expect(await run({ floor: "3" })).toEqual({ ok: true, floor: 3 });
  expect(await run({ floor: 1 })).toMatchObject({
    error: expect.stringMatching(/^floor: /),
    hint: expect.stringContaining('{"floor":2}'),
  });
});

test("objects that all refer to each other are walked only so far", async () => {
  const people: { peers?: unknown[] }[] = Array.from({ length: 30 }, () => ({}));
  for (const person of people) person.peers = people.filter((other) => other !== person);
  const { run } = await withTool(spyTool("probe", "read", { run: () => ({ people }) }).tool);
  expect(await run()).toMatchObject({ ok: true });
});

test("the audit keeps no figure or words under any name, nor a misspelt confidential call", async () => {
  const { call, run, records } = await withTool(
    spyTool("probe", "read", { input: { type: "object" } }).tool,
  );
  await run({ ctc: 1_200_000, income: "95000.50", what: "上司から嫌がらせ", day: "2026-10-20" });
  await call("E1042", "raise_ticket", { category: "My pay of 95000 is wrong" });
  await call("E1042", "report_concerns", { summary: "Something private" });
  const args = (await records()).flatMap((record) => Object.values(record.args));
  expect(args.filter((value) => value !== "[redacted]")).toEqual(["2026-10-20"]);
  expect(await records()).toHaveLength(2);
});

test("patterns with needless escapes, null for a coerced date, and no timeout all work", async () => {
  const input = {
    type: "object",
    properties: { code: { type: "string", pattern: "^\\d{3}\\-[\\w\\-\\_]+\\\\?$" } },
  };
  const coded = await withTool(
    spyTool("probe", "read", { input, timeoutMs: Infinity, run: () => sleep(5) }).tool,
  );
  expect([
    (await coded.run({ code: "123-4_a" })).ok,
    (await coded.run({ code: "12" })).code,
  ]).toEqual([true, "invalid_arguments"]);
  const { tool, runs } = spyTool("probe", "read", {
    input: z.object({ day: z.coerce.date().optional() }),
  });
  await (await withTool(tool)).run({ day: null });
  expect(runs).toEqual([{}]);
});
