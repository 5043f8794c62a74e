import { z } from "zod";

/** The `selection` section of hrdesk.json. */
export const selectionSettings = z.strictObject({}).prefault({});
