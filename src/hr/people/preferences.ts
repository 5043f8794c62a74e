import type { Database } from "../../db/database.js";

export type Preferences = ReturnType<typeof preferenceStore>;

export function preferenceStore(database: Database) {
  return {
    /** Values by name, in the order of the names. */
    async of(employeeId: string) {
      const rows = await database.sql
        .selectFrom("preferences")
        .select(["name", "value"])
        .where("employee_id", "=", employeeId)
        .orderBy("name")
        .execute();
      return new Map(rows.map(({ name, value }) => [name, value]));
    },
    /** Keeps other writers from this person's preferences until the current write ends. */
    hold: (employeeId: string) => database.lock(`preferences:${employeeId}`),
    async set(employeeId: string, name: string, value: string) {
      await database.sql
        .insertInto("preferences")
        .values({ employee_id: employeeId, name, value })
        .onConflict((conflict) => conflict.columns(["employee_id", "name"]).doUpdateSet({ value }))
        .execute();
    },
    async forget(employeeId: string, names: readonly string[]) {
      await database.sql
        .deleteFrom("preferences")
        .where("employee_id", "=", employeeId)
        .where("name", "in", names)
        .execute();
    },
  };
}
