import { HumanMessage } from "@langchain/core/messages";
import { afterAll, beforeAll } from "vitest";
import { loadConfig } from "../../src/app/config.js";
import { type Core, openCore } from "../../src/app/core.js";
import { openToolbox, type Toolbox, type ToolboxOptions } from "../../src/app/toolbox.js";
import { callerOf } from "../../src/hr/people/callers.js";
import { freshEnv } from "./home.js";

/** The offline model's first reply on the demo company, with no graph and no tool run. */
export function useOfflineModel(options: ToolboxOptions = {}) {
  let core: Core;
  let toolbox: Toolbox;
  beforeAll(async () => {
    core = await openCore(loadConfig({ env: await freshEnv() }));
    toolbox = openToolbox(core, options);
  });
  afterAll(() => core.close());

  async function audienceOf(as = "E1042") {
    const user = await callerOf(core, as);
    return { user, tools: await toolbox.catalogue.toolsFor(user) };
  }
  return {
    audienceOf,
    offline: () => toolbox.offline,
    async reply(text: string, as?: string) {
      const model = await toolbox.offline.modelFor(await audienceOf(as));
      const reply = await model.invoke(text);
      return {
        text: reply.text,
        calls: (reply.tool_calls ?? []).map(({ name, args }) => [name, args]),
      };
    },
    async predict(text: string) {
      const reads = await toolbox.offline.predictReads(
        [new HumanMessage(text)],
        await audienceOf(),
      );
      return reads.map(({ name }) => name);
    },
  };
}
