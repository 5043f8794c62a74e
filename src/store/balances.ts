import type { Balances } from "../hr/leave/ports.js";
import { UNITS } from "../hr/leave/request.js";
import { nameKey } from "../hr/people/employee.js";
import type { Database } from "./database.js";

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
      for (const unit of UNITS) {
        await database.sql
          .updateTable("balances")
          .set((eb) => ({ thousandths: eb("thousandths", "+", change[unit]) }))
          .where((eb) =>
            eb.and({ employee_id: employeeId, leave_type_key: nameKey(leaveType), year, unit }),
          )
          .execute();
      }
    },
  };
}
