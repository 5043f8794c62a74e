import type { Preferences } from "../hr/people/preferences.js";
import type { Database } from "./database.js";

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
