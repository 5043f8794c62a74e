import type { LeaveDeps } from "../leave/ports.js";
import type { CaseDeps } from "./fillers/cases.js";
import type { Phrasebook, Refusal } from "./guides/guide.js";
import { leavePhrases } from "./guides/leave.js";
import { payPhrases } from "./guides/pay.js";
import { supportPhrases } from "./guides/support.js";
import { isAboutAnother, type KnowsPerson } from "./others.js";

export interface PhrasingDeps {
  leave: LeaveDeps;
  cases: CaseDeps;
  knowsPerson: KnowsPerson;
}

const ONLY_YOUR_OWN =
  "I can only show or change your own pay, leave and details, not anyone else's.";

/** How people ask for each built-in tool, by the tool's name. */
export function phrasebookFor({ leave, cases, knowsPerson }: PhrasingDeps): Phrasebook {
  const refuse: Refusal = async (text, user) =>
    (await isAboutAnother(text, user, knowsPerson)) ? ONLY_YOUR_OWN : undefined;
  return {
    ...leavePhrases(leave, refuse),
    ...payPhrases(refuse),
    ...supportPhrases(cases, refuse),
  };
}
