import { z } from "zod";
import type { ToolOutputs } from "../hr/index.js";
import { type ClientOptions, openClient, type ToolAgent } from "./client.js";
import { type ConfigOptions, loadConfig } from "./config.js";
import { type Core, openCore } from "./core.js";
import { agentOptions, checkOptions } from "./options.js";

export interface HelpdeskOptions<Without extends string = string>
  extends ConfigOptions, ClientOptions {
  without?: readonly Without[] | undefined;
}

/** The tool agent, with the HR capabilities in it. `Without` are the tools that were left out. */
export interface Helpdesk<Without extends string = never> extends ToolAgent<
  Omit<ToolOutputs, Without>
> {
  /** The demo company is being served, and `as` defaults to E1042. */
  readonly demo: boolean;
}

const helpdeskOptions = agentOptions.extend({ without: z.array(z.string()).optional() });

export async function createHelpdesk<const Without extends string = never>(
  options: HelpdeskOptions<Without> = {},
): Promise<Helpdesk<Without>> {
  checkOptions(helpdeskOptions, options);
  return openHelpdesk(await openCore(loadConfig(options)), options);
}

export async function openHelpdesk<Without extends string = never>(
  core: Core,
  options: HelpdeskOptions<Without> = {},
): Promise<Helpdesk<Without>> {
  return { ...(await openClient<Omit<ToolOutputs, Without>>(core, options)), demo: core.demo };
}
