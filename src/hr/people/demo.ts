import type { Tables } from "../../db/tables.js";
import type { Rows } from "../capability.js";

type Row = Tables["employees"];

const PUNE = { country: "IN", time_zone: "Asia/Kolkata", calendar: "Pune" };
const LONDON = { country: "GB", time_zone: "Europe/London", calendar: "London" };
const NEW_YORK = { country: "US", time_zone: "America/New_York", calendar: "New York" };

function person(id: string, name: string, place: typeof PUNE, fields: Partial<Row>): Row {
  return {
    id,
    name,
    email: `${name.split(" ")[0]?.toLowerCase()}@example.com`,
    manager_id: "E1001",
    role: "employee",
    work_week: "Mon-Fri",
    status: "active",
    hire_date: null,
    leaving_date: null,
    job_title: null,
    department: "Product",
    ...place,
    ...fields,
  };
}

/** Sample data: nobody here exists. */
export const DEMO_PEOPLE: readonly Row[] = [
  person("E1042", "Priya Nair", PUNE, { job_title: "Product Designer", hire_date: "2022-06-13" }),
  person("E1043", "Arjun Mehta", PUNE, { job_title: "Software Engineer", hire_date: "2023-02-06" }),
  person("E1001", "Kavita Iyer", PUNE, {
    job_title: "Head of Product",
    hire_date: "2019-04-01",
    manager_id: null,
  }),
  person("E2001", "Oliver Hart", LONDON, { job_title: "Product Manager", hire_date: "2021-09-20" }),
  person("E3001", "Maya Brooks", NEW_YORK, { job_title: "Data Analyst", hire_date: "2024-01-08" }),
  person("E9001", "Helen Adeyemi", LONDON, {
    job_title: "HR Partner",
    department: "People",
    role: "hr",
    hire_date: "2020-03-02",
  }),
  person("E9002", "Daniel Cho", NEW_YORK, {
    job_title: "Head of Employee Relations",
    department: "People",
    role: "hr",
    hire_date: "2018-11-05",
  }),
];

const FIRST_YEAR = 2026;

/** From the demo's first year, or from `earliest` if that is before it. */
export function demoYears(earliest: number, last: number): number[] {
  const first = Math.min(FIRST_YEAR, earliest);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

export function rows(): Rows {
  return { employees: DEMO_PEOPLE };
}
