import type { Tables } from "../../db/tables.js";
import { nameKey } from "../people/employee.js";
import type { Unit } from "./request.js";

const BALANCES: Record<string, [Unit, Record<string, number>]> = {
  E1042: ["days", { "Earned Leave": 12, "Casual Leave": 4, "Sick Leave": 7 }],
  E1043: ["days", { "Earned Leave": 15, "Casual Leave": 5.5, "Sick Leave": 8 }],
  E1001: ["days", { "Earned Leave": 18, "Casual Leave": 6, "Sick Leave": 8 }],
  E2001: ["days", { "Annual Leave": 21 }],
  E3001: ["hours", { PTO: 96, "Sick Leave": 40 }],
  E9001: ["days", { "Annual Leave": 25 }],
  E9002: ["hours", { PTO: 112, "Sick Leave": 56 }],
};

export function demoBalances(year: number): Tables["balances"][] {
  return Object.entries(BALANCES).flatMap(([id, [unit, amounts]]) =>
    Object.entries(amounts).map(([type, amount]) => ({
      employee_id: id,
      leave_type_key: nameKey(type),
      leave_type: type,
      year,
      thousandths: amount * 1000,
      unit,
    })),
  );
}
