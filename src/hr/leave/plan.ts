import { type DateRange, daysBetween, wordRange } from "../../common/dates.js";
import { ToolError } from "../../pipeline/result.js";
import { type Holiday, knownHolidays } from "../calendar/holidays.js";
import { calendarOf, workWeekOf } from "../calendar/schedule.js";
import { HALVES, halvesWorked } from "../calendar/work-week.js";
import type { Employee } from "../people/employee.js";
import { type Account, accountOf, type Draw, drawsBeyond, drawsOf, ofType } from "./account.js";
import { claimedDays, type HalfDay, lessDays, lessHolidays } from "./days.js";
import { isAmong, isAnyLeave, resolveLeaveType, typesMatching } from "./leave-types.js";
import {
  afterLeaving,
  missingBalance,
  nothingToBook,
  outOfReach,
  overlap,
  shortfall,
} from "./obstacles.js";
import { type Claim, datesHeld, type Leave, type LeaveRequest } from "./request.js";
import type { LeaveDeps } from "./store.js";
import type { LeaveSettings } from "./settings.js";
import { about, OWN, type Voice } from "./voice.js";

const MAX_SPAN_DAYS = 550;

export interface LeaveAsked extends DateRange {
  /** In the employee's own words. */
  leaveType: string;
  halfDays: readonly HalfDay[];
  note?: string | undefined;
  /** The request whose place it would take. */
  replacing?: LeaveRequest;
  /** The id of the manager or HR agent who enters it for the employee. It then needs no approval. */
  enteredBy?: string;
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
  const { start, end, replacing } = asked;
  const voice = asked.enteredBy === undefined ? OWN : about(employee.name);
  checkSpan(asked);
  const account = await accountOf(deps, employee.id, replacing?.id);
  const leaveType = replacing?.leaveType ?? typeAsked(asked.leaveType, account, voice);
  const calendar = isAmong(settings.calendarDayTypes, leaveType)
    ? null
    : calendarOf(deps, employee);
  const week = workWeekOf(employee);
  const claimed = claimedDays(asked, asked.halfDays, (date) =>
    calendar ? halvesWorked(week, date) : HALVES,
  );
  const misdated =
    afterLeaving(asked, employee, voice) ??
    (start === replacing?.start ? undefined : outOfReach(asked, employee, settings, today, voice));
  const holidays = calendar
    ? await knownHolidays(deps.holidays, calendar, asked).catch((error: unknown) => {
        // Loading the holidays would not help.
        throw misdated && error instanceof ToolError ? misdated : error;
      })
    : [];
  const days = lessHolidays(claimed, (date) => holidays.find((holiday) => holiday.date === date));
  const hoursPerDay = replacing?.hoursPerDay ?? hoursPerDayOf(settings, employee);
  const charge = { leaveType, days, hoursPerDay };
  const draws = drawsOf(charge, account);
  const leave = {
    ...charge,
    start,
    end,
    unit: replacing?.unit ?? draws[0]?.balance.unit ?? "days",
  };
  const obstacle =
    misdated ??
    nothingToBook(leave, holidays, voice) ??
    overlap(leave, account, voice) ??
    missingBalance(leave, account, voice) ??
    shortfall(drawsBeyond(replacing, draws), voice);
  // Two requests may meet on a holiday. Only one claims it, lest both be charged if it is dropped.
  const others = account.requests.flatMap(datesHeld).flatMap(({ claim }) => claim.days);
  const claim = { days: lessDays(claimed, others), calendar };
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

function typeAsked(said: string, { types, balances }: Account, voice: Voice): string {
  // With no balances loaded, the type is not wrong but unknown. Its days can still be counted.
  if (balances.length === 0 && typesMatching(said, types).length === 0) return said;
  // Plain "leave" is clear from someone whose only balance is their vacation.
  const held = types.filter((type) => ofType(balances, type).length > 0);
  const [vacation] = held.length === 1 && isAnyLeave(said) ? typesMatching("vacation", held) : [];
  return vacation ?? resolveLeaveType(said, types, voice);
}

function hoursPerDayOf(settings: LeaveSettings, { country }: Employee): number {
  return settings.hoursPerDayByCountry[country ?? ""] ?? settings.hoursPerDay;
}
