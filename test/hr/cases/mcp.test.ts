import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { CLI } from "../../support/cli.js";
import { company } from "../../support/erasure.js";

async function hostOf(as: string, env: Record<string, string>) {
  const client = new Client({ name: "test", version: "1" });
  const args = [CLI, "mcp", "hr", "--as", as];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  onTestFinished(() => client.close());
  // Once it has listed them, the client checks each result against its tool's output schema.
  await client.listTools();
  return (name: string, args = {}) => client.callTool({ name, arguments: args });
}

test("over MCP a handler reads and answers an anonymous case, and nothing names its author", async () => {
  const env = await company();
  const [author, handler] = await Promise.all([hostOf("007", env), hostOf("C1", env)]);
  const summary = "The fire door is kept locked";
  const filed = await author("report_concern", { summary, anonymous: true });
  const { case_id } = filed.structuredContent as { case_id: string };
  await author("reply_to_case", { case_id, message: "It was locked again today" });

  const seen = [
    await handler("reply_to_case", { case_id, message: "Which floor?" }),
    await handler("get_cases"),
    await handler("set_case_readers", { case_id, exclude: ["C1"] }),
    await handler("get_cases", { case_id }),
  ];
  expect(JSON.stringify(seen).replaceAll(case_id, "")).not.toMatch(/Zofia|Quarrie|zq@|007/);
  const messages = [{ from: "Anonymous" }, { from: "Cleo Marsh", text: "Which floor?" }];
  expect(seen.at(-1)?.structuredContent).toMatchObject({
    case: { summary, raised_by: "Anonymous", messages },
  });
  expect((await author("get_cases", { case_id })).structuredContent).toMatchObject({
    case: { status: "answered", messages },
  });
});
