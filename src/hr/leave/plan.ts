import { type DateRange, daysBetween, wordDate, wordRange } from "../../common/dates.js";
import { ToolError } from "../../pipeline/result.js";
import { type Holiday, knownHolidays } from "../calendar/holidays.js";
import { calendarOf, workWeekOf } from "../calendar/schedule.js";
import { HALVES, halvesWorked } from "../calendar/work-week.js";
import type { Employee } from "../people/employee.js";
import { type Account, accountOf, type Balance, noBalance, ofType } from "./account.js";
import { isAmong, isAnyLeave, resolveLeaveType, typesMatching } from "./leave-types.js";
import {
  type Claim,
  claimedDays,
  costOf,
  firstClash,
  fromThousandths,
  type HalfDay,
  isLive,
  type Leave,
  lessClaimed,
  lessHolidays,
  wordAmount,
  yearsOf,
} from "./request.js";
import type { LeaveDeps } from "./store.js";
import type { LeaveSettings } from "./settings.js";

const MAX_SPAN_DAYS = 550;

export interface LeaveAsked extends DateRange {
  /** In the employee's own words. */
  leaveType: string;
  halfDays: readonly HalfDay[];
  note?: string | undefined;
}

/** What one year's balance pays, in thousandths of its unit. */
export interface Draw {
  balance: Balance;
  cost: number;
}

export interface Plan {
  leave: Leave;
  claim: Claim;
  /** The holidays in its range, which are not charged. */
  holidays: Holiday[];
  draws: Draw[];
  /** Why it cannot be booked. Its cost is known all the same. */
  obstacle: ToolError | undefined;
}

/** Works out what leave would cost, and whether it can be booked. It changes nothing. */
export async function planLeave(
  deps: LeaveDeps,
  employee: Employee,
  asked: LeaveAsked,
  today: string,
): Promise<Plan> {
  const { settings } = deps;
  const { start, end } = asked;
  checkSpan(asked);
  const account = await accountOf(deps, employee.id);
  const leaveType = typeAsked(asked.leaveType, account);
  const calendar = isAmong(settings.calendarDayTypes, leaveType)
    ? null
    : calendarOf(deps, employee);
  const week = workWeekOf(employee);
  const claimed = claimedDays(asked, asked.halfDays, (date) =>
    calendar ? halvesWorked(week, date) : HALVES,
  );
  const misdated = afterLeaving(asked, employee) ?? outOfReach(asked, employee, settings, today);
  const holidays = calendar
    ? await knownHolidays(deps.holidays, calendar, asked).catch((error: unknown) => {
        // Loading the holidays would not help.
        throw misdated && error instanceof ToolError ? misdated : error;
      })
    : [];
  const days = lessHolidays(claimed, (date) => holidays.find((holiday) => holiday.date === date));
  const charge = { leaveType, days, hoursPerDay: hoursPerDayOf(settings, employee) };
  const draws = drawsOf(charge, account);
  const leave = { ...charge, start, end, unit: draws[0]?.balance.unit ?? "days" };
  const obstacle =
    misdated ??
    nothingToBook(leave, holidays) ??
    overlap(leave, account) ??
    missingBalance(leave, account) ??
    shortfall(draws);
  const others = account.requests.filter(isLive).flatMap(({ booked }) => booked.claimed);
  const claim = { days: lessClaimed(claimed, others), calendar };
  return { leave, claim, holidays, draws, obstacle };
}

function checkSpan({ start, end }: DateRange): void {
  if (daysBetween(start, end) < MAX_SPAN_DAYS) return;
  throw new ToolError(
    "invalid_arguments",
    `${wordRange({ start, end })} is longer than ${MAX_SPAN_DAYS} days.`,
    "Check the years with the user, or split it into shorter periods.",
  );
}

export function drawsOf(
  leave: Pick<Leave, "leaveType" | "days" | "hoursPerDay">,
  account: Account,
): Draw[] {
  return ofType(account.balances, leave.leaveType)
    .map((balance) => ({ balance, cost: costOf(leave, balance.unit, balance.year) }))
    .filter(({ cost }) => cost > 0);
}

