// The amounts that follow from others in one step.
import type { Operand, Quantity, Source, Workings } from "./facts.js";
import type { Amount } from "./figure.js";
import type { Unit } from "./vocabulary.js";

export const DAYS_IN: Partial<Record<Unit, number>> = {
  day: 1,
  week: 7,
  month: 365 / 12,
  year: 365,
};
const HOURS_A_DAY = 8;
const WORKING_DAYS_IN: Partial<Record<Unit, number>> = { hour: 1 / HOURS_A_DAY, day: 1, week: 5 };
/** Below this, a product or an average would too often be right by chance. */
const LARGE = 100;
const EPSILON = 1e-6;

export function isNear({ value, slack }: Amount, known: number): boolean {
  return Math.abs(value - known) <= slack + EPSILON;
}

/** Twelve weeks are 84 days, but not twelve. Once they have been `spoken` of, they are 60 working ones too. */
export function isAmount(said: Amount, known: Quantity, spoken = false): boolean {
  const { value, unit } = known;
  if (!said.unit || !unit || said.unit === unit)
    return isInSameMeasure(said, known) && isNear(said, value);
  return [
    DAYS_IN,
    { day: 1, month: 30 },
    spoken || said.unit === "week" || unit === "hour" ? WORKING_DAYS_IN : {},
  ].some((sizes: typeof DAYS_IN) => {
    const [from, to] = [sizes[unit], sizes[said.unit!]];
    return from && to && isNear(said, (value * from) / to);
  });
}

/** A heading may speak of something else, so it rules out only another currency, and days for hours. */
function isInSameMeasure({ currency: own, heading }: Amount, known: Quantity): boolean {
  const currency = own ?? heading?.currency;
  const units = [heading?.unit, known.unit];
  if (units.includes("day") && units.includes("hour")) return false;
  return !currency || !known.currency || currency === known.currency;
}

export function byArithmetic(written: Amount, workings: Workings): Source[] | undefined {
  const { answer } = workings;
  const stated = answer.facts().quantities.map((each) => ({ ...each, source: answer }));
  if (stated.some((each) => isAmount(written, each, true))) return [];
  // Some sum is close to any round number, so a result must be given more exactly than a quote.
  const said = { ...written, slack: Math.min(written.slack, Math.max(0.5, written.value / 300)) };
  if (isCommonKnowledge(said, stated) || endsInSum(said, stated)) return [];
  const all = [...stated, ...workings.operands()].filter((each) => isInSameMeasure(said, each));
  const operands = all.filter(({ loose }) => !loose);
  const alike = operands.filter(({ unit }) => !unit || !said.unit || unit === said.unit);
  const is = (value: number): boolean => isNear(said, value);
  return (
    countOf(said, workings) ??
    pairAmong(alike, (less, more) => is(more.value + less.value) || is(more.value - less.value)) ??
    totalOf(said, alike) ??
    (said.unit === "percent" ? shareOf(said, operands, answer) : productOf(said, all, workings))
  );
}

function isCommonKnowledge(
  { value, unit, ofThings }: Amount,
  stated: readonly Quantity[],
): boolean {
  const follows = (other: Unit): boolean => stated.some((each) => each.unit === other);
  if (unit === "day") return value === 0.5;
  if (unit === "percent")
    return value === 100 || stated.some((each) => each.unit === unit && each.value + value === 100);
  if (unit === "hour") return value === HOURS_A_DAY && (follows("day") || follows("hour"));
  return (
    value === 12 &&
    (unit === "month" || (!unit && !ofThings)) &&
    stated.some((each) => each.value >= LARGE)
  );
}

/** "12 + 7 + 4 = 23", and "205 each, so 410". */
function endsInSum(said: Amount, stated: readonly Quantity[]): boolean {
  let sum = 0;
  const doubled = stated.filter(({ value }, at) => value >= LARGE || at === stated.length - 1);
  if (doubled.some(({ value, unit }) => unit === said.unit && isNear(said, value * 2))) return true;
  return stated.toReversed().some(({ value }) => isNear(said, (sum += value)));
}

