import { z } from "zod";

export const month = z.int().min(1).max(12);
export const year = z.int().min(2000).max(2100);

export const spokenDate = z
  .string()
  .trim()
  .min(1)
  .max(60)
  .meta({ examples: ["2027-03-09"] });

export const HOW_TO_GIVE_DATES =
  'Dates are YYYY-MM-DD, or the user\'s own words such as "next Friday".';
