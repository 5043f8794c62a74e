// The simulated model, in a process of its own so that its CPU counts for nobody.
import { type Body, startProvider } from "../../test/support/provider.js";
import { answerFrom } from "./answer.js";

process.once("message", async ({ needs, firstTokenMs, toolCallMs }) => {
  // A second try at an answer may come before any token was shown, where only the model sees it.
  const answered = new Set<string>();
  const provider = await startProvider(
    ({ messages }) => {
      const asked = messages.findLastIndex(({ role }: Body) => role === "user");
      const needed = needs[messages[asked].content];
      const called = messages.slice(asked).flatMap(({ tool_calls = [] }: Body) => tool_calls);
      // It answers only once it has the result that the question's label says it needs.
      const call = called.find((call: Body) => call.function.name === needed);
      const result = call && messages.findLast((message: Body) => message.tool_call_id === call.id);
      if (result) {
        if (answered.delete(call.id)) throw new Error(`An answer was refused: ${result.content}`);
        answered.add(call.id);
        return { text: answerFrom(result.content), delayMs: firstTokenMs };
      }
      return { calls: [{ name: needed }], delayMs: firstTokenMs + toolCallMs };
    },
    { keepRequests: false },
  );
  process.send!(provider.url);
});
process.on("disconnect", () => process.exit());
