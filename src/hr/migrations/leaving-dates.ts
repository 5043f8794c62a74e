import { dateIn } from "../../common/clock.js";
import type { Migration } from "../../db/database.js";
import { addDays } from "../calendar/dates.js";

export const leavingDates: Migration = {
  statements: [
    `alter table employees add column leaving_date text`,
    `create index employees_by_leaving_date on employees (leaving_date)`,
    `create index employees_by_hire_date on employees (hire_date)`,
    `alter table leave_requests add column last_day text`,
    `alter table leave_requests add column recorded_to text`,
    `alter table leave_requests add column export_run integer`,
    `alter table leave_requests add column recorded_before text`,
  ],
  // When earlier leavers went is not known, only that no leave from now on is theirs to take.
  async backfill({ sql }) {
    await sql
      .updateTable("employees")
      .set({ leaving_date: addDays(dateIn("UTC", new Date()), -1) })
      .where("status", "=", "left")
      .where("leaving_date", "is", null)
      .execute();
  },
};
