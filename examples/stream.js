import { createHelpdesk } from "hrdesk";

const desk = await createHelpdesk();

for await (const event of desk.stream("How much earned leave do I have?", { as: "E1042" })) {
  if (event.type === "tool_result") console.log(`[${event.name}, ${event.ms.toFixed(0)} ms]`);
  if (event.type === "token") process.stdout.write(event.text);
  if (event.type === "done") console.log();
}

await desk.close();
