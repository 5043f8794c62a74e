import type { SelectQueryBuilder } from "kysely";
import type { LeaveRequests, NamedRequest } from "../hr/leave/ports.js";
import { nameKey } from "../hr/people/employee.js";
import { nextId } from "./counters.js";
import type { Database } from "./database.js";
import { holidaysDuring, toRequest, toRow } from "./leave-rows.js";
import { reportsAndUnmanaged, reportsOf } from "./leave-teams.js";
import type { Tables } from "./schema/index.js";

type Query = SelectQueryBuilder<
  Tables,
  "leave_requests" | "employees",
  Tables["leave_requests"] & { name: string }
>;

export function leaveStore(database: Database): LeaveRequests {
  const requests = (): Query =>
    database.sql
      .selectFrom("leave_requests")
      .innerJoin("employees", "employees.id", "employee_id")
      .selectAll("leave_requests")
      .select("name");
  async function read(query: Query): Promise<NamedRequest[]> {
    const rows = await query.execute();
    const holidays = await holidaysDuring(database, rows);
    return rows.map((row) => toRequest(row, holidays.get(row.calendar_key)));
  }
  const byDate = (query: Query, direction: "asc" | "desc" = "asc"): Query =>
    query.orderBy("start_date", direction).orderBy("leave_requests.id", direction);

  return {
    exclusively: (work) =>
      database.transaction(async () => {
        // One lock for all: a write takes milliseconds, and an export marks thousands of people.
        await database.lock("leave");
        return work();
      }),
    async add(fields, { days, calendar }) {
      const request = { ...fields, id: await nextId(database, "LR") };
      await database.sql
        .insertInto("leave_requests")
        .values({ ...toRow({ ...request, days }), calendar_key: calendar && nameKey(calendar) })
        .execute();
      return request;
    },
    async update(request) {
      const { id, status, decided_by, decision_note } = toRow(request);
      await database.sql
        .updateTable("leave_requests")
        .set({ status, decided_by, decision_note })
        .where("id", "=", id)
        .execute();
    },
    async record(request) {
      const { id, recorded, days, calendar_key } = toRow(request);
      await database.sql
        .updateTable("leave_requests")
        .set({ recorded, days, calendar_key })
        .where("id", "=", id)
        .execute();
    },
    byId: async (id) => (await read(requests().where("leave_requests.id", "=", id)))[0],
    of: (employeeId) => read(byDate(requests().where("employee_id", "=", employeeId), "desc")),
    decidedBy({ id, hr }, status, limit) {
      const team = requests().where(
        "employee_id",
        "in",
        (hr ? reportsAndUnmanaged : reportsOf)(database, id),
      );
      const chosen = team.where("leave_requests.status", "=", status);
      return read(byDate(chosen, status === "pending" ? "asc" : "desc").limit(limit));
    },
    async approvedWithin({ id, hr }, { start, end }, limit) {
      const approved = requests()
        .where("leave_requests.status", "=", "approved")
        .where("end_date", ">=", start)
        .where("start_date", "<=", end);
      const reports = reportsOf(database, id);
      const own = await read(byDate(approved.where("employee_id", "in", reports)).limit(limit));
      if (!hr) return own;
      const others = approved
        .where("employees.status", "=", "active")
        .where("employee_id", "not in", reports);
      // In the order of the index, so that a large company's leave is never sorted.
      return [...own, ...(await read(others.orderBy("end_date").limit(limit - own.length)))];
    },
    unrecorded: () =>
      read(
        byDate(requests()).where(({ eb, or }) =>
          or([
            eb("leave_requests.status", "=", "approved").and("recorded", "=", 0),
            eb("leave_requests.status", "!=", "approved").and("recorded", "=", 1),
          ]),
        ),
      ),
    recorded: () => read(byDate(requests()).where("recorded", "=", 1)),
  };
}
