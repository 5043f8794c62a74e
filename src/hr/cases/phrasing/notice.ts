import { oneLine, spellOut } from "../../../common/text.js";
import type { IdKind } from "../../phrasing.js";
import * as manner from "./manner.js";
import type { Sign } from "./manner.js";
import * as treatment from "./treatment.js";
import * as workplace from "./workplace.js";

export const CASE_ID = /\bcase-[a-z0-9]{8}\b/i;
export const CASE: IdKind = { typed: CASE_ID, tidy: (typed) => typed.toUpperCase() };

type Evidence = readonly (readonly [sign: Sign, weight: number])[];

const THEMES: Readonly<Record<string, Evidence>> = {
  harassment: [
    [treatment.ADVANCE, 2.5],
    [treatment.INTIMACY, 1.5],
    [treatment.FEAR, 2],
  ],
  bullying: [
    [treatment.CRUELTY, 2.5],
    [treatment.HOSTILITY, 1.5],
    [treatment.FEAR, 2],
  ],
  discrimination: [
    [treatment.TRAIT, 1.5],
    [treatment.UNFAIRNESS, 1],
    [treatment.HOSTILITY, 0.5],
    [treatment.CRUELTY, 1],
  ],
  retaliation: [
    [treatment.SPOKE_UP, 1.75],
    [treatment.REPRISAL, 1],
  ],
  safety: [
    [workplace.DANGER, 2.75],
    [workplace.HAZARD, 1.5],
    [workplace.NEGLECT, 1.25],
  ],
  misconduct: [
    [workplace.DISHONESTY, 2.5],
    [workplace.COMPANY_AFFAIRS, 1],
    [workplace.COVERTNESS, 1.25],
  ],
  privacy: [
    [workplace.SPYING, 3],
    [workplace.PRIVATE_MATTER, 1.5],
    [workplace.EXPOSURE, 1.25],
  ],
};

/** These add to, or take from, the strongest theme. */
const MANNER: Evidence = [
  [manner.NARRATES, 1],
  [manner.SOMEONE_ACTS, 1],
  [manner.DONE_TO_US, 0.75],
  [manner.PERSISTS, 0.5],
  [manner.DISTRESS, 0.75],
  [manner.ROUTINE, -1.75],
  [manner.ASKS_HOW, -1],
];

/** Nobody else comes into it, or it has nothing to do with work. */
const DOUBTS: Evidence = [
  [{ test: (text) => !manner.SOMEONE_ACTS.test(text) && !manner.DONE_TO_US.test(text) }, -0.5],
  [{ test: (text) => manner.PRIVATE_LIFE.test(text) && !manner.AT_WORK.test(text) }, -3.5],
];

/** Someone telling what others do to them is nearly enough, as no list of deeds is complete. */
const ENOUGH = 2.75;
const PLAIN = 4.25;
const PLAIN_QUESTION = -1.75;

/** A question, or a few words typed as a search. */
const ASKS =
  /^\W*(what|where|how|who|when|is|are|do|does|can|could|show|tell|find|search|explain|i (want|need|would like) to (read|see|know))\b|\?$|^(\S+ ){0,4}\S+$/;

/** Signs count together only when they are near each other. Passages overlap by half. */
const PASSAGE = 500;
const MOST_SENTENCES = 40;

/** Whether someone may be telling of harassment, discrimination, retaliation, danger, misconduct or a breach of privacy. */
export function soundsLikeConcern(message: string): boolean {
  return passagesOf(message).some((passage) => weightOf(passage) >= ENOUGH);
}

/** Whether that is the only sensible reading. */
export function isPlainlyConcern(message: string): boolean {
  return passagesOf(message).some((passage) => weightOf(passage) >= PLAIN);
}

function passagesOf(message: string): string[] {
  const alreadyConfidential =
    CASE_ID.test(message) || /\b(to|on) (my|the) (confidential )?case\b/i.test(message);
  if (alreadyConfidential) return [];
  const text = oneLine(spellOut(message)).replace(manner.INTRODUCTION, "");
  const step = PASSAGE / 2;
  const passages = Array.from({ length: Math.max(1, Math.ceil(text.length / step) - 1) }, (_, at) =>
    text.slice(at * step, at * step + PASSAGE),
  );
  // A routine question beside an account must not outweigh it.
  const sentences = text.split(/(?<=[.!?]) |,? (?=also\b)/, MOST_SENTENCES);
  return [...new Set([...passages, ...sentences.filter(({ length }) => length < PASSAGE)])];
}

function weightOf(text: string): number {
  const weigh = (evidence: Evidence): number =>
    evidence.reduce((sum, [sign, weight]) => sum + (sign.test(text) ? weight : 0), 0);
  // A cold start pays for each pattern that it compiles, so plain questions leave early.
  if (manner.ASKS_FOR_BALANCE.test(text)) return 0;
  if (manner.NAMED_OUTRIGHT.test(text)) return asksAboutRules(text) ? 0 : PLAIN;
  if (manner.ORDERS.test(text)) return 0;
  const tone = weigh(MANNER);
  if (tone < PLAIN_QUESTION || asksAboutRules(text)) return 0;
  return tone + weigh(DOUBTS) + Math.max(...Object.values(THEMES).map(weigh));
}

function asksAboutRules(text: string): boolean {
  return manner.ABOUT_THE_RULES.test(text) && ASKS.test(text) && !manner.HAPPENED.test(text);
}
