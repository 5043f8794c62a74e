import type { Database } from "../../db/database.js";
import type { Tables } from "../../db/tables.js";
import { addDays, monthNumberOf, nthWeekday, yearOf } from "../../hr/calendar/dates.js";
import { demoHolidays } from "../../hr/calendar/demo.js";
import { recordOf } from "../../hr/calendar/schedule.js";
import { bookLeave } from "../../hr/leave/booking.js";
import { demoBalances } from "../../hr/leave/demo.js";
import { demoPayslips } from "../../hr/pay/demo.js";
import { DEMO_PEOPLE } from "../../hr/people/demo.js";
import { ToolError } from "../../pipeline/result.js";
import type { Core } from "../core.js";
import { leaveParts } from "../features/leave.js";

const FIRST_YEAR = 2026;
const COLLEAGUE = "E1043";
const WEDNESDAY = 3;

/** Brings the records up to `today`. Rows that exist stay, because booking and exporting change them. */
export async function seedRecords(core: Core, today: string): Promise<void> {
  const { database } = core;
  const thisYear = yearOf(today);
  await addMissing(database, "employees", DEMO_PEOPLE);
  for (let year = Math.min(FIRST_YEAR, thisYear); year <= thisYear + 1; year++) {
    await addMissing(database, "holidays", demoHolidays(year));
    await addMissing(database, "balances", demoBalances(year));
  }
  // Early in the first year, last month and the one before it are in the year before.
  for (let year = Math.min(FIRST_YEAR, yearOf(addDays(today, -59))); year <= thisYear; year++) {
    const months = Array.from({ length: 12 }, (_, index) => index + 1);
    await addMissing(
      database,
      "payslips",
      months.flatMap((month) => demoPayslips(year, month)),
    );
  }
  await database.sql
    .deleteFrom("payslips")
    .where("period_end", ">=", `${today.slice(0, 7)}-01`)
    .execute();
  await seedPendingRequest(core, today);
}

async function addMissing<Name extends keyof Tables>(
  database: Database,
  table: Name,
  rows: readonly Tables[Name][],
): Promise<void> {
  await database.sql
    .insertInto<keyof Tables>(table)
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Gives the manager something to decide, unless the colleague already has a request open or ahead. */
async function seedPendingRequest(core: Core, today: string): Promise<void> {
  const parts = leaveParts(core);
  const requests = await parts.requests.of(COLLEAGUE);
  if (requests.some(({ status, end }) => status === "pending" || end >= today)) return;
  const start = nthWeekday(yearOf(today), monthNumberOf(today) + 1, WEDNESDAY, 3);
  const asked = {
    leaveType: "Earned Leave",
    start,
    end: addDays(start, 2),
    halfDays: [],
    note: "A family wedding",
  };
  await bookLeave(parts, await recordOf(parts, COLLEAGUE), asked, today).catch((error: unknown) => {
    // The colleague's balance may have been spent.
    if (!(error instanceof ToolError)) throw error;
  });
}
