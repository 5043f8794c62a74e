import { z } from "zod";

/** The `confidential` section of hrdesk.json. */
export const confidentialRules = z
  .strictObject({ handlers: z.array(z.string()).default([]) })
  .prefault({});
