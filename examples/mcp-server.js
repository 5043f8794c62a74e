import { fileURLToPath } from "node:url";
import { createHelpdesk } from "hrdesk";

// The same entry works under "mcpServers" in hrdesk.json.
const canteen = {
  command: process.execPath,
  args: [fileURLToPath(new URL("mcp-server.canteen.js", import.meta.url))],
  tools: ["get_menu"],
  // Without this, even a tool that says it only reads is confirmed first.
  trusted: true,
  startTimeoutMs: 10_000,
};

const desk = await createHelpdesk({ mcpServers: { canteen } });
console.log(await desk.searchTools("what is on the canteen menu", { as: "E1042", limit: 1 }));
console.log(await desk.callTool("canteen__get_menu", { day: "friday" }, { as: "E1042" }));
await desk.close();
