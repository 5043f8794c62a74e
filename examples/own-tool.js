import { createHelpdesk, defineTool } from "hrdesk";
import { z } from "zod";

const lockers = defineTool({
  name: "find_locker",
  description: "Use this when the employee asks where their locker is.",
  input: z.object({ floor: z.number().int() }),
  effect: "read",
  // The offline model and prefetch go by these two. A language model needs neither.
  examples: ["where is my locker", "which locker is mine on floor 2"],
  render: ({ locker }) => `Your locker is ${locker}.`,
  run: async ({ floor }, { user }) => ({ locker: `${floor}-${user.id}` }),
});

const desk = await createHelpdesk({ tools: [lockers] });
console.log((await desk.ask("Where is my locker on floor 3?", { as: "E1042" })).answer);
await desk.close();
