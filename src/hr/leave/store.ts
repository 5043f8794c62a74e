import { type Expression, sql, type SqlBool } from "kysely";
import type { Clock, DateRange } from "../../common/dates.js";
import { nextId } from "../../db/counters.js";
import type { Database } from "../../db/database.js";
import { prepared } from "../../db/prepared.js";
import type { Tables } from "../../db/tables.js";
import type { Caller } from "../../pipeline/tool.js";
import { type CalendarDeps, calendarDeps } from "../calendar/schedule.js";
import type { Deps } from "../capability.js";
import {
  changeColumns,
  dateColumns,
  EMPLOYED_TO,
  type NewRequest,
  readerOf,
  type RequestQuery,
  selectRequests,
  toRow,
} from "./queries.js";
import {
  type ClaimedDates,
  type LeaveRequest,
  type Status,
  type Unit,
  waitingChange,
} from "./request.js";
import type { LeaveSettings } from "./settings.js";
import { teamsAt } from "./teams.js";

export interface LeaveDeps extends CalendarDeps {
  database: Database;
  settings: LeaveSettings;
  requests: LeaveRequests;
}

export function leaveDeps(deps: Deps<{ leave: LeaveSettings }>): LeaveDeps {
  const { config, database } = deps;
  return {
    ...calendarDeps(deps),
    database,
    settings: config.settings.leave,
    requests: new LeaveRequests(database, config.clock),
  };
}

/** What the HR system last said, before the leave booked here is taken off. */
export interface ImportedBalance {
  leaveType: string;
  year: number;
  thousandths: number;
  unit: Unit;
}

const selectBalances = prepared(({ sql }, { id }: { id: string }) =>
  sql
    .selectFrom("balances")
    .select(["leave_type as leaveType", "year", "thousandths", "unit"])
    .where("employee_id", "=", id)
    .orderBy("year")
    .orderBy("leave_type_key"),
);

export async function importedBalances(database: Database, id: string): Promise<ImportedBalance[]> {
  return (await selectBalances(database, { id })).rows;
}

const selectOwn = prepared((database, { id }: { id: string }) =>
  byDate(selectRequests(database).where("employee_id", "=", id), "desc"),
);

class LeaveRequests {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** Runs `work` as one transaction, while nobody else books, changes, cancels or decides this person's leave. */
  exclusively<T>(employeeId: string, work: () => Promise<T>): Promise<T> {
    return this.database.transaction(async () => {
      await this.database.lock(`leave:${employeeId}`);
      return work();
    });
  }

  /** Stores it, and returns its id. */
  async add(request: NewRequest): Promise<string> {
    const id = await nextId(this.database, "LR");
    await this.database.sql.insertInto("leave_requests").values(toRow(id, request)).execute();
    return id;
  }

  /** Saves its status and its decision, which ends any change, and gives it back. */
  async update(request: LeaveRequest): Promise<LeaveRequest> {
    const { status, decidedBy, decisionNote } = request;
    const decision = { status, decided_by: decidedBy, decision_note: decisionNote };
    await this.#set(request, { ...decision, ...changeColumns(null) });
    return { ...request, change: null };
  }

  /** Saves its change and its decision as a new revision, with `dates` in place of its own if given. */
  async revise(request: LeaveRequest, dates?: ClaimedDates): Promise<LeaveRequest> {
    await this.#set(request, {
      ...(dates && dateColumns(dates)),
      ...changeColumns(request.change),
      decided_by: request.decidedBy,
      decision_note: request.decisionNote,
      revision: request.revision + 1,
    });
    return (await this.byId(request.id))!;
  }

  async #set({ id }: LeaveRequest, columns: Partial<Tables["leave_requests"]>): Promise<void> {
    await this.database.sql
      .updateTable("leave_requests")
      .set(columns)
      .where("id", "=", id)
      .execute();
  }

  async byId(id: string): Promise<LeaveRequest | undefined> {
    return (await this.#read(selectRequests(this.database).where("leave_requests.id", "=", id)))[0];
  }

  /** Latest dates first. */
  async of(employeeId: string): Promise<LeaveRequest[]> {
    const { rows } = await selectOwn(this.database, { id: employeeId });
    return rows.map(await readerOf(this.database, rows));
  }

  /**
   * Those of the people whose leave the caller decides: pending ones soonest first, otherwise latest
   * first. An approved request with a change that waits is among the pending ones too.
   */
  async decidedBy({ id, roles }: Caller, status: Status, limit: number): Promise<LeaveRequest[]> {
    const hr = roles.includes("hr");
    const teams = await teamsAt(this.database, this.clock());
    const theirs = selectRequests(this.database)
      .where("employee_id", "in", hr ? teams.ofHrAgent(id) : teams.reportsOf(id))
      .$if(status === "pending" && !hr, (query) => query.where((eb) => eb.not(teams.hasLeft)));
    const chosen = theirs.where(standsAs(status));
    if (status !== "pending") return this.#read(byDate(chosen, "desc").limit(limit));
    const changing = theirs
      .where("change_status", "=", "pending")
      .where(isEmployedOn(sql.ref("start_date")))
      .where(isEmployedOn(sql.ref("change_end_date")));
    const waiting = [
      ...(await this.#read(byDate(chosen).limit(limit))),
      ...(await this.#read(byDate(changing.orderBy("change_start_date")).limit(limit))),
    ];
    const startOf = (request: LeaveRequest): string => (waitingChange(request) ?? request).start;
    return waiting.sort((a, b) => startOf(a).localeCompare(startOf(b))).slice(0, limit);
  }

  /** Approved leave that touches `range`: of a manager's reports, and after those, for HR, of everyone. */
  async approvedWithin(user: Caller, range: DateRange, limit: number): Promise<LeaveRequest[]> {
    const teams = await teamsAt(this.database, this.clock());
    const approved = selectRequests(this.database)
      .where(standsAs("approved"))
      .where("end_date", ">=", range.start)
      .where("start_date", "<=", range.end)
      .where(isEmployedOn(range.start))
      .where((eb) => eb.not(teams.hasLeft));
    const reports = teams.reportsOf(user.id);
    const own = await this.#read(byDate(approved.where("employee_id", "in", reports)).limit(limit));
    if (!user.roles.includes("hr")) return own;
    const others = approved.where("employee_id", "not in", reports);
    // In the order of the index, so that a large company's leave is never sorted.
    return [...own, ...(await this.#read(others.orderBy("end_date").limit(limit - own.length)))];
  }

  async #read(query: RequestQuery): Promise<LeaveRequest[]> {
    const rows = await query.execute();
    return rows.map(await readerOf(this.database, rows));
  }
}

function byDate(query: RequestQuery, direction: "asc" | "desc" = "asc"): RequestQuery {
  return query.orderBy("start_date", direction).orderBy("leave_requests.id", direction);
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
