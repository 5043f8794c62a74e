import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packageFile } from "../../src/common/package-file.js";
import { scriptedDesk, testDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";
import { PATIENT } from "../support/mcp.js";
import { calling } from "../support/provider.js";

const reference = (name: string, ...args: string[]) => ({
  command: process.execPath,
  args: [packageFile(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`), ...args],
  trusted: true,
  ...PATIENT,
});

test("server-everything works through the agent", async () => {
  const calls = [
    { name: "everything__get-sum", args: { a: "2", b: 3 } },
    { name: "everything__get-structured-content", args: { location: "Chicago" } },
    { name: "everything__get-tiny-image" },
    { name: "everything__trigger-long-running-operation", args: { duration: 0.4, steps: 2 } },
    { name: "everything__read_resource", args: { uri: "demo://resource/dynamic/text/1" } },
    {
      name: "everything__get_prompt",
      args: { name: "args-prompt", values: [{ name: "city", value: "Pune" }] },
    },
  ];
  const { desk } = await scriptedDesk(
    [{ calls }, calling("everything__trigger-elicitation-request"), { text: "Done." }],
    { mcpServers: { everything: reference("everything", "stdio") } },
  );
  const events = desk.stream("Try everything");
  const types = [];
  let step = await events.next();
  for (; !step.done; step = await events.next()) types.push(step.value.type);
  let turn = step.value;
  expect(types).toContain("progress");
  expect(turn.calls.map(({ result }) => result)).toMatchObject([
    { text: expect.stringContaining("5") },
    { temperature: expect.any(Number) },
    { attachments: [{ mime_type: "image/png" }] },
    { ok: true },
    { contents: [{ text: expect.any(String) }] },
    { messages: [{ text: expect.stringContaining("Pune") }] },
  ]);
  for (const decision of ["approve", { answer: { name: "Asha" } }] as const) {
    turn = await desk.resume({
      threadId: turn.threadId,
      decisions: { [turn.pending[0].id]: decision },
    });
  }
  expect(turn.calls.at(-1)?.result.text).toContain("Asha");
});

test("server-filesystem reads at once, and writes only when confirmed", async () => {
  const folder = (await freshEnv()).HRDESK_HOME;
  const [notes, copy] = [join(folder, "notes.txt"), join(folder, "copy.txt")];
  writeFileSync(notes, "Bring a badge.");
  const { desk } = await scriptedDesk(
    [
      calling("files__read_text_file", { path: notes }),
      calling("files__write_file", { path: copy, content: "Copied." }),
      { text: "Done." },
    ],
    { mcpServers: { files: reference("filesystem", folder) } },
  );
  const { threadId, calls, pending } = await desk.ask("Copy my notes");
  expect(calls[0].result).toEqual({ ok: true, content: "Bring a badge." });
  expect(existsSync(copy)).toBe(false);
  await desk.resume({ threadId, decisions: { [pending[0].id]: "approve" } });
  expect(readFileSync(copy, "utf8")).toBe("Copied.");
  expect(await desk.callTool("read_text_file", { path: join(folder, "none") })).toMatchObject({
    code: "rejected",
    error: expect.stringContaining("ENOENT"),
  });
});

/** A Python that has the `mcp` package. */
const python = process.env.TEST_PYTHON;

describe.skipIf(!python)("a calendar written with FastMCP", () => {
  const calendar = {
    command: python,
    args: [packageFile("test/fixtures/mcp/calendar_server.py")],
    trusted: true,
    ...PATIENT,
  };
  const mcpServers = { "company-calendar": calendar };

  test("takes the place of ours, offline too", async () => {
    const desk = await testDesk({ mcpServers });
    const { answer, calls } = await desk.ask("Is 2026-10-20 a working day?");
    expect(calls).toMatchObject([
      { name: "company-calendar__is_working_day", result: { working_day: false } },
    ]);
    expect(answer).toContain("Founders' Day");
    expect(await desk.callTool("list_holidays", { month: 10, year: 2026 })).toEqual({
      ok: true,
      result: ["2026-10-20: Founders' Day"],
    });
    expect(await desk.callTool("list_holidays", { month: 13, year: 2026 })).toMatchObject({
      code: "rejected",
    });
  });

  test("can ask the caller a question", async () => {
    const { desk } = await scriptedDesk(
      [calling("company-calendar__swap_holiday"), { text: "Done." }],
      { mcpServers },
    );
    let turn = await desk.ask("Swap my holiday");
    for (const decision of ["approve", { answer: { day: "Friday" } }] as const) {
      turn = await desk.resume({
        threadId: turn.threadId,
        decisions: { [turn.pending[0].id]: decision },
      });
    }
    expect(turn.calls.at(-1)?.result).toMatchObject({ result: "Swapped to Friday" });
  });
});
