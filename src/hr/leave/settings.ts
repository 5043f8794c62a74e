import { z } from "zod";
import { type Employee, nameKey } from "../people/employee.js";
import { isUnpaid } from "./leave-types.js";

const typeNames = z.array(z.string().trim().min(1));
const hours = z.number().positive().max(24);

/** The `leave` section of hrdesk.json. */
export const leaveSettings = z
  .strictObject({
    /** Open to everyone, with no balance. */
    unpaidTypes: typeNames.default(["Unpaid Leave"]),
    /** Paid, open to everyone, with no balance. */
    unlimitedTypes: typeNames.default([]),
    /** Weekends and holidays count too. */
    calendarDayTypes: typeNames.default([]),
    /** What a day costs a balance that is kept in hours. */
    hoursPerDay: hours.default(8),
    hoursPerDayByCountry: z.record(z.string().regex(/^[A-Z]{2}$/), hours).default({}),
    maxDaysBack: z.int().min(0).default(90),
    maxDaysAhead: z.int().min(0).default(730),
  })
  .prefault({});

export type LeaveSettings = z.output<typeof leaveSettings>;

export function isAmong(types: readonly string[], type: string): boolean {
  return types.some((name) => nameKey(name) === nameKey(type));
}

/** `imported` may hold the HR system's own name for unpaid leave, such as "Loss of Pay". */
export function typesWithoutBalance(rules: LeaveSettings, imported: readonly string[]): string[] {
  const own = imported.filter(isUnpaid);
  const unpaid = rules.unpaidTypes.flatMap((type) =>
    own.length > 0 && isUnpaid(type) ? own : type,
  );
  return [...unpaid, ...rules.unlimitedTypes];
}

export function hoursPerDayOf(rules: LeaveSettings, { country }: Employee): number {
  return rules.hoursPerDayByCountry[country ?? ""] ?? rules.hoursPerDay;
}
