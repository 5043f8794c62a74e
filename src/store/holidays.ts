import type { Holidays } from "../hr/calendar/holidays.js";
import { nameKey } from "../hr/people/employee.js";
import type { Database } from "./database.js";

export function holidayStore(database: Database): Holidays {
  return {
    within: (calendar, { start, end }) =>
      database.sql
        .selectFrom("holidays")
        .select(["date", "name"])
        .where("calendar_key", "=", nameKey(calendar))
        .where("date", ">=", start)
        .where("date", "<=", end)
        .orderBy("date")
        .execute(),
  };
}
