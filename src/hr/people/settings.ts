import { z } from "zod";
import { isTimeZone } from "../../common/dates.js";

/** The `company` section of hrdesk.json. */
export const companySettings = z
  .strictObject({
    name: z.string().min(1).optional(),
    /** These four are given to a new person whose row lacks them. */
    country: z.string().length(2).optional(),
    timeZone: z
      .string()
      .refine(isTimeZone, "Not an IANA time zone, such as Europe/London")
      .default("UTC"),
    calendar: z.string().optional(),
    workWeek: z.string().default("Mon-Fri"),
  })
  .prefault({});

export type CompanySettings = z.output<typeof companySettings>;
