import { expect, test } from "vitest";
import { resolveLeaveType } from "../../../src/hr/leave/leave-types.js";

const TYPES = [
  "Earned Leave",
  "Casual Leave",
  "Sick Leave",
  "Child Sick Leave",
  "Unpaid Leave",
  "Paid Parental Leave",
];

test.each([
  [
    "Earned Leave",
    [" EARNED  leave", "earned", "EL", "vacation days", "annual leave", "PTO", "paid time off"],
  ],
  ["Casual Leave", ["cl", "casual leaves"]],
  ["Sick Leave", ["sick", "medical leave"]],
  ["Unpaid Leave", ["LOP", "leave without pay"]],
  ["Paid Parental Leave", ["parental"]],
])("%s is found by its other names", (type, names) => {
  for (const name of names) expect(resolveLeaveType(name, TYPES), name).toBe(type);
});

test("a word that fits two types, or none, lists the choices", () => {
  expect(() => resolveLeaveType("vacation", ["Annual Leave (UK)", "PTO"])).toThrow(
    "could be Annual Leave (UK) or PTO",
  );
  expect(() => resolveLeaveType("paid", ["Unpaid Leave"])).toThrow("Yours are: Unpaid Leave.");
});
