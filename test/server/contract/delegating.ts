import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { settingsPath } from "../../../src/app/config.js";
import { type Start, useCompany } from "./company.js";

/** With a sub-agent configured, both servers show its subgraph. */
export function showingTheSubAgent(start: Start) {
  const company = useCompany((env) => {
    const settings = { selection: { delegate: ["tickets"] } };
    writeFileSync(settingsPath(env.HRDESK_HOME), JSON.stringify(settings));
    return start(env);
  });

  test("the sub-agent is listed as a subgraph, and drawn inside the graph on request", async () => {
    const { assistants } = company.priya;
    const listed = await assistants.getSubgraphs("helpdesk");
    expect(Object.keys(listed)).toEqual(["delegate"]);
    expect(listed.delegate).toHaveProperty("state.properties.messages");
    expect(await assistants.getSubgraphs("helpdesk", { namespace: "delegate" })).toEqual(listed);
    const nodes = async (xray: boolean) =>
      (await assistants.getGraph("helpdesk", { xray })).nodes.map(({ id }) => id);
    expect(await nodes(false)).toContain("delegate");
    expect(await nodes(true)).toContain("delegate:tools");
  });
}
