import { randomUUID } from "node:crypto";
import { createHelpdesk } from "hrdesk";

const desk = await createHelpdesk();

const { messages } = await desk.graph.invoke(
  { messages: [{ role: "user", content: "How much earned leave do I have?" }] },
  { context: { as: "E1042" }, configurable: { thread_id: randomUUID() } },
);
console.log(messages.at(-1).text);

await desk.close();
