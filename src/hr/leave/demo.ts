import { addDays, monthNumberOf, nthWeekday, yearOf } from "../../common/dates.js";
import type { Tables } from "../../db/tables.js";
import { ToolError } from "../../pipeline/result.js";
import type { Deps, Rows } from "../capability.js";
import { demoYears } from "../people/demo.js";
import { nameKey, recordOf } from "../people/employee.js";
import { bookLeave } from "./booking.js";
import type { Unit } from "./request.js";
import type { LeaveSettings } from "./settings.js";
import { leaveDeps } from "./store.js";

const BALANCES: Record<string, [Unit, Record<string, number>]> = {
  E1042: ["days", { "Earned Leave": 12, "Casual Leave": 4, "Sick Leave": 7 }],
  E1043: ["days", { "Earned Leave": 15, "Casual Leave": 5.5, "Sick Leave": 8 }],
  E1001: ["days", { "Earned Leave": 18, "Casual Leave": 6, "Sick Leave": 8 }],
  E2001: ["days", { "Annual Leave": 21 }],
  E3001: ["hours", { PTO: 96, "Sick Leave": 40 }],
  E9001: ["days", { "Annual Leave": 25 }],
  E9002: ["hours", { PTO: 112, "Sick Leave": 56 }],
};

const COLLEAGUE = "E1043";
const WEDNESDAY = 3;

function demoBalances(year: number): Tables["balances"][] {
  return Object.entries(BALANCES).flatMap(([id, [unit, amounts]]) =>
    Object.entries(amounts).map(([type, amount]) => ({
      employee_id: id,
      leave_type_key: nameKey(type),
      leave_type: type,
      year,
      thousandths: amount * 1000,
      unit,
    })),
  );
}

export function rows(today: string): Rows {
  return { balances: demoYears(yearOf(today), yearOf(today) + 1).flatMap(demoBalances) };
}

/** Gives the manager something to decide, unless the colleague already has a request open or ahead. */
export async function seed(deps: Deps<{ leave: LeaveSettings }>, today: string): Promise<void> {
  const own = leaveDeps(deps);
  const requests = await own.requests.of(COLLEAGUE);
  if (requests.some(({ status, end }) => status === "pending" || end >= today)) return;
  const start = nthWeekday(yearOf(today), monthNumberOf(today) + 1, WEDNESDAY, 3);
  const asked = {
    leaveType: "Earned Leave",
    start,
    end: addDays(start, 2),
    halfDays: [],
    note: "A family wedding",
  };
  await bookLeave(own, await recordOf(own, COLLEAGUE), asked, today).catch((error: unknown) => {
    // The colleague's balance may have been spent.
    if (!(error instanceof ToolError)) throw error;
  });
}
