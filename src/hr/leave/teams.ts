import { type Expression, type SelectQueryBuilder, sql, type SqlBool } from "kysely";
import { addDays, dateIn } from "../../common/dates.js";
import type { Database } from "../../db/database.js";
import type { Tables } from "../../db/tables.js";

type Ids = SelectQueryBuilder<Tables, "employees", { id: string }>;

/** Who answers to whom at one moment. It is `standingOn` and `activeManagerOf`, in SQL. */
interface Teams {
  /** Whether the query's row of `employees` is a leaver's. */
  hasLeft: Expression<SqlBool>;
  /** Leavers too. */
  reportsOf(id: string): Ids;
  /** Reports, everyone who has no active manager, and leavers with a request or a change that is undecided. */
  ofHrAgent(id: string): Ids;
}

export async function teamsAt(database: Database, now: Date): Promise<Teams> {
  const utc = dateIn("UTC", now);
  const [earliest, latest] = [addDays(utc, -1), addDays(utc, 1)];
  // No zone is over a day from UTC, so it matters only to those who join or leave about now.
  const zones = await database.sql
    .selectFrom("employees")
    .select("time_zone")
    .distinct()
    .where(({ or, between }) =>
      or([between("hire_date", earliest, latest), between("leaving_date", earliest, latest)]),
    )
    .execute();
  const dates = ["UTC", ...zones.map(({ time_zone }) => time_zone)].map(
    (zone) => sql`when ${zone} then ${dateIn(zone, now)}`,
  );
  const today = sql`case employees.time_zone ${sql.join(dates, sql` `)} else ${utc} end`;
  const hasLeft = sql<SqlBool>`(employees.status = 'left'
    or (employees.leaving_date is not null and employees.leaving_date < ${today}))`;
  const isJoining = sql<SqlBool>`(employees.hire_date > ${earliest} and employees.hire_date > ${today})`;

  const colleaguesOf = (id: string): Ids =>
    database.sql.selectFrom("employees").select("id").where("id", "!=", id);
  const reportsOf = (id: string): Ids => colleaguesOf(id).where("manager_id", "=", id);

  function ofHrAgent(id: string): Ids {
    const absentManagers = database.sql
      .selectFrom((eb) => eb.selectFrom("employees").select("manager_id").distinct().as("named"))
      .leftJoin("employees", "employees.id", "named.manager_id")
      .select("named.manager_id")
      .where((eb) => eb.or([eb("employees.id", "is", null), hasLeft, isJoining]));
    const waiting = database.sql
      .selectFrom("leave_requests")
      .select("employee_id")
      .where("leave_requests.status", "=", "pending")
      .where("start_date", "<=", latest);
    const changing = database.sql
      .selectFrom("leave_requests")
      .select("employee_id")
      .where("change_status", "=", "pending");
    // Each part uses an index.
    const colleagues = colleaguesOf(id);
    return reportsOf(id)
      .unionAll(colleagues.where("manager_id", "is", null))
      .unionAll(colleagues.where("manager_id", "in", absentManagers))
      .unionAll(colleagues.whereRef("manager_id", "=", "id"))
      .unionAll(colleagues.where("id", "in", waiting).where(hasLeft))
      .unionAll(colleagues.where("id", "in", changing).where(hasLeft));
  }

  return { hasLeft, reportsOf, ofHrAgent };
}
