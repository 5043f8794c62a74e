// Each asker has a demo company of their own, so that ticket HR-0001 can be theirs.
import { promptWriter } from "../../src/agent/prompt.js";
import { loadConfig } from "../../src/app/config.js";
import { openCore } from "../../src/app/core.js";
import { openToolbox } from "../../src/app/toolbox.js";
import { callerOf } from "../../src/hr/people/callers.js";
import { HR_PROMPT } from "../../src/hr/prompt.js";
import { portableSchema } from "../../src/models/portable-schema.js";
import type { Equipment } from "./agents.js";
import type { Label, Need } from "./needs.js";

/** Sets up the company in `env`, and makes each label's call in it. */
export async function openCompany(env: Record<string, string>, as: string, labels: Label[]) {
  const core = await openCore(loadConfig({ env }));
  const toolbox = openToolbox(core);
  const user = await callerOf(core, as);
  const call = (name: string, args = {}) => toolbox.callTool(name, args, { user });
  const ticket = { category: "payroll", summary: "My travel claim has not been paid." };
  const raised = await call("raise_ticket", ticket);
  if (!raised.ok) throw new Error(raised.error);
  // As an import of the handbook does.
  await core.hr().policies.embedAhead();

  const needs: Need[] = [];
  for (const label of labels) needs.push({ ...label, result: await call(label.tool, label.args) });
  return { ...toolbox, core, user, call, needs };
}

/** A peer is given the same prompt, tools and results as hrdesk. */
export async function equip(
  env: Record<string, string>,
  as: string,
  labels: Label[],
): Promise<Equipment & { needs: Need[] }> {
  const { core, catalogue, selector, user, needs } = await openCompany(env, as, labels);
  const permitted = await catalogue.toolsFor(user);
  const { tools: offered } = await selector.select(permitted, []);
  const tools = permitted
    .filter(
      ({ name }) =>
        offered.some((tool) => tool.name === name) || labels.some(({ tool }) => tool === name),
    )
    .map(({ name, description, schema, effect }) => ({
      name,
      description,
      parameters: portableSchema(schema.json),
      write: effect === "write",
    }));
  await core.close();
  return { system: promptWriter(HR_PROMPT)(user), tools, needs };
}
