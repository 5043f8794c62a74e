import type { Database } from "../../db/database.js";

export interface Preferences {
  /** Values by name, in the order of the names. */
  of(employeeId: string): Promise<Map<string, string>>;
  /** Keeps other writers from this person's preferences until the current write ends. */
  hold(employeeId: string): Promise<void>;
  set(employeeId: string, name: string, value: string): Promise<void>;
  forget(employeeId: string, names: readonly string[]): Promise<void>;
}

export function preferenceStore(database: Database): Preferences {
  return {
    async of(employeeId) {
      const rows = await database.sql
        .selectFrom("preferences")
        .select(["name", "value"])
        .where("employee_id", "=", employeeId)
        .orderBy("name")
        .execute();
      return new Map(rows.map(({ name, value }) => [name, value]));
    },
    hold: (employeeId) => database.lock(`preferences:${employeeId}`),
    async set(employeeId, name, value) {
      await database.sql
        .insertInto("preferences")
        .values({ employee_id: employeeId, name, value })
        .onConflict((conflict) => conflict.columns(["employee_id", "name"]).doUpdateSet({ value }))
        .execute();
    },
    async forget(employeeId, names) {
      await database.sql
        .deleteFrom("preferences")
        .where("employee_id", "=", employeeId)
        .where("name", "in", names)
        .execute();
    },
  };
}
