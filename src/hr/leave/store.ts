import { type Expression, sql, type SqlBool } from "kysely";
import type { Clock } from "../../common/clock.js";
import type { DateRange } from "../../common/dates.js";
import { nextId } from "../../db/counters.js";
import type { Database } from "../../db/database.js";
import type { Tables } from "../../db/tables.js";
import { calendarDeps } from "../calendar/store.js";
import type { Deps } from "../capability.js";
import { leaveExportStore } from "./export/store.js";
import type { ImportedBalance, LeaveDeps, LeaveRequests } from "./ports.js";
import {
  EMPLOYED_TO,
  readerOf,
  type RequestQuery,
  selectRequests,
  teamsAt,
  toRow,
} from "./queries.js";
import type { LeaveRequest, Status } from "./request.js";
import type { LeaveSettings } from "./settings.js";

export function leaveDeps(deps: Deps<{ leave: LeaveSettings }>): LeaveDeps {
  const { config, database } = deps;
  return {
    ...calendarDeps(deps),
    balancesOf: (employeeId) => importedBalances(database, employeeId),
    requests: leaveStore(database, config.clock),
    exports: leaveExportStore(database),
    settings: config.settings.leave,
  };
}

export function importedBalances(
  database: Database,
  employeeId: string,
): Promise<ImportedBalance[]> {
  return database.sql
    .selectFrom("balances")
    .select(["leave_type as leaveType", "year", "thousandths", "unit"])
    .where("employee_id", "=", employeeId)
    .orderBy("year")
    .orderBy("leave_type_key")
    .execute();
}

export function leaveStore(database: Database, clock: Clock): LeaveRequests {
  const requests = (): RequestQuery => selectRequests(database);
  async function read(query: RequestQuery): Promise<LeaveRequest[]> {
    const rows = await query.execute();
    return rows.map(await readerOf(database, rows));
  }
  const byDate = (query: RequestQuery, direction: "asc" | "desc" = "asc"): RequestQuery =>
    query.orderBy("start_date", direction).orderBy("leave_requests.id", direction);

  return {
    exclusively: (employeeId, work) =>
      database.transaction(async () => {
        await database.lock(`leave:${employeeId}`);
        return work();
      }),
    async add(request) {
      const id = await nextId(database, "LR");
      await database.sql.insertInto("leave_requests").values(toRow(id, request)).execute();
      return id;
    },
    async update({ id, status, decidedBy, decisionNote }) {
      await database.sql
        .updateTable("leave_requests")
        .set({ status, decided_by: decidedBy, decision_note: decisionNote })
        .where("id", "=", id)
        .execute();
    },
    byId: async (id) => (await read(requests().where("leave_requests.id", "=", id)))[0],
    of: (employeeId) => read(byDate(requests().where("employee_id", "=", employeeId), "desc")),
    async decidedBy({ id, hr }, status, limit) {
      const teams = await teamsAt(database, clock());
      const chosen = requests()
        .where("employee_id", "in", hr ? teams.ofHrAgent(id) : teams.reportsOf(id))
        .where(standsAs(status))
        .$if(status === "pending" && !hr, (query) => query.where((eb) => eb.not(teams.hasLeft)));
      return read(byDate(chosen, status === "pending" ? "asc" : "desc").limit(limit));
    },
    async approvedWithin({ id, hr }, { start, end }, limit) {
      const teams = await teamsAt(database, clock());
      const approved = requests()
        .where(standsAs("approved"))
        .where("end_date", ">=", start)
        .where("start_date", "<=", end)
        .where(isEmployedOn(start))
        .where((eb) => eb.not(teams.hasLeft));
      const reports = teams.reportsOf(id);
      const own = await read(byDate(approved.where("employee_id", "in", reports)).limit(limit));
      if (!hr) return own;
      const others = approved.where("employee_id", "not in", reports);
      // In the order of the index, so that a large company's leave is never sorted.
      return [...own, ...(await read(others.orderBy("end_date").limit(limit - own.length)))];
    },
  };
}

function isEmployedOn(date: string | Expression<string>): Expression<SqlBool> {
  return sql`(${EMPLOYED_TO} is null or ${EMPLOYED_TO} >= ${date})`;
}

/** The status that `endingOn` gives. */
function standsAs(status: Status): Expression<SqlBool> {
  const isStored = sql<SqlBool>`leave_requests.status = ${status}`;
  const startsInTime = isEmployedOn(sql.ref("start_date"));
  if (status === "rejected") return isStored;
  if (status !== "cancelled") return sql`${isStored} and ${startsInTime}`;
  return sql`(${isStored} or (leave_requests.status != 'rejected' and not ${startsInTime}))`;
}

/**
 * Call it before `employees` are written. A rehire loses their leaving date, which would bring back
 * the leave that it cancelled, so their requests keep the date.
 */
export async function closeLeaveOfRehires(
  database: Database,
  employees: readonly Pick<Tables["employees"], "id" | "hire_date">[],
): Promise<void> {
  const hired = new Map(employees.map(({ id, hire_date }) => [id, hire_date ?? ""]));
  const leavers = await database.sql
    .selectFrom("employees")
    .select(["id", "leaving_date"])
    .where("leaving_date", "is not", null)
    .$narrowType<{ leaving_date: string }>()
    .execute();
  for (const { id, leaving_date } of leavers) {
    if ((hired.get(id) ?? "") <= leaving_date) continue;
    await database.sql
      .updateTable("leave_requests")
      .set({ last_day: leaving_date })
      .where("employee_id", "=", id)
      .where("last_day", "is", null)
      .execute();
  }
}

/** The pending and approved requests, of anyone's present employment, that run past a day. */
export function leaveAfter(
  database: Database,
  day: string,
): Promise<(DateRange & { employee_id: string })[]> {
  return database.sql
    .selectFrom("leave_requests")
    .select(["employee_id", "start_date as start", "end_date as end"])
    .where("status", "in", ["pending", "approved"])
    .where("end_date", ">", day)
    .where("last_day", "is", null)
    .orderBy("start_date")
    .execute();
}
