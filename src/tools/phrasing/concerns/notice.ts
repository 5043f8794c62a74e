import { spellOut } from "../../../text/contractions.js";
import { oneLine } from "../../../text/lines.js";
import { CASE_ID } from "../fillers/ids.js";
import * as sign from "./signs.js";

/** An account is a concern when it has every sign of one row. The rarest sign is first. */
const ACCOUNTS: readonly (readonly RegExp[])[] = [
  [sign.ADVANCE, sign.SOMEONE],
  [sign.CRUELTY, sign.SOMEONE],
  [sign.FEAR, sign.SOMEONE],
  [sign.FEAR, sign.AT_WORK],
  [sign.TRAIT, sign.UNFAIRNESS],
  [sign.TRAIT, sign.CRUELTY],
  [sign.SPOKE_UP, sign.REPRISAL],
  [sign.HAZARD, sign.NEGLECT],
  [sign.DANGER, sign.AT_WORK],
  [sign.DISHONESTY, sign.AT_WORK],
  [sign.PRIVATE_MATTER, sign.EXPOSURE],
  [sign.SPYING],
];

/** A question, or a few words typed as a search. */
const ASKS =
  /^\W*(what|where|how|who|when|is|are|do|does|can|could|show|tell|find|search|explain|i (want|need|would like) to (read|see|know))\b|\?$|^(\S+ ){0,4}\S+$/;

/** Signs count together only when they are near each other. Passages overlap by half. */
const PASSAGE = 500;

/** Whether someone tells of harassment, discrimination, retaliation, danger, misconduct or a breach of privacy. */
export function soundsLikeConcern(message: string): boolean {
  // It is already on the confidential route.
  if (CASE_ID.test(message) || /\b(to|on) (my|the) (confidential )?case\b/i.test(message))
    return false;
  const text = oneLine(spellOut(message));
  for (let start = 0; start === 0 || start + PASSAGE / 2 < text.length; start += PASSAGE / 2) {
    if (isAccount(text.slice(start, start + PASSAGE))) return true;
  }
  return false;
}

function isAccount(text: string): boolean {
  const told =
    sign.NAMED_OUTRIGHT.test(text) ||
    ACCOUNTS.some((signs) => signs.every((one) => one.test(text)));
  return told && (!sign.ABOUT_THE_RULES.test(text) || sign.HAPPENED.test(text) || !ASKS.test(text));
}
