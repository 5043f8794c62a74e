import { sql } from "kysely";
import type { Database } from "../../../db/database.js";
import { nameKey } from "../../people/employee.js";
import type { Balances } from "../ports.js";

export function balanceStore(database: Database): Balances {
  return {
    of: (employeeId) =>
      database.sql
        .selectFrom("balances")
        .select(["leave_type as leaveType", "year", "thousandths", "unit"])
        .where("employee_id", "=", employeeId)
        .orderBy("year")
        .orderBy("leave_type_key")
        .execute(),
    async adjust(employeeId, leaveType, year, change) {
      await database.sql
        .updateTable("balances")
        .set({
          thousandths: sql`case unit when 'days' then thousandths + ${change.days} else thousandths + ${change.hours} end`,
        })
        .where((eb) =>
          eb.and({ employee_id: employeeId, leave_type_key: nameKey(leaveType), year }),
        )
        .execute();
    },
  };
}
