import { expect, test } from "vitest";
import { office } from "../../support/office.js";

const eve = (type: string) => ({
  holidays: `Calendar,Date,Name,Type\nOffice,2027-12-24,Christmas Eve,${type}`,
});

test("a half-day holiday saves the half that is off, and no more", async () => {
  const { load, call, request } = await office();
  await load({
    holidays: "Calendar,Date,Name,Type\nOffice,2027-12-24,Christmas Eve (afternoon only),Half day",
  });
  const half = (part: string) => ({ half_days: [{ date: "2027-12-24", part }] });
  const week = { leave_type: "annual", start: "2027-12-20", end: "2027-12-24" };
  const preview = (more: object) => call("A1", "preview_leave", { ...week, ...more });
  expect(await preview({})).toMatchObject({ days: 4.5, holidays: [{ half: "afternoon" }] });
  expect((await preview(half("morning"))).days).toBe(4.5);
  expect((await preview(half("afternoon"))).days).toBe(4);
  expect((await preview({ leave_type: "lieu" })).hours).toBe(36);
  expect((await request("A1", week.end, week.end, half("afternoon"))).error).toContain(
    "already off",
  );
  expect(await request("A1", week.start, week.end)).toMatchObject({
    days: 4.5,
    ...half("morning"),
    balances: [{ left: 15.5 }],
  });
});

test("booked leave follows a holiday that becomes half a day, or whole again", async () => {
  const { load, book, balance } = await office();
  await load(eve("Public"));
  await book("A1", "2027-12-20", "2027-12-24");
  // It begins on the same holiday, which must not be charged to both.
  await book("A1", "2027-12-24", "2027-12-28");
  expect((await balance("A1")).taken).toBe(5);
  await load(eve("Half day"));
  expect((await balance("A1")).taken).toBe(5.5);
  await load(eve("Public"));
  expect((await balance("A1")).taken).toBe(5);
});

test("a half-day holiday does not move a payday", async () => {
  const company = await office({ settings: { payroll: { payday: { default: { days: [24] } } } } });
  const { load, call } = await company.at("2027-12-01T09:00:00Z");
  await load(eve("Half day"));
  expect((await call("A1", "get_next_payday")).date).toBe("2027-12-24");
});
