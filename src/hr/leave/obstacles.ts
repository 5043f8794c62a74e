import { type DateRange, daysBetween, wordDate, wordRange } from "../../common/dates.js";
import { ToolError } from "../../pipeline/result.js";
import type { Holiday } from "../calendar/holidays.js";
import type { Employee } from "../people/employee.js";
import { type Account, type Draw, noBalance, ofType } from "./account.js";
import { firstClash, type LeaveDates, yearsOf } from "./days.js";
import { isAmong } from "./leave-types.js";
import { datesHeld, fromThousandths, type Leave, wordAmount } from "./request.js";
import type { LeaveSettings } from "./settings.js";
import { capital, type Voice } from "./voice.js";

export function afterLeaving(
  { end }: DateRange,
  { leavingDate }: Employee,
  voice: Voice,
): ToolError | undefined {
  if (leavingDate === null || end <= leavingDate) return undefined;
  return new ToolError(
    "rejected",
    `Leave cannot run to ${wordDate(end)}: ${voice.your} last day of employment is ${wordDate(leavingDate)}.`,
    "Offer dates up to that day, or a ticket if the leaving date is wrong.",
  );
}

export function nothingToBook(
  leave: Leave,
  holidays: readonly Holiday[],
  voice: Voice,
): ToolError | undefined {
  if (leave.days.length > 0) return undefined;
  const names = wordHolidays(holidays);
  return new ToolError(
    "rejected",
    `There is nothing to book: ${voice.youAre} already off then (${wordRange(leave)}${names && `, ${names}`}).`,
    "Tell the user that no leave is needed.",
  );
}

export function wordHolidays(holidays: readonly Holiday[]): string {
  return holidays.map(({ name, half }) => (half ? `the ${half} of ${name}` : name)).join(", ");
}

export function outOfReach(
  { start }: DateRange,
  { hireDate }: Employee,
  settings: LeaveSettings,
  today: string,
  voice: Voice,
): ToolError | undefined {
  const refusal = (why: string): ToolError =>
    new ToolError(
      "rejected",
      `Leave cannot start on ${wordDate(start)}: that is ${why}.`,
      "Check the date and its year with the user. If it is right, offer a ticket.",
    );
  if (hireDate && start < hireDate)
    return refusal(`before ${voice.you} joined, on ${wordDate(hireDate)}`);
  const ahead = daysBetween(today, start);
  if (-ahead > settings.maxDaysBack) return refusal(`over ${settings.maxDaysBack} days ago`);
  if (ahead > settings.maxDaysAhead) return refusal(`over ${settings.maxDaysAhead} days ahead`);
  return undefined;
}

export function overlap(
  { days }: LeaveDates,
  { requests }: Account,
  voice: Voice,
): ToolError | undefined {
  for (const request of requests) {
    const [clash] = datesHeld(request).flatMap((held) => firstClash(held.days, days) ?? []);
    if (!clash) continue;
    const when = `${clash.part ? `the ${clash.part} of ` : ""}${wordDate(clash.date)}`;
    return new ToolError(
      "rejected",
      request.days.includes(clash)
        ? `${capital(voice.your)} ${request.status} request ${request.id} already covers ${when}.`
        : `A change to ${voice.your} request ${request.id} already asks for ${when}.`,
      voice.isOwn
        ? `Ask for other dates, or offer to change or cancel ${request.id} first.`
        : "Ask for other dates. A pending request can be decided instead.",
    );
  }
  return undefined;
}

export function missingBalance(
  { leaveType, days }: Leave,
  account: Account,
  voice: Voice,
): ToolError | undefined {
  if (isAmong(account.openTypes, leaveType)) return undefined;
  const balances = ofType(account.balances, leaveType);
  const missing = yearsOf(days).find((year) => !balances.some((balance) => balance.year === year));
  return missing === undefined ? undefined : noBalance(balances, missing, leaveType, voice);
}

export function shortfall(draws: readonly Draw[], voice: Voice): ToolError | undefined {
  const short = draws.find(({ balance, cost }) => cost > balance.available);
  if (!short) return undefined;
  const { leaveType, year, unit, available, pending } = short.balance;
  const word = (thousandths: number): string => wordAmount(fromThousandths(thousandths), unit);
  const need = `This needs ${word(short.cost)} of ${leaveType} for ${year}`;
  if (!voice.isOwn) {
    return new ToolError(
      "rejected",
      `${need}, which ${voice.your} balance does not cover.`,
      "Offer fewer days or another leave type, such as unpaid leave.",
    );
  }
  const held = pending > 0 ? `, after ${word(pending)} held for pending requests` : "";
  return new ToolError(
    "rejected",
    `${need}, and you have ${word(available)} available${held}.`,
    "Offer fewer days, another leave type, or cancelling another request.",
    { available: fromThousandths(available), unit },
  );
}
