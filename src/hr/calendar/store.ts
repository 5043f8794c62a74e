import { sql } from "kysely";
import type { DateRange } from "../../common/dates.js";
import type { Database } from "../../db/database.js";
import type { Deps } from "../capability.js";
import { nameKey } from "../people/employee.js";
import type { Holidays } from "./holidays.js";
import type { CalendarDeps } from "./schedule.js";

export function holidayStore(database: Database): Holidays {
  return {
    async within(calendar, { start, end }) {
      const rows = await database.sql
        .selectFrom("holidays")
        .where("calendar_key", "=", nameKey(calendar))
        .select(["date", "name", "half"])
        .where("date", ">=", start)
        .where("date", "<=", end)
        .orderBy("date")
        .execute();
      return rows.map(({ half, ...holiday }) => ({ ...holiday, ...(half && { half }) }));
    },
    covered: (calendar): Promise<DateRange[]> =>
      database.sql
        .selectFrom("holidays")
        .where("calendar_key", "=", nameKey(calendar))
        .select([
          sql<string>`coalesce(covers_from, substr(date, 1, 4) || '-01-01')`.as("start"),
          sql<string>`coalesce(covers_to, substr(date, 1, 4) || '-12-31')`.as("end"),
        ])
        .distinct()
        .execute(),
  };
}

export function calendarDeps({ config, database, people }: Deps): CalendarDeps {
  return {
    people,
    holidays: holidayStore(database),
    companyCalendar: config.settings.company.calendar,
  };
}
