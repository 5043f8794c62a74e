import { z } from "zod";
import { WEEKDAYS } from "../../common/dates.js";

const country = z.string().regex(/^[A-Z]{2}$/, "Not a country code, such as GB");

const monthAndDay = z
  .string()
  .refine(
    (text) => z.iso.date().safeParse(`2001-${text}`).success,
    'Not a month and day, such as "04-06"',
  );

const ifDayOff = z.enum(["before", "after", "keep"]).default("before");

const paydayRule = z.union(
  [
    z.strictObject({
      days: z.array(z.union([z.int().min(1).max(31), z.literal("last")])).min(1),
      ifDayOff,
    }),
    z.strictObject({ everyWeeks: z.int().min(1).max(4), from: z.iso.date(), ifDayOff }),
  ],
  'Write a payday as { "days": [15, "last"] } or { "everyWeeks": 2, "from": "2027-01-08" }',
);

/** The `payroll` section of hrdesk.json. */
export const payrollSettings = z
  .strictObject({
    taxYearStart: z.record(country, monthAndDay).default({}),
    payday: z.record(z.string().regex(/^([A-Z]{2}|default)$/), paydayRule).default({}),
    weekend: z.record(country, z.array(z.enum(WEEKDAYS)).max(3)).default({}),
  })
  .prefault({});

export type PayrollSettings = z.output<typeof payrollSettings>;
export type PaydayRule = z.output<typeof paydayRule>;
