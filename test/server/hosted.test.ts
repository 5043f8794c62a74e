import { expect, test } from "vitest";
import { isLocalDevServer } from "../../src/app/access/settings.js";
import { erasePerson } from "../../src/app/erasure/index.js";
import { callerOf } from "../../src/hr/people/callers.js";
import { DEMO_PEOPLE } from "../../src/hr/people/demo.js";
import { callerOfRun, STRANGER, toMember } from "../../src/server/hosted/auth.js";
import { companyEnv } from "../support/server.js";
import { testToolbox } from "../support/toolbox.js";

test("a run that the demo queued is nobody's once employees are imported", async () => {
  const [demo, real] = [
    (await testToolbox()).core,
    (await testToolbox({ env: await companyEnv() })).core,
  ];
  const visitor = await toMember(
    demo,
    { user: await callerOf(demo, "E1042"), anyone: true },
    false,
  );
  const runBy = (user: object | undefined) =>
    ({ serverInfo: { user }, context: { as: "E9001" } }) as never;
  expect(await callerOfRun(demo, runBy(visitor))).toMatchObject({ id: "E9001" });
  for (const user of [visitor, STRANGER, undefined]) {
    await expect(callerOfRun(real, runBy(user))).rejects.toMatchObject({ code: "forbidden" });
  }
});

test("on LangGraph's server, an erased person's threads are not those of their id's next holder", async () => {
  const { core } = await testToolbox({ env: await companyEnv() });
  const identity = async (id: string) =>
    (await toMember(core, { user: await callerOf(core, id), anyone: false }, false)).identity;
  const before = await identity("E1042");
  await erasePerson(core, "E1042");
  await core.database.sql
    .insertInto("employees")
    .values(DEMO_PEOPLE.filter(({ id }) => id === "E1042"))
    .execute();
  expect(await identity("E1042")).not.toBe(before);
  expect(await identity("E1043")).toBe("employee:E1043");
});

test.each([
  ["development", "http://localhost:2024", true],
  ["development", "http://0.0.0.0:2024", false],
  ["development", "http://127.0.0.1.example.com:2024", false],
  ["development", undefined, false],
  ["production", "http://localhost:8000", false],
])("LangGraph's server in %s at %s may serve the demo: %s", (NODE_ENV, LANGGRAPH_API_URL, may) => {
  expect(isLocalDevServer({ NODE_ENV, LANGGRAPH_API_URL })).toBe(may);
});
