import { expect, test } from "vitest";
import { hrdesk } from "../support/cli.js";
import { testToolbox } from "../support/toolbox.js";

test("the calendar child answers for each caller, on its parent's clock, with one audit record a call", async () => {
  const { core, toolbox, call } = await testToolbox();
  expect(await toolbox.mcp.tools()).toMatchObject([
    {
      name: "company-calendar__is_working_day",
      alias: "is_working_day",
      effect: "read",
      examples: expect.any(Array),
    },
  ]);
  expect(await call("E1042", "is_working_day", { day: "2026-10-20" })).toMatchObject({
    working_day: false,
    reason: "Dussehra",
  });
  expect(await call("E2001", "is_working_day", { day: "2026-10-20" })).toMatchObject({
    working_day: true,
  });
  expect(await call("E1042", "is_working_day", { day: "tomorrow" })).toMatchObject({
    day: "2026-10-02",
  });
  expect(await call("E1042", "is_working_day", { day: "2026-02-30" })).toMatchObject({
    code: "invalid_arguments",
  });
  expect(await call("E1042", "list_holidays", { month: 10, year: 2026 })).toMatchObject({
    code: "unknown_tool",
  });
  expect(await core.database.sql.selectFrom("audit").selectAll().execute()).toHaveLength(5);
});

test("the child keeps to its parent's company, even if employees are imported meanwhile", async () => {
  const { call, env } = await testToolbox();
  expect(
    await hrdesk(["import", "employees", "examples/company/employees.csv"], env),
  ).toMatchObject({ code: 0 });
  expect(await call("E1042", "is_working_day", { day: "2026-10-20" })).toMatchObject({
    reason: "Dussehra",
  });
});
