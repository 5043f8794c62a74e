import type { Settings } from "../config.js";
import type { Core } from "../core.js";
import { seedDemoHandbook } from "./handbook.js";

export const DEMO_PERSON = "E1042";

/** The company rules of the demo. Agent, selection and MCP settings stay the operator's. */
export function demoSettings(settings: Settings): Settings {
  return settings;
}

export async function seedDemo(core: Core): Promise<void> {
  await seedDemoHandbook(core);
}
