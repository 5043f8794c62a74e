import type { SelectQueryBuilder } from "kysely";
import type { Database } from "./database.js";
import type { Tables } from "./schema/index.js";

type Ids = SelectQueryBuilder<Tables, "employees", { id: string }>;

function colleaguesOf({ sql }: Database, id: string): Ids {
  return sql
    .selectFrom("employees")
    .select("id")
    .where("status", "=", "active")
    .where("id", "!=", id);
}

export function reportsOf(database: Database, id: string): Ids {
  return colleaguesOf(database, id).where("manager_id", "=", id);
}

/** Reports, and everyone else whom `activeManagerOf` gives no manager. Each part uses an index. */
export function reportsAndUnmanaged(database: Database, id: string): Ids {
  const colleagues = colleaguesOf(database, id);
  const goneManagers = database.sql
    .selectFrom((eb) => eb.selectFrom("employees").select("manager_id").distinct().as("named"))
    .leftJoin("employees as manager", "manager.id", "named.manager_id")
    .select("named.manager_id")
    .where((eb) => eb("manager.id", "is", null).or("manager.status", "=", "left"));
  return reportsOf(database, id)
    .unionAll(colleagues.where("manager_id", "is", null))
    .unionAll(colleagues.where("manager_id", "in", goneManagers))
    .unionAll(colleagues.whereRef("manager_id", "=", "id"));
}
