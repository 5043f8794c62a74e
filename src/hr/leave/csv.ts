import { stringify } from "csv-stringify/sync";
import {
  costOf,
  countDays,
  daysInYear,
  fromThousandths,
  type LeaveRequest,
  yearsOf,
} from "./request.js";

const COLUMNS = [
  "Request ID",
  "Status",
  "Employee ID",
  "Name",
  "Leave Type",
  "Year",
  "Start",
  "End",
  "Half Days",
  "Days",
  "Amount",
  "Unit",
  "Decided By",
];

/** One row for each year that a request is charged to. Notes are left out. */
export function leaveCsv(requests: readonly LeaveRequest[]): string {
  const rows = requests.flatMap((request) =>
    yearsOf(request.days).map((year) => rowOf(request, year)),
  );
  return stringify([COLUMNS, ...rows], { escape_formulas: true, quoted_match: /[;\t]/ });
}

function rowOf(request: LeaveRequest, year: number): (string | number | null)[] {
  const days = daysInYear(request.days, year);
  const [first, last] = [`${year}-01-01`, `${year}-12-31`];
  return [
    request.id,
    request.status,
    request.employeeId,
    request.employeeName,
    request.leaveType,
    year,
    request.start < first ? first : request.start,
    request.end > last ? last : request.end,
    days.flatMap(({ date, part }) => (part ? `${date} ${part}` : [])).join(", "),
    countDays(days),
    fromThousandths(costOf(request, request.unit, year)),
    request.unit,
    request.decidedBy,
  ];
}
