import { z } from "zod";
import {
  dateOf,
  daysBetween,
  weekdayOf,
  wordDate,
  wordDaysAway,
  yearOf,
} from "../../../common/dates.js";
import { ToolError } from "../../../pipeline/result.js";
import { defineTool, type Tool } from "../../../pipeline/tool.js";
import { unknownDates } from "../../calendar/holidays.js";
import { calendarDeps, findCalendar, listedHolidays } from "../../calendar/schedule.js";
import type { Deps } from "../../capability.js";
import { type Employee, recordOf } from "../../people/employee.js";
import { nextPayday, type Payday, PAYDAY_BASES, weekendOf } from "../payday.js";
import type { PayrollSettings } from "../settings.js";
import { payslipsOf } from "../store.js";

const EXPECTED = "This is only an expectation from past pay dates: HR has not set a payday.";
const NO_HOLIDAYS = "That date's holidays are not loaded, so one could still move it.";

const output = z.object({
  date: z.string(),
  days_away: z.number(),
  basis: z.enum(PAYDAY_BASES),
  caveat: z.string().optional(),
});

type Output = z.output<typeof output>;

export function getNextPayday(
  deps: Deps<{ payroll: PayrollSettings }>,
): Tool<"get_next_payday", Output> {
  const settings = deps.config.settings.payroll;
  const calendars = calendarDeps(deps);
  return defineTool({
    name: "get_next_payday",
    description: "When the employee is next paid. Not for amounts or past pay dates (get_payslip).",
    input: z.strictObject({}),
    effect: "read",
    group: "pay",
    sensitivity: "personal",
    audited: [],
    output,
    async run(_, { user }) {
      const employee = await recordOf(deps, user.id);
      const slips = await payslipsOf(deps.database, user.id);
      const year = yearOf(user.today);
      const around = { start: dateOf(year - 1, 1, 1), end: dateOf(year + 1, 12, 31) };
      const listed = await listedHolidays(calendars, employee, around);
      const holidayDates = new Set(listed.filter(({ half }) => !half).map(({ date }) => date));
      const weekend = weekendOf(settings, employee.country);
      const isDayOff = (date: string): boolean =>
        holidayDates.has(date) || weekend.includes(weekdayOf(date));

      const rule = settings.payday[employee.country ?? "default"] ?? settings.payday.default;
      const payday = nextPayday(rule, slips, user.today, isDayOff);
      if (!payday) throw unknownPayday(slips.findLast(({ payDate }) => payDate)?.payDate);
      const day = { start: payday.date, end: payday.date };
      const calendar = findCalendar(calendars, employee);
      const mayMove =
        rule &&
        rule.ifDayOff !== "keep" &&
        (!calendar || (await unknownDates(calendars.holidays, calendar, day)).length > 0);
      const caveat = [
        payday.basis === "expected" && EXPECTED,
        mayMove && NO_HOLIDAYS,
        afterLeaving(employee, payday),
      ]
        .filter(Boolean)
        .join(" ");
      return {
        ...payday,
        days_away: daysBetween(user.today, payday.date),
        ...(caveat && { caveat }),
      };
    },
    render({ date, days_away, basis, caveat }) {
      const when = wordDaysAway(days_away);
      const verb = basis === "expected" ? "is likely to be" : "is";
      return `Your next payday ${verb} **${wordDate(date)}**, ${when}. ${caveat ?? ""}`.trim();
    },
  });
}

/** A slip that is on record will be paid, but the usual payday may not hold for final pay. */
function afterLeaving({ leavingDate }: Employee, { date, basis }: Payday): string | undefined {
  if (leavingDate === null || date <= leavingDate || basis === "payslip") return undefined;
  return `That is after your last day, ${wordDate(leavingDate)}, so your final pay may come on another date.`;
}

function unknownPayday(lastPaid: string | null | undefined): ToolError {
  const last = lastPaid ? ` Your latest payslip was paid on ${wordDate(lastPaid)}.` : "";
  return new ToolError(
    "not_found",
    `Your next payday is not on record.${last}`,
    "Do not guess. Try search_policies, or offer a ticket: HR can set payroll.payday in hrdesk.json.",
  );
}
