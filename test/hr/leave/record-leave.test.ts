import { expect, test } from "vitest";
import { unrecordedLeave } from "../../../src/hr/leave/export/recording.js";
import { ANJALI, GRACE, ISLA, leaveCompany, MEERA, TOM, VIKRAM } from "../../support/leave.js";

const DAY = "2027-01-04";

test("a report's absence is approved at once, charged, exported, and says who recorded it", async () => {
  const { record, call, balance, core, confirmation } = await leaveCompany();
  const said = { employee_id: "meera", leave_type: "vacation", start: "today", end: "today" };
  expect(await confirmation(ANJALI, "record_leave", said)).toEqual({
    args: { employee_id: MEERA, leave_type: "Earned Leave", start: DAY, end: DAY },
    description:
      "Record leave for Meera Joshi (007): 1 day of Earned Leave, Mon 4 Jan 2027. It counts as approved, and they will see that you recorded it.",
  });
  expect(await record(ANJALI, MEERA, DAY)).toMatchObject({ status: "approved", duplicate: false });
  expect(await record(ANJALI, MEERA, DAY)).toMatchObject({
    request_id: "LR-0001",
    duplicate: true,
  });
  expect((await call(MEERA, "list_leave_requests")).requests).toMatchObject([
    { status: "approved", recorded_by: "Anjali Menon" },
  ]);
  expect([await balance(MEERA), await balance(ANJALI)]).toMatchObject([{ taken: 1 }, { taken: 0 }]);
  expect((await unrecordedLeave(core)).changes).toMatchObject([
    { employeeId: MEERA, decidedBy: ANJALI },
  ]);
  const audit = core.database.sql
    .selectFrom("audit")
    .selectAll()
    .where("tool", "=", "record_leave");
  expect(await audit.executeTakeFirst()).toMatchObject({
    user_id: ANJALI,
    args: expect.stringContaining('"request_id":"LR-0001"'),
  });
});

test("the days are counted by the employee's own work week", async () => {
  const { record } = await leaveCompany();
  expect(await record(ANJALI, VIKRAM, "2027-01-08", "2027-01-09")).toMatchObject({ days: 2 });
  expect(await record(ANJALI, MEERA, "2027-01-08", "2027-01-09")).toMatchObject({ days: 1 });
});

test("managers record for their reports, HR for anyone else, and nobody for themselves", async () => {
  const { record } = await leaveCompany();
  expect(await record(GRACE, "isla o briain", DAY, "2027-01-05")).toMatchObject({
    employee_id: ISLA,
  });
  for (const [as, who] of [
    [GRACE, GRACE],
    [GRACE, "Grace"],
    [ANJALI, ANJALI],
    [MEERA, VIKRAM],
  ])
    expect(await record(as, who, DAY), `${as} for ${who}`).toMatchObject({ code: "forbidden" });
});

test("to a manager, anyone outside their team looks like nobody", async () => {
  const { record } = await leaveCompany();
  const answer = async (who: string) =>
    JSON.stringify(await record(ANJALI, who, DAY)).replace(who, "");
  expect(await answer("Zed")).toContain("Do you mean Meera Joshi (007) or Vikram Rao (008)?");
  for (const who of [TOM, "Tom", "Grace Okafor", "7", "%"])
    expect(await answer(who)).toBe(await answer("Zed"));
});

test("a shared name lists only the people whom the caller may record for", async () => {
  const { record, change } = await leaveCompany();
  await change(TOM, { name: "Meera Whitlock" });
  expect(await record(ANJALI, "Meera", DAY)).toMatchObject({ employee_id: MEERA });
  expect(await record(GRACE, "Meera", DAY)).toMatchObject({
    code: "invalid_arguments",
    candidates: [{ employee_id: MEERA }, { employee_id: TOM }],
  });
  expect(await record(GRACE, "Meera Whitlock (021)", DAY)).toMatchObject({ employee_id: TOM });
});

test("a refusal speaks of the employee, and keeps their balance to them", async () => {
  const { record, request, change } = await leaveCompany();
  await request(MEERA, DAY);
  await change(VIKRAM, { leaving_date: "2027-01-29" });
  expect((await record(ANJALI, MEERA, DAY)).error).toBe(
    "Meera Joshi's pending request LR-0001 already covers Mon 4 Jan 2027.",
  );
  expect((await record(ANJALI, MEERA, "2027-01-09")).error).toContain("Meera Joshi is already off");
  expect((await record(ANJALI, VIKRAM, "2027-02-01")).error).toContain("Vikram Rao's last day");
  expect((await record(ANJALI, MEERA, DAY, DAY, { leave_type: "study" })).error).toContain(
    "Meera Joshi has no leave type",
  );
  const short = await record(ANJALI, MEERA, "2027-04-05", "2027-04-23");
  expect(short.error).toBe(
    "This needs 15 days of Earned Leave for 2027, which Meera Joshi's balance does not cover.",
  );
  expect(short).not.toHaveProperty("available");
});
