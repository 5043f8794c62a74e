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

/** Such as "HR-0001". Small models copy the example when they lack an id, so it must be nobody's. */
export function idInput(pattern: RegExp, example: string, problem: string): z.ZodString {
  return z
    .string()
    .trim()
    .toUpperCase()
    .regex(pattern, problem)
    .meta({ examples: [example] });
}

export const monthInput = z
  .string()
  .regex(/^[12]\d{3}-(0[1-9]|1[0-2])$/, "Write the month as YYYY-MM")
  .meta({ examples: ["2026-09"] });

/** Someone's own words, which will be shown to another, perhaps in a terminal. */
export function wordsInput(min: number, max: number): z.ZodString {
  return z
    .string()
    .trim()
    .min(min)
    .max(max)
    .refine((text) => !/[^\P{Cc}\t\n\r]/u.test(text), "Leave out control characters");
}
