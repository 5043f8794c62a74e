// An agent with no HR in it, on sample data. It needs OPENAI_API_KEY, or OPENAI_BASE_URL for a local server.
import { fileURLToPath } from "node:url";
import { ChatOpenAI } from "@langchain/openai";
import { createToolAgent, defineTool, ToolError } from "hrdesk/agent";
import { z } from "zod";

const stock = new Map([["Middlemarch", 3]]);
const orders: { customer: string; title: string; copies: number }[] = [];

function copiesLeft(title: string, wanted: number): number {
  const left = (stock.get(title) ?? 0) - wanted;
  if (left >= 0) return left;
  throw new ToolError("rejected", `We do not have ${wanted} of ${title}.`, "Offer fewer copies.");
}

const orderBook = defineTool({
  name: "order_book",
  description: "Orders copies of a book for the customer.",
  input: z.object({ title: z.string(), copies: z.int().min(1).default(1) }),
  // A write waits for the customer to confirm its preview, and then happens once.
  effect: "write",
  preview({ title, copies }) {
    copiesLeft(title, copies);
    return { description: `Order ${copies} × ${title}.` };
  },
  run({ title, copies }, { user }) {
    stock.set(title, copiesLeft(title, copies));
    return { order: orders.push({ customer: user.id, title, copies }) };
  },
});

const agent = await createToolAgent({
  model: new ChatOpenAI({ model: process.env.MODEL ?? "gpt-4.1-mini" }),
  systemPrompt: "You are the assistant of a small bookshop.",
  tools: [orderBook],
  mcpServers: {
    courier: {
      command: process.execPath,
      args: [fileURLToPath(new URL("courier-server.js", import.meta.url))],
      // Without this, even a tool that says it only reads is confirmed first.
      trusted: true,
      startTimeoutMs: 10_000,
    },
  },
});

const as = "customer-7";
let turn = await agent.ask("How long is delivery to Leeds? Order two of Middlemarch.", { as });
while (turn.pending.length > 0) {
  for (const { description } of turn.pending) console.log(`Approving: ${description}`);
  const decisions = Object.fromEntries(turn.pending.map(({ id }) => [id, "approve" as const]));
  turn = await agent.resume({ threadId: turn.threadId, as, decisions });
}
console.log(turn.answer);
console.log(JSON.stringify(orders));
await agent.close();
