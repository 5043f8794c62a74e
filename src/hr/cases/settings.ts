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

export function whereElseToGo({ outsideContact }: ConfidentialSettings): string {
  const advice = outsideContact
    ? `You can turn to this contact instead: ${outsideContact.replace(/\.$/, "")}.`
    : "Please speak directly to someone you trust in HR or management, or to your union, works council or labour authority.";
  return `${advice} If anyone is in danger, call the emergency services.`;
}
