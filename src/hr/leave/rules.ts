import { z } from "zod";

/** The `leave` section of hrdesk.json. */
export const leaveRules = z.strictObject({}).prefault({});
