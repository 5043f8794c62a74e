import { tool } from "@langchain/core/tools";
import { interrupt } from "@langchain/langgraph";
import { z } from "zod";
import { createToolAgent, defineTool } from "../../src/tool-agent.js";
import { type Body, calling, startProvider } from "./provider.js";

/** A tool agent that can pause in each way that it stores: say "order", "size" or "ship". */
export async function openShop(env: Record<string, string>) {
  const done: string[] = [];
  const write = (name: string, group?: string) =>
    defineTool({
      name,
      group,
      description: `Does ${name}.`,
      input: z.object({}),
      effect: "write",
      run: (_, { user }) => ({ count: done.push(`${name} for ${user.id}`) }),
    });
  const size = tool(() => done.push(`size ${interrupt("Which size?")}`), {
    name: "size",
    schema: z.object({}),
    metadata: { effect: "read" },
  });
  const provider = await startProvider(({ messages }: Body) => {
    const { role, content } = messages.at(-1);
    if (role !== "user") return { text: "Done." };
    return content === "ship" ? calling("ask_courier", { task: "dispatch" }) : calling(content);
  });
  const agent = await createToolAgent({
    model: provider.env.HRDESK_MODEL,
    env: { ...env, ...provider.env },
    tools: [write("order"), size, write("dispatch", "courier")],
    settings: { selection: { delegate: ["courier"] } },
  });
  return { agent, done, close: () => agent.close().then(provider.close) };
}
