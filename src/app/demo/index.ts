import type { Settings } from "../config.js";
import type { Core } from "../core.js";
import { seedDemoHandbook } from "./handbook.js";
import { DEMO_PEOPLE } from "./people.js";

export const DEMO_PERSON = "E1042";

/** The company rules of the demo. Agent, selection and MCP settings stay the operator's. */
export function demoSettings(settings: Settings): Settings {
  return { ...settings, confidential: { handlers: ["E9002"] } };
}

export async function seedDemo(core: Core): Promise<void> {
  await core.database.sql
    .insertInto("employees")
    .values(DEMO_PEOPLE)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await seedDemoHandbook(core);
}
