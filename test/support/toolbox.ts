import { onTestFinished } from "vitest";
import { type ConfigOptions, loadConfig } from "../../src/app/config.js";
import { openCore } from "../../src/app/core.js";
import { openToolbox, type ToolboxOptions } from "../../src/app/toolbox.js";
import { callerOf } from "../../src/hr/people/callers.js";
import { freshEnv } from "./home.js";

/** The tools with no agent: on the demo company, unless `env` names a home with imported data. */
export async function testToolbox(options: ToolboxOptions & Omit<ConfigOptions, "home"> = {}) {
  const env = options.env ?? (await freshEnv());
  const core = await openCore(loadConfig({ env, settings: options.settings }));
  onTestFinished(() => core.close());
  const toolbox = openToolbox(core, options);
  const call = async (as: string, name: string, args: unknown = {}, requestId?: string) =>
    toolbox.callTool(name, args, { user: await callerOf(core, as), requestId });
  return { core, toolbox, call, env };
}
