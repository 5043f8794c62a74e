import { expect, test } from "vitest";
import { auditStore } from "../../../src/db/audit.js";
import { previewOf, rendered } from "../../support/inspect-tool.js";
import { companyPaying } from "../../support/payroll.js";

const CONCERN = { summary: "A colleague keeps making remarks about my age" };

const withHandlers = (...handlers: string[]) =>
  companyPaying([], { settings: { confidential: { handlers } } });

test("a case goes to the named handlers, who answer and close it", async () => {
  const box = await withHandlers("E9002", "E2001");
  expect(await box.core.hr().cases.problems()).toEqual([]);
  expect(await previewOf(box, "E1042", "report_concern", CONCERN)).toContain(
    `File a confidential case in your name, seen only by you, Daniel Cho and Oliver Hart:\n${CONCERN.summary}`,
  );
  const [case_id] = (await rendered(box, "E1042", "report_concern", CONCERN)).match(/CASE-\w{8}/);
  expect(await rendered(box, "E2001", "get_cases")).toContain(case_id);
  await rendered(box, "E9002", "reply_to_case", { case_id, message: "Resolved", close: true });
  expect(await rendered(box, "E1042", "get_cases", { case_id })).toContain("Resolved");
  expect(await box.call("E9002", "get_cases")).toMatchObject({ queue: { total: 0 } });
  expect(await box.call("E9002", "get_cases", { status: "closed" })).toMatchObject({
    queue: { total: 1 },
  });
  expect(await box.call("E1042", "reply_to_case", { case_id, message: "No" })).toMatchObject({
    status: "open",
  });
});

test("a case leaves no trace in tickets, their numbers, or HR's view of the audit", async () => {
  const { call, core } = await withHandlers("E9002");
  await call("E1042", "report_concern", CONCERN, "r");
  expect(await call("E1042", "raise_ticket", { category: "other", ...CONCERN }, "r")).toMatchObject(
    {
      ticket_id: "HR-0001",
      duplicate: false,
    },
  );
  const seenBy = async (id: string) => {
    const records = [];
    for await (const record of auditStore(core.database).read({ viewer: { id, handler: false } })) {
      records.push(record);
    }
    return JSON.stringify(records);
  };
  expect(await seenBy("E9001")).not.toContain("report_concern");
  expect(await seenBy("E1042")).toContain("report_concern");
  expect(await seenBy("E1042")).not.toContain("colleague");
});

test("a reworded retry is one case, with both wordings", async () => {
  const { call } = await withHandlers("E9002");
  const { case_id } = await call("E1042", "report_concern", CONCERN, "r");
  const reworded = { summary: "Remarks about how old I am" };
  expect(await call("E1042", "report_concern", reworded, "r")).toMatchObject({ case_id });
  expect(await call("E9002", "get_cases", { case_id })).toMatchObject({
    case: { ...CONCERN, messages: [{ text: reworded.summary }] },
  });
});

test.each([
  ["nobody is named", [], 1],
  ["the handler is unknown", ["E7777"], 2],
  ["the handler has left", ["E9002"], 2],
  ["the only handler is the author", ["E1042"], 0],
])("the route is not set up when %s", async (_, handlers, problems) => {
  const box = await withHandlers(...handlers);
  const { sql } = box.core.database;
  await sql.updateTable("employees").set({ status: "left" }).where("id", "=", "E9002").execute();
  const refusal = { code: "rejected", error: expect.stringContaining("not set up") };
  expect(await previewOf(box, "E1042", "report_concern", CONCERN)).toMatchObject(refusal);
  expect(await box.call("E1042", "report_concern", CONCERN)).toMatchObject(refusal);
  expect(await sql.selectFrom("cases").selectAll().execute()).toEqual([]);
  expect(await box.core.hr().cases.problems()).toHaveLength(problems);
});

test("a handler's own case is in the others' queue, not theirs", async () => {
  const { call } = await withHandlers("E9001", "E9002");
  expect(await call("E9002", "report_concern", CONCERN)).toMatchObject({
    seen_by: "Helen Adeyemi",
  });
  expect(await call("E9002", "get_cases")).toMatchObject({
    own: { total: 1 },
    queue: { total: 0 },
  });
  expect(await call("E9001", "get_cases")).toMatchObject({
    own: { total: 0 },
    queue: { total: 1 },
  });
});
