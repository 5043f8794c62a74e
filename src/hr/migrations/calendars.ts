import type { Migration } from "../../db/database.js";
import { coverageOf } from "../calendar/holidays.js";

export const calendars: Migration = {
  statements: [
    `alter table holidays add column half text`,
    `alter table holidays add column covers_from text`,
    `alter table holidays add column covers_to text`,
  ],
  // Which list a day came from was not kept, so each calendar is read as one list.
  async backfill({ sql }) {
    const keys = await sql.selectFrom("holidays").select("calendar_key").distinct().execute();
    for (const { calendar_key } of keys) {
      const days = await sql
        .selectFrom("holidays")
        .select("date")
        .where("calendar_key", "=", calendar_key)
        .execute();
      for (const { start, end } of coverageOf(days.map(({ date }) => date))) {
        await sql
          .updateTable("holidays")
          .set({ covers_from: start, covers_to: end })
          .where("calendar_key", "=", calendar_key)
          .where((eb) => eb.between("date", start, end))
          .execute();
      }
    }
  },
};
