import { z } from "zod";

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
