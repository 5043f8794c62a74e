import { z } from "zod";

/** The `payroll` section of hrdesk.json. */
export const payrollRules = z.strictObject({}).prefault({});