function typeAsked(said: string, { types, balances }: Account): string {
  // With no balances loaded, the type is not wrong but unknown. Its days can still be counted.
  if (balances.length === 0 && typesMatching(said, types).length === 0) return said;
  // Plain "leave" is clear from someone whose only balance is their vacation.
  const held = types.filter((type) => ofType(balances, type).length > 0);
  const [vacation] = held.length === 1 && isAnyLeave(said) ? typesMatching("vacation", held) : [];
  return vacation ?? resolveLeaveType(said, types);
}

function afterLeaving({ end }: DateRange, { leavingDate }: Employee): ToolError | undefined {
  if (leavingDate === null || end <= leavingDate) return undefined;
  return new ToolError(
    "rejected",
    `Leave cannot run to ${wordDate(end)}: your last day of employment is ${wordDate(leavingDate)}.`,
    "Offer dates up to that day, or a ticket if the leaving date is wrong.",
  );
}

function nothingToBook(leave: Leave, holidays: readonly Holiday[]): ToolError | undefined {
  if (leave.days.length > 0) return undefined;
  const names = wordHolidays(holidays);
  return new ToolError(
    "rejected",
    `There is nothing to book: you are already off then (${wordRange(leave)}${names && `, ${names}`}).`,
    "Tell the user that no leave is needed.",
  );
}

export function wordHolidays(holidays: readonly Holiday[]): string {
  return holidays.map(({ name, half }) => (half ? `the ${half} of ${name}` : name)).join(", ");
}

function outOfReach(
  { start }: DateRange,
  { hireDate }: Employee,
  settings: LeaveSettings,
  today: string,
): ToolError | undefined {
  const refusal = (why: string): ToolError =>
    new ToolError(
      "rejected",
      `Leave cannot start on ${wordDate(start)}: that is ${why}.`,
      "Check the date and its year with the user. If it is right, offer a ticket.",
    );
  if (hireDate && start < hireDate) return refusal(`before you joined, on ${wordDate(hireDate)}`);
  const ahead = daysBetween(today, start);
  if (-ahead > settings.maxDaysBack) return refusal(`over ${settings.maxDaysBack} days ago`);
  if (ahead > settings.maxDaysAhead) return refusal(`over ${settings.maxDaysAhead} days ahead`);
  return undefined;
}

function overlap({ days }: Leave, { requests }: Account): ToolError | undefined {
  for (const request of requests.filter(isLive)) {
    const clash = firstClash(request.days, days);
    if (!clash) continue;
    const when = `${clash.part ? `the ${clash.part} of ` : ""}${wordDate(clash.date)}`;
    return new ToolError(
      "rejected",
      `Your ${request.status} request ${request.id} already covers ${when}.`,
      `Ask for other dates, or offer to cancel ${request.id} first.`,
    );
  }
  return undefined;
}

function missingBalance({ leaveType, days }: Leave, account: Account): ToolError | undefined {
  if (isAmong(account.openTypes, leaveType)) return undefined;
  const balances = ofType(account.balances, leaveType);
  const missing = yearsOf(days).find((year) => !balances.some((balance) => balance.year === year));
  return missing === undefined ? undefined : noBalance(balances, missing, leaveType);
}

function shortfall(draws: readonly Draw[]): ToolError | undefined {
  const short = draws.find(({ balance, cost }) => cost > balance.available);
  if (!short) return undefined;
  const { leaveType, year, unit, available, pending } = short.balance;
  const word = (thousandths: number): string => wordAmount(fromThousandths(thousandths), unit);
  const held = pending > 0 ? `, after ${word(pending)} held for pending requests` : "";
  return new ToolError(
    "rejected",
    `This needs ${word(short.cost)} of ${leaveType} for ${year}, and you have ${word(available)} available${held}.`,
    "Offer fewer days, another leave type, or cancelling another request.",
    { available: fromThousandths(available), unit },
  );
}

function hoursPerDayOf(settings: LeaveSettings, { country }: Employee): number {
  return settings.hoursPerDayByCountry[country ?? ""] ?? settings.hoursPerDay;
}
