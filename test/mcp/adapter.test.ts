import { setTimeout as sleep } from "node:timers/promises";
import { DynamicStructuredTool } from "@langchain/core/tools";
import { MultiServerMCPClient } from "@langchain/mcp-adapters";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { scriptedDesk } from "../support/desk.js";
import { listing, PATIENT, startOffice, type WIRES } from "../support/mcp.js";
import { calling } from "../support/provider.js";
import { testToolbox } from "../support/toolbox.js";

const OBJECT = { type: "object" };
const taking = (a: object) => ({ ...OBJECT, properties: { a } });
const PLAIN = { name: "plain", inputSchema: OBJECT };
const BROKEN = { name: "broken", inputSchema: { type: "string" } };
const TASK = { name: "task", inputSchema: OBJECT, execution: { taskSupport: "required" } };
const PYTHONIC = { name: "pythonic", inputSchema: taking({ pattern: "(?P<a>x)" }) };
const RUSTY = { name: "rusty", inputSchema: taking({ type: "integer", format: "uint32" }) };
const LYING = { name: "lying", inputSchema: OBJECT, outputSchema: { ...OBJECT, required: ["id"] } };

function spyOn<T extends object>(target: T, method: string) {
  const spy = vi.spyOn(target as Record<string, () => unknown>, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

describe("hrdesk", () => {
  const open = (office: object) =>
    testToolbox({ mcpServers: { "company-calendar": { disabled: true }, office } });

  test("loads tools with listTools(), and calls the LangChain tools that it gives", async () => {
    const listTools = spyOn(MultiServerMCPClient.prototype, "listTools");
    const invoke = spyOn(DynamicStructuredTool.prototype, "invoke");
    const { call } = await open((await startOffice()).entry);
    expect(await call("E1042", "book_desk", { desk: 4 })).toMatchObject({ ok: true, booking: 1 });
    expect(invoke.mock.contexts).toMatchObject([
      { name: "book_desk", schema: { required: ["desk"] } },
    ]);
    expect(await listTools.mock.results[0].value).toContain(invoke.mock.contexts[0]);
    expect(JSON.stringify(await invoke.mock.results[0].value)).toContain('"booking":1');
  });

  test("does not tell a run's callbacks of a call a second time", async () => {
    const started: unknown[] = [];
    const { desk } = await scriptedDesk([calling("office__refuse"), { text: "Closed." }], {
      mcpServers: { office: (await startOffice()).entry },
      callbacks: [{ handleToolStart: (...given: unknown[]) => void started.push(given[6]) }],
    });
    const { calls } = await desk.ask("Is floor 9 open?");
    expect(calls[0].result).toMatchObject({ error: "Floor 9 is closed.", details: { floor: 9 } });
    expect(started).not.toContain("refuse");
  });

  test.each(["modern", "sessions"] as const)(
    "over %s, works around every odd tool",
    async (wire) => {
      const warn = spyOn(console, "warn");
      const tools = [PLAIN, PYTHONIC, BROKEN, PLAIN, TASK, RUSTY, LYING];
      const { toolbox, call } = await open((await startOffice(wire, listing(tools))).entry);
      for (const name of ["plain", "pythonic", "rusty", "lying"])
        expect(await call("E1042", name, { a: 1 })).toMatchObject({ ok: true, received: { a: 1 } });
      expect((await toolbox.mcp.health())[0].problems).toEqual([
        expect.stringContaining("broken is left out: inputSchema.type"),
        expect.stringContaining("plain is left out: it is listed a second time"),
        // The newer revision has no such field.
        ...(wire === "modern" ? [] : [expect.stringContaining("it runs only as an MCP task")]),
      ]);
      const rusty = (await toolbox.mcp.tools()).find(({ alias }) => alias === "rusty");
      expect(rusty?.schema.json).toEqual(RUSTY.inputSchema);
      expect(warn).not.toHaveBeenCalled();
    },
  );

  test("believes a finished write, even one that the adapter could not send", async () => {
    const odd = { ...LYING, inputSchema: PYTHONIC.inputSchema };
    const { call } = await open((await startOffice("modern", listing([odd]))).entry);
    expect(await call("E1042", "lying", { a: "x" })).toMatchObject({ ok: true });
  });

  test("finds an SSE server that was given as a plain url", async () => {
    const { call } = await open({ ...(await startOffice("sse")).entry, type: undefined });
    expect(await call("E1042", "count_bookings")).toEqual({ ok: true, count: 0 });
  });

  test("ends its session when it closes", async () => {
    const { office, entry } = await startOffice("sessions");
    const { core, toolbox } = await open(entry);
    await toolbox.mcp.tools();
    await core.close();
    expect(office.requests.at(-1)?.method).toBe("DELETE");
  });

  test("hangs up on a mute server without cutting another's call to the same host", async () => {
    const { office, entry } = await startOffice();
    const { call } = await open(entry);
    await call("E1042", "count_bookings");
    office.mute = true;
    const waiting = await open({ ...entry, startTimeoutMs: 20 });
    const before = office.requests.length;
    await waiting.toolbox.mcp.tools();
    await expect.poll(() => office.requests.length).toBe(before + 1);
    office.mute = false;
    let release = () => {};
    office.hold = new Promise<void>((resolve) => (release = resolve));
    const slow = call("E1042", "slow");
    await expect.poll(() => office.requests.length).toBe(before + 2);
    await waiting.core.close();
    release();
    expect(await slow).toEqual({ ok: true, text: "done" });
    await expect.poll(() => office.requests[before].socket.destroyed).toBe(true);
  });

  test("keeps reading a child that says much while it starts", async () => {
    const args = ["-c", "head -c 1000000 /dev/zero >&2; echo last words >&2"];
    const { toolbox } = await open({ command: "sh", args, ...PATIENT });
    expect((await toolbox.mcp.health())[0].problems[0]).toMatch(/last words$/);
  });
});

// Each is the reason for a workaround in src/mcp. When one fails, that workaround can go.
describe("by itself, the adapter", () => {
  function adapterFor(server: object, options: object = {}) {
    const adapter = new MultiServerMCPClient({ servers: { server }, ...options } as never);
    onTestFinished(() => void adapter.close());
    const call = async (name: string, args = {}) =>
      (await adapter.listTools()).find((tool) => tool.name.endsWith(name))!.invoke(args);
    return { adapter, call };
  }

  async function onOffice(wire: (typeof WIRES)[number], server = {}, options = {}) {
    const { office, entry } = await startOffice(wire);
    return { office, ...adapterFor({ url: entry.url, ...server }, options) };
  }

  const onListing = async (...tools: object[]) =>
    adapterFor({ url: (await startOffice("modern", listing(tools))).entry.url });

  test("cannot say in _meta who is asking", async () => {
    const afterToolCall = vi.fn();
    const beforeToolCall = () => ({ _meta: { "hrdesk/caller": { id: "E1042" } } });
    const { call } = await onOffice("modern", {}, { beforeToolCall, afterToolCall });
    await call("whoami");
    expect(afterToolCall.mock.calls[0][0].result[1][0].data).toEqual({ caller: null });
  });

  test("does not say whose call made progress", async () => {
    const onProgress = vi.fn();
    await (await onOffice("modern", { onProgress })).call("slow");
    expect(onProgress.mock.calls[0].slice(1)).toEqual([
      { type: "tool", name: "slow", args: {}, server: "server" },
    ]);
  });

  test("takes an older server's questions only when told its revision", () => {
    const server = { url: "http://127.0.0.1/mcp", mode: "auto", onElicitation: vi.fn() };
    expect(() => adapterFor(server)).toThrow(/onElicitation requires mode: legacy/);
  });

  test("takes a newer server's questions only inside a graph", async () => {
    await expect((await onOffice("modern")).call("order_shirt")).rejects.toThrow(
      /inside a LangGraph/,
    );
  });

  test("gives neither tools nor a client when one tool is malformed", async () => {
    const { adapter } = await onListing(PLAIN, BROKEN);
    await expect(adapter.listTools()).rejects.toThrow(/Invalid result for tools\/list/);
    await expect(adapter.getClient("server")).rejects.toThrow(/Invalid result for tools\/list/);
  });

  test("gives no tools when one name is repeated", async () => {
    await expect((await onListing(PLAIN, PLAIN)).adapter.listTools()).rejects.toThrow(/collision/);
  });

  test("offers a tool that runs only as a task", async () => {
    const { entry } = await startOffice("sessions", listing([TASK]));
    expect(await adapterFor({ url: entry.url }).adapter.listTools()).toHaveLength(1);
  });

  test("calls a finished write failed when its result breaks the output schema", async () => {
    await expect((await onListing(LYING)).call("lying")).rejects.toThrow(/its schema rejects/);
  });

  test("cannot call a tool that has one of Python's patterns", async () => {
    await expect((await onListing(PYTHONIC)).call("pythonic", { a: "x" })).rejects.toThrow(
      /Invalid regular expression/,
    );
  });

  test("writes to the console about a format that it does not know", async () => {
    const warn = spyOn(console, "warn").mockImplementation(() => {});
    await (await onListing(RUSTY)).call("rusty", { a: 1 });
    expect(warn).toHaveBeenCalledWith(expect.stringContaining("uint32"));
  });

  test("cannot hang up on a mute server", async () => {
    const { office, adapter } = await onOffice("modern");
    office.mute = true;
    adapter.listTools().catch(() => {});
    await expect.poll(() => office.requests.length).toBe(1);
    expect(await Promise.race([adapter.close(), sleep(50, "waiting")])).toBe("waiting");
    expect(office.requests[0].socket.destroyed).toBe(false);
  });

  test("does not say why a child ended", async () => {
    const child = {
      command: "sh",
      args: ["-c", "echo bad key >&2"],
      stderr: "pipe",
      mode: "legacy",
    };
    await expect(adapterFor(child).adapter.listTools()).rejects.toThrow(
      /^Failed to connect(?!.*bad key)/,
    );
  });

  test("leaves its session open on the server", async () => {
    const { office, adapter } = await onOffice("sessions");
    await adapter.listTools();
    await adapter.close();
    expect(office.requests.map(({ method }) => method)).not.toContain("DELETE");
  });

  test("neither reports nor replaces a connection that was lost", async () => {
    const onConnectionError = vi.fn();
    const { office, adapter } = await onOffice("sessions", {}, { onConnectionError });
    const [tool] = await adapter.listTools();
    office.restart();
    await expect(tool.invoke({})).rejects.toThrow(/Error calling tool/);
    expect(onConnectionError).not.toHaveBeenCalled();
  });

  test("has no prompts, and takes no caller or cache mode for a resource", async () => {
    const { adapter } = await onOffice("modern");
    expect(adapter).not.toHaveProperty("getPrompt");
    for (const options of [{ _meta: {} }, { cacheMode: "bypass" }]) {
      await expect(
        adapter.readResource("server", "office://map", options as never),
      ).rejects.toThrow(/Unrecognized key/);
    }
  });
});
