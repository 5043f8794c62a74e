import { expect, test } from "vitest";
import { JOSE, leaveCompany, MEERA } from "../../support/leave.js";

test("the coming holidays say which dates are not loaded", async () => {
  const { call, at } = await leaveCompany();
  expect(await call(MEERA, "get_holidays")).toMatchObject({
    holidays: [{ date: "2027-01-26", weekday: "Tuesday" }, { name: "Holi" }],
    note: "The holidays of Fri 1 Oct 2027 to Sun 31 Dec 2028 have not been loaded.",
  });
  expect((await (await at("2027-06-01T09:00:00Z")).call(MEERA, "get_holidays")).error).toContain(
    "2028",
  );
});

test("an empty month is an answer, and month 13 is not a month", async () => {
  const { call } = await leaveCompany();
  expect(await call(JOSE, "get_holidays", { month: 2 })).toMatchObject({ ok: true, holidays: [] });
  expect(await call(JOSE, "get_holidays", { month: 13 })).toMatchObject({
    code: "invalid_arguments",
  });
});

test("someone with no calendar has the company's", async () => {
  const { call, change } = await leaveCompany({ settings: { company: { calendar: "PUNE" } } });
  await change(JOSE, { calendar: null });
  expect((await call(JOSE, "get_holidays", { year: 2026 })).holidays).toHaveLength(3);
});
