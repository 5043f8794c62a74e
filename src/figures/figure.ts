import type { Unit } from "./vocabulary.js";

export interface Amount {
  kind: "amount";
  value: number;
  unit?: Unit | undefined;
  currency?: string | undefined;
  /** How far the true value may be from it, given how it was rounded. */
  slack: number;
  /** A word that is no unit follows it, as in "2 tickets". */
  ofThings?: boolean;
  /** What its label or its column says that it is, if it has no unit of its own. */
  heading?: { unit?: Unit | undefined; currency?: string | undefined } | undefined;
}

/** As much of a date as was written. */
export interface PartialDate {
  kind: "date";
  year?: number | undefined;
  month?: number | undefined;
  day?: number | undefined;
  /** Sunday is 0. */
  weekday?: number | undefined;
  /** Counted from today. */
  daysAway?: number;
  /** It is written as the start or the end of a period. */
  isBound?: boolean;
}

export type Reading = Amount | PartialDate | { kind: "reference"; id: string };

/** An amount, a date or a reference in a text. */
export interface Figure {
  start: number;
  end: number;
  /** What it may mean: "3/4/2026" has two meanings. */
  readings: Reading[];
  /** It states no fact by itself, like "Monday" or "two things". */
  loose?: boolean;
  /** "If you take 2 days" supposes, "do you mean 5 October?" proposes, and "it is tomorrow" asserts. */
  mood?: "supposed" | "proposed" | "asserted" | undefined;
  /** It is a word such as "weekend", after which the days around a date may be named. */
  nearby?: boolean;
}

/** Figures, and the place of the first token after them. */
export interface Parsed {
  figures: Figure[];
  next: number;
}
