import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { spawnDevServer } from "../support/dev-server.js";
import { saying, spawnServer } from "../support/server.js";
import { type Start, useCompany } from "./contract/company.js";

const SDK = new URL("../support/tracing-sdk.mjs", import.meta.url);

// The built command has a copy of OpenTelemetry's API of its own, and the SDK another.
describe.each<[string, Start]>([
  ["hrdesk serve", spawnServer],
  ["langgraphjs dev", spawnDevServer],
])("%s under an operator's SDK", (_, start) => {
  let file: string;
  const company = useCompany((env) => {
    file = join(env.HRDESK_HOME, "spans.jsonl");
    return start({ ...env, SPANS: file, NODE_OPTIONS: `--import ${SDK}` });
  });

  test("each turn is one trace", async () => {
    const { threads, runs } = company.priya;
    const ask = async () =>
      runs.wait((await threads.create()).thread_id, "helpdesk", saying("who"));
    await Promise.all([ask(), ask()]);
    const turn = [
      "chat scripted",
      "execute_tool get_my_profile",
      "chat scripted",
      "invoke_agent helpdesk",
    ];
    await vi.waitFor(() => {
      const traces = new Map<string, string[]>();
      for (const line of readFileSync(file, "utf8").trim().split("\n")) {
        const { trace, name } = JSON.parse(line);
        traces.set(trace, [...(traces.get(trace) ?? []), name]);
      }
      expect([...traces.values()]).toEqual([turn, turn]);
    });
  });
});
