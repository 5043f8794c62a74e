import type { HolidayRow } from "./calendars.js";

/** What HR imports. Dates are YYYY-MM-DD text, and `_key` columns hold `nameKey()` of a name. */
export interface RecordTables {
  employees: {
    id: string;
    name: string;
    /** Lower case. */
    email: string | null;
    manager_id: string | null;
    role: "employee" | "hr";
    country: string | null;
    time_zone: string;
    calendar: string | null;
    work_week: string;
    hire_date: string | null;
    /** The last day employed. */
    leaving_date: string | null;
    /** `left` holds whatever the dates say. For anyone else the dates decide: see `standingOn`. */
    status: "active" | "left";
    job_title: string | null;
    department: string | null;
  };
  holidays: HolidayRow;
  balances: {
    employee_id: string;
    leave_type_key: string;
    leave_type: string;
    year: number;
    /** Thousandths of the unit, before the leave booked here is taken off. */
    thousandths: number;
    unit: "days" | "hours";
  };
  payslips: {
    employee_id: string;
    period_start: string;
    period_end: string;
    /** Empty when unknown, because it is part of the key. */
    pay_date: string;
    currency: string;
    gross: number;
    deductions: number;
    net: number;
    /** JSON of `PayComponent[]`. */
    components: string;
  };
}
