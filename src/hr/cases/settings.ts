import { z } from "zod";

/** The `confidential` section of hrdesk.json. */
export const confidentialSettings = z
  .strictObject({
    handlers: z.array(z.string()).default([]),
    /** Where to turn when no handler can take a case, such as an ethics line. */
    outsideContact: z.string().trim().min(1).max(500).optional(),
  })
  .prefault({});

export type ConfidentialSettings = z.output<typeof confidentialSettings>;
