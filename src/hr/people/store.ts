import { type Clock, dateIn } from "../../common/dates.js";
import { type Database, readSetting, writeSetting } from "../../db/database.js";
import { prepared } from "../../db/prepared.js";
import type { Tables } from "../../db/tables.js";
import { type Employee, type People, standingOn } from "./employee.js";

export function toEmployee(row: Tables["employees"], now: Date): Employee {
  const stored = {
    id: row.id,
    name: row.name,
    email: row.email,
    managerId: row.manager_id,
    role: row.role,
    country: row.country,
    timeZone: row.time_zone,
    calendar: row.calendar,
    workWeek: row.work_week,
    hireDate: row.hire_date,
    leavingDate: row.leaving_date,
    status: row.status,
    jobTitle: row.job_title,
    department: row.department,
  };
  return { ...stored, status: standingOn(dateIn(row.time_zone, now), stored) };
}

export function peopleStore(database: Database, clock: Clock): People {
  function by(column: "id" | "email" | "manager_id"): (value: string) => Promise<Employee[]> {
    const select = prepared(({ sql }, { value }: { value: string }) =>
      sql.selectFrom("employees").selectAll().where(column, "=", value).orderBy("id"),
    );
    return async (value) =>
      (await select(database, { value })).rows.map((row) => toEmployee(row, clock()));
  }
  const [withId, withEmail, withManager] = [by("id"), by("email"), by("manager_id")];
  return {
    byId: async (id) => (await withId(id))[0],
    byEmail: (email) => withEmail(email.trim().toLowerCase()),
    reportsOf: async (managerId) =>
      (await withManager(managerId)).filter((report) => report.status === "active"),
  };
}

export async function hasEmployees({ sql }: Database): Promise<boolean> {
  return (await sql.selectFrom("employees").select("id").limit(1).executeTakeFirst()) !== undefined;
}

/** Whether a lower-case word is an employee's id or first name. */
export async function isSomeonesName({ sql }: Database, word: string): Promise<boolean> {
  const found = await sql
    .selectFrom("employees")
    .select("id")
    .where(({ or, eb, fn }) =>
      or([eb(fn("lower", ["id"]), "=", word), eb(fn("lower", ["name"]), "like", `${word} %`)]),
    )
    .limit(1)
    .executeTakeFirst();
  return found !== undefined;
}

/** Each holiday calendar that someone follows, once for each country that they are in. */
export function calendarsInUse({
  sql,
}: Database): Promise<{ calendar: string; country: string | null }[]> {
  return sql
    .selectFrom("employees")
    .select(["calendar", "country"])
    .where("calendar", "is not", null)
    .$narrowType<{ calendar: string }>()
    .distinct()
    .execute();
}

const selectPreferences = prepared(({ sql }, { id }: { id: string }) =>
  sql
    .selectFrom("preferences")
    .select(["name", "value"])
    .where("employee_id", "=", id)
    .orderBy("name"),
);

/** Values by name, in the order of the names. */
export async function preferencesOf(database: Database, id: string): Promise<Map<string, string>> {
  const { rows } = await selectPreferences(database, { id });
  return new Map(rows.map(({ name, value }) => [name, value]));
}

export async function savePreference({ sql }: Database, row: Tables["preferences"]): Promise<void> {
  await sql
    .insertInto("preferences")
    .values(row)
    .onConflict((on) => on.columns(["employee_id", "name"]).doUpdateSet({ value: row.value }))
    .execute();
}

export async function dropPreferences(
  { sql }: Database,
  id: string,
  names: string[],
): Promise<void> {
  await sql
    .deleteFrom("preferences")
    .where("employee_id", "=", id)
    .where("name", "in", names)
    .execute();
}

/** What a person was called before an import changed it. Other people's chats still hold it. */
export interface FormerName {
  name: string;
  email: string | null;
}

const settingFor = (id: string): string => `former-names:${id}`;

export async function formerNamesOf(database: Database, id: string): Promise<FormerName[]> {
  return JSON.parse((await readSetting(database, settingFor(id))) ?? "[]") as FormerName[];
}

/** Call it before `records` replace the stored employees. */
export async function keepFormerNames(
  database: Database,
  records: readonly (FormerName & { id: string })[],
): Promise<void> {
  const next = new Map(records.map((record) => [record.id, record]));
  const stored = await database.sql
    .selectFrom("employees")
    .select(["id", "name", "email"])
    .execute();
  for (const { id, ...former } of stored) {
    const { name, email } = next.get(id) ?? former;
    if (name === former.name && (email === former.email || former.email === null)) continue;
    const all = [...(await formerNamesOf(database, id)), former];
    await writeSetting(database, settingFor(id), JSON.stringify(all));
  }
}

export async function forgetFormerNames({ sql }: Database, id: string): Promise<void> {
  await sql.deleteFrom("settings").where("name", "=", settingFor(id)).execute();
}