/** How long a list is, or how many of its items are of some kind. */
function countOf({ value, unit, ofThings }: Amount, { recent }: Workings): Source[] | undefined {
  const source = recent.find(({ facts }) =>
    facts().lists.some(({ length, of }) => {
      if (unit) return unit === of && value === length;
      return value === length || (ofThings && Number.isInteger(value) && value < length);
    }),
  );
  return source && [source];
}

function pairAmong(
  operands: readonly Operand[],
  fits: (less: Operand, more: Operand) => boolean,
): Source[] | undefined {
  for (const [at, one] of operands.entries()) {
    for (let next = at + 1; next < operands.length; next++) {
      const other = operands[next]!;
      const found = one.value < other.value ? fits(one, other) : fits(other, one);
      if (found && areAlike(one, other)) return [one.source, other.source];
    }
  }
  return undefined;
}

/** Days are not taken from pay, and one figure that is given twice is not added to itself. */
function areAlike(one: Operand, other: Operand): boolean {
  if ((one.inPassage || other.inPassage) && !one.source.spoken && !other.source.spoken)
    return false;
  if (one.value === other.value) return one.column !== undefined && one.column === other.column;
  if (one.unit && other.unit) return one.unit === other.unit;
  const bare = one.unit ? other : one;
  return (one.unit ?? other.unit) !== "money" || bare.value >= LARGE;
}

/** A column's total, in one result or across several. */
function totalOf(said: Amount, operands: readonly Operand[]): Source[] | undefined {
  const sumOf = (rows: readonly Operand[]): number => rows.reduce((sum, row) => sum + row.value, 0);
  for (const column of new Set(operands.flatMap((each) => each.column ?? []))) {
    const rows = operands.filter((each) => each.column === column);
    const parts = rows.map(({ source }) => rows.filter((row) => row.source === source));
    const found = [rows, ...parts].find((added) => added.length > 2 && isNear(said, sumOf(added)));
    if (found) return found.map(({ source }) => source);
  }
  return undefined;
}

/** A part of a whole, or a change. The answer must have stated one of the two, unless the whole is the largest. */
function shareOf(said: Amount, operands: readonly Operand[], answer: Source): Source[] | undefined {
  const recorded = operands.filter(({ column, source }) => column ?? source === answer);
  const largest = Math.max(...recorded.map(({ value }) => value));
  const is = (share: number): boolean => isNear(said, share * 100);
  return pairAmong(recorded, (less, more) => {
    const isStated = less.source === answer || more.source === answer;
    const change = more.value - less.value;
    if ((isStated || more.value === largest) && is(less.value / more.value)) return true;
    return (
      (isStated || less.column === more.column) &&
      (is(change / more.value) || is(change / less.value))
    );
  });
}

/** A year's pay from a month's, a monthly average, and a share or a multiple that someone named. */
function productOf(
  said: Amount,
  all: readonly Operand[],
  { recent }: Workings,
): Source[] | undefined {
  if (said.value < LARGE ? said.unit !== "money" : said.unit && said.unit !== "money")
    return undefined;
  const months = recent.flatMap(({ facts }) => facts().lists.filter(({ of }) => of === "month"));
  const named = all.filter(
    ({ value, column }) => value < LARGE && /^$|qty$|quantity$/i.test(column ?? ""),
  );
  const factors = [
    12,
    ...months.map(({ length }) => length),
    ...named.flatMap(({ value, unit, column, source }) => {
      if (unit === "percent") return [100 / value, 1 + value / 100];
      return source.spoken || column || value === 0.5 ? [value] : [];
    }),
  ];
  const base = all.find(
    ({ value, unit }) =>
      (unit ?? said.unit) === "money" &&
      (unit || !Number.isInteger(value) || value >= LARGE) &&
      factors.some((by) => isNear(said, value * by) || isNear(said, value / by)),
  );
  return base && [base.source];
}
