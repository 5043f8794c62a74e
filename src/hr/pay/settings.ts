import { z } from "zod";
import { WEEKDAYS } from "../calendar/dates.js";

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

const FRIDAY_AND_SATURDAY = "BD BH DJ DZ EG IL IQ JO KW LY MV OM QA SA SD SY YE".split(" ");

/** Where the weekend is not Saturday and Sunday. */
const USUAL_WEEKENDS: Readonly<Record<string, number[]>> = {
  ...Object.fromEntries(FRIDAY_AND_SATURDAY.map((code) => [code, [5, 6]])),
  AF: [4, 5],
  BN: [5, 0],
  IR: [5],
};

/** The weekdays on which nobody is paid, Sunday being 0. They are the banks', not a person's own. */
export function weekendOf(rules: PayrollSettings, country: string | null): number[] {
  const named = rules.weekend[country ?? ""]?.map((day) => WEEKDAYS.indexOf(day));
  return named ?? USUAL_WEEKENDS[country ?? ""] ?? [6, 0];
}
