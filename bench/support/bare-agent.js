// The shortest createAgent script that answers a balance question, for the cold start benchmark.
import { ChatOpenAI } from "@langchain/openai";
import { createAgent, tool } from "langchain";
import { z } from "zod";

const balance = tool(() => "12 days", {
  name: "get_leave_balance",
  description: "The leave balance.",
  schema: z.object({}),
});
const agent = createAgent({
  model: new ChatOpenAI({ model: "scripted", apiKey: "test" }),
  tools: [balance],
});
const { messages } = await agent.invoke({ messages: [{ role: "user", content: process.argv[2] }] });
console.log(messages.at(-1).text);
