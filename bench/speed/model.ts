// The simulated model, in a process of its own so that its CPU counts for nobody.
import { type Body, startProvider } from "../../test/support/provider.js";

const ANSWER =
  "You have twelve days of earned leave left this year, and nothing is waiting for approval.";

process.once("message", async ({ needs, firstTokenMs, toolCallMs }) => {
  const provider = await startProvider(
    ({ messages }) => {
      const asked = messages.findLastIndex(({ role }: Body) => role === "user");
      const needed = needs[messages[asked].content];
      const called = messages.slice(asked).flatMap(({ tool_calls = [] }: Body) => tool_calls);
      // It answers only once it has the result that the question's label says it needs.
      if (called.some((call: Body) => call.function.name === needed))
        return { text: ANSWER, delayMs: firstTokenMs };
      return { calls: [{ name: needed }], delayMs: firstTokenMs + toolCallMs };
    },
    { keepRequests: false },
  );
  process.send!(provider.url);
});
process.on("disconnect", () => process.exit());
