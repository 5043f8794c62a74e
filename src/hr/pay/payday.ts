import {
  addDays,
  dateOf,
  dayOf,
  daysBetween,
  monthNumberOf,
  WEEKDAYS,
  yearOf,
} from "../../common/dates.js";
import type { Payslip } from "./payslip.js";
import type { PaydayRule, PayrollSettings } from "./settings.js";

const LONGEST_BREAK_DAYS = 14;
const PAYDAYS_FOR_A_PATTERN = 3;
const PAYDAYS_LOOKED_BACK = 12;
const STALE_AFTER_DAYS = 65;

export const PAYDAY_BASES = ["company_rule", "payslip", "expected"] as const;

export interface Payday {
  date: string;
  basis: (typeof PAYDAY_BASES)[number];
}

export type IsDayOff = (date: string) => boolean;

/** Today counts. Undefined when nothing on record tells. */
export function nextPayday(
  rule: PaydayRule | undefined,
  slips: readonly Payslip[],
  today: string,
  isDayOff: IsDayOff,
): Payday | undefined {
  const next = (by: PaydayRule): string => paydays(by, today, 1, isDayOff).next().value;
  if (rule) return { date: next(rule), basis: "company_rule" };
  const payDates = [...new Set(slips.flatMap(({ payDate }) => payDate ?? []))].sort();
  const coming = payDates.find((date) => date >= today);
  if (coming) return { date: coming, basis: "payslip" };
  const periods = new Set(slips.map(({ periodEnd }) => periodEnd));
  const pattern = periods.size > 1 ? findPattern(payDates, today, isDayOff) : undefined;
  return pattern && { date: next(pattern), basis: "expected" };
}

/** The rule that explains the longest unbroken run of recent pay dates. Extra payments do not break it. */
function findPattern(
  payDates: readonly string[],
  today: string,
  isDayOff: IsDayOff,
): PaydayRule | undefined {
  const latest = payDates.at(-1);
  if (!latest || payDates.length < 2 || daysBetween(latest, today) > STALE_AFTER_DAYS) return;
  const recent = new Set(payDates.slice(-PAYDAYS_LOOKED_BACK));
  let best: { rule?: PaydayRule; run: number } = {
    run: Math.min(PAYDAYS_FOR_A_PATTERN, recent.size) - 1,
  };
  for (const rule of usualRules(payDates.slice(-PAYDAYS_FOR_A_PATTERN))) {
    let run = 0;
    const dates = paydays(rule, latest, -1, isDayOff);
    while (recent.has(dates.next().value)) run++;
    if (run > best.run) best = { rule, run };
  }
  return best.rule;
}

/** The schedules that could have given these dates, the most common first. */
function usualRules(payDates: readonly string[]): PaydayRule[] {
  const monthly = [31, ...payDates.map(dayOf)].map((day) => [day]);
  const twiceMonthly = [[15, 31], [1, 15], ...payDates.map((date) => halfAMonthApart(dayOf(date)))];
  const schedules = [
    ...[...monthly, ...twiceMonthly].map((days) => ({ days })),
    ...payDates.flatMap((from) => [1, 2, 4].map((everyWeeks) => ({ everyWeeks, from }))),
  ];
  return (["before", "after", "keep"] as const).flatMap((ifDayOff) =>
    schedules.map((schedule) => ({ ...schedule, ifDayOff })),
  );
}

function halfAMonthApart(day: number): number[] {
  return [day, day > 15 ? day - 15 : day + 15];
}

/** A rule's paydays from `start` on, forwards or backwards in time. */
function* paydays(
  rule: PaydayRule,
  start: string,
  direction: 1 | -1,
  isDayOff: IsDayOff,
): Generator<string, never> {
  // A day off can move a payday into the cycle next to its own.
  for (let cycle = -direction; ; cycle += direction) {
    const dates = datesOfCycle(rule, start, cycle).map((date) => move(date, rule, isDayOff));
    const inOrder = direction === 1 ? dates.sort() : dates.sort().reverse();
    yield* inOrder.filter((date) => daysBetween(start, date) * direction >= 0);
  }
}

/** Cycle 0 is the month, or the run of weeks, that holds `date`. */
function datesOfCycle(rule: PaydayRule, date: string, cycle: number): string[] {
  if ("everyWeeks" in rule) {
    const length = rule.everyWeeks * 7;
    const current = Math.floor(daysBetween(rule.from, date) / length);
    return [addDays(rule.from, (current + cycle) * length)];
  }
  const [year, month] = [yearOf(date), monthNumberOf(date) + cycle];
  const last = dayOf(dateOf(year, month + 1, 0));
  return rule.days.map((day) => dateOf(year, month, day === "last" ? last : Math.min(day, last)));
}

function move(date: string, { ifDayOff }: PaydayRule, isDayOff: IsDayOff): string {
  if (ifDayOff === "keep") return date;
  for (let days = 0; days <= LONGEST_BREAK_DAYS; days++) {
    const moved = addDays(date, ifDayOff === "before" ? -days : days);
    if (!isDayOff(moved)) return moved;
  }
  return date;
}

const FRIDAY_AND_SATURDAY = "BD BH DJ DZ EG IL IQ JO KW LY MV OM QA SA SD SY YE".split(" ");

/**
 * Where the weekend is not Saturday and Sunday. Where CLDR 48 and Python's `holidays` 0.111
 * disagree, AF, LY and MR follow CLDR, and BD, BN, DJ and MV follow `holidays`. Where either gives
 * Sunday alone, Saturday is added.
 */
const USUAL_WEEKENDS: Readonly<Record<string, number[]>> = {
  ...Object.fromEntries(FRIDAY_AND_SATURDAY.map((code) => [code, [5, 6]])),
  AF: [4, 5],
  BN: [5, 0],
  IR: [5],
};

/** The weekdays on which nobody is paid, Sunday being 0. They are the banks', not a person's own. */
export function weekendOf(settings: PayrollSettings, country: string | null): number[] {
  const named = settings.weekend[country ?? ""]?.map((day) => WEEKDAYS.indexOf(day));
  return named ?? USUAL_WEEKENDS[country ?? ""] ?? [6, 0];
}
