import { expect, test } from "vitest";
import { addressOf, mcpServersSettings } from "../../src/mcp/settings.js";
import { testToolbox } from "../support/toolbox.js";

const URL = "https://mcp.example/mcp";

test.each([
  [
    { command: "npx", args: ["-y", "server"], autoApprove: [] },
    { transport: "stdio", args: expect.arrayContaining(["-y", "server"]) },
  ],
  [{ type: "stdio", command: "server", env: { KEY: "${env:KEY}" } }, { env: { KEY: "k" } }],
  [
    { type: "streamable-http", url: URL, headers: { Authorization: "Bearer ${KEY}" } },
    { transport: "http", headers: { Authorization: "Bearer k" } },
  ],
  [{ serverUrl: URL }, { transport: "http", url: URL }],
  [{ transport: "sse", url: URL }, { transport: "sse" }],
])("an entry from another host works: %j", (entry, address) => {
  const { pasted } = mcpServersSettings.parse({ pasted: entry });
  expect(addressOf({ name: "pasted", settings: pasted }, { KEY: "k" })).toMatchObject(address);
});

test.each([
  {},
  { command: "server", url: URL },
  { command: "server", args: "a b" },
  { url: URL, trusted: "yes" },
])("a wrong entry is refused by name: %j", async (wrong) => {
  await expect(testToolbox({ mcpServers: { wrong } as never })).rejects.toThrow(
    /mcpServers is not valid[^]*wrong/,
  );
});
