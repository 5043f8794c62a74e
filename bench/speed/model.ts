// The simulated model, in a process of its own so that its CPU counts for nobody.
import { parseJson } from "../../src/common/json.js";
import { type Body, startProvider } from "../../test/support/provider.js";
import { answerFrom } from "./answer.js";
import { meets, type Need } from "./needs.js";

export interface Script {
  needs: Need[];
  firstTokenMs: number;
  toolCallMs: number;
}

let script: Script;
/** A second try at an answer may come before any token was shown, where only the model sees it. */
const answered = new Set<string>();

const provider = await startProvider(
  ({ messages, tools }) => {
    const { needs, firstTokenMs, toolCallMs } = script;
    const turn = messages.slice(messages.findLastIndex(({ role }: Body) => role === "user"));
    const need = needs.find(({ question }) => question === turn[0].content);
    if (!need) throw new Error(`The model was asked something else: ${turn[0].content}`);
    // OpenAI Agents offers a tool with "_" for each "-" in its name.
    const renamed = need.tool.replaceAll("-", "_");
    const tool = tools.some((one: Body) => one.function.name === renamed) ? renamed : need.tool;
    const held = outcomesIn(turn).find((outcome) => meets({ ...need, tool }, outcome));
    if (!held)
      return { calls: [{ name: tool, args: need.args }], delayMs: firstTokenMs + toolCallMs };
    if (answered.has(held.id)) throw new Error(`An answer was refused: ${need.question}`);
    answered.add(held.id);
    return { text: answerFrom(held.content), delayMs: firstTokenMs };
  },
  { keepRequests: false },
);

function outcomesIn(turn: Body[]) {
  return turn
    .flatMap(({ tool_calls = [] }) => tool_calls)
    .map(({ id, function: call }) => {
      const { content } = turn.find(({ tool_call_id }) => tool_call_id === id);
      const args = JSON.parse(call.arguments);
      return { id, content, name: call.name, args, result: parseJson(content) as Body };
    });
}

process.on("message", (next: Script) => {
  script = next;
  process.send!(provider.url);
});
process.on("disconnect", () => process.exit());
