import { z } from "zod";
import { STATUSES } from "../ticket.js";

/** Someone's own words, which will be shown to another, perhaps in a terminal. */
export function wordsInput(min: number, max: number): z.ZodString {
  return z
    .string()
    .trim()
    .min(min)
    .max(max)
    .refine((text) => !/[^\P{Cc}\t\n\r]/u.test(text), "Leave out control characters");
}

export const ticketIdInput = z
  .string()
  .trim()
  .toUpperCase()
  .regex(/^HR-\d{4,9}$/, "A ticket id looks like HR-0000")
  .meta({ examples: ["HR-0000"] });

export const caseIdInput = z
  .string()
  .trim()
  .toUpperCase()
  .regex(/^CASE-[A-Z0-9]{8}$/, "A case id looks like CASE-00000000")
  .meta({ examples: ["CASE-00000000"] });

export const messageInput = wordsInput(1, 2000);
export const statusInput = z.enum(STATUSES).optional();
export const pageInput = z.int().min(1).max(10_000).optional();
