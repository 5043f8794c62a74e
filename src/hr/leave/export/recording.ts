import { stringify } from "csv-stringify/sync";
import { addDays } from "../../../common/dates.js";
import type { Deps } from "../../capability.js";
import {
  countDays,
  daysInYear,
  isSameDays,
  type LeaveDates,
  lessDays,
  upTo,
  yearsOf,
} from "../days.js";
import { approvedDates, costOf, fromThousandths, type LeaveRequest } from "../request.js";
import {
  beginRun,
  finishRun,
  recordedRequests,
  type SentRequest,
  unsettledRequests,
} from "./store.js";

export interface LeaveExport {
  /** Each is the part of a request that the HR system must add or, if not approved, remove. */
  changes: LeaveRequest[];
  /** Some of them were in an export that never finished. */
  repeats: boolean;
}

export async function unrecordedLeave({ database }: Pick<Deps, "database">): Promise<LeaveExport> {
  return exportOf(await unsettledRequests(database));
}

/** What the HR system has been sent. */
export async function recordedLeave({ database }: Pick<Deps, "database">): Promise<LeaveExport> {
  const changes = (await recordedRequests(database)).flatMap((request) =>
    partsOf(request, request.recorded, null),
  );
  return { changes: changes.sort(byStart), repeats: false };
}

/**
 * Sends the changes, and then moves each cost into the imported balance as the HR system will.
 * What is available stays the same, both now and after the next import. It marks what it sent, so
 * leave that was cancelled meanwhile is in the next export. It marks in short steps, so that nobody
 * waits, but counts only once it has finished: until then the next export sends everything again.
 */
export async function recordLeave(
  { database }: Pick<Deps, "database">,
  send: (leave: LeaveExport) => Promise<void>,
): Promise<void> {
  const run = await beginRun(database);
  const requests = await unsettledRequests(database);
  await send(exportOf(requests));
  const unmarked = requests.filter(
    (request) => !isSame(approvedDates(request), request.recorded) || isCutUnsent(request),
  );
  await finishRun(database, run, unmarked);
}

function exportOf(requests: readonly SentRequest[]): LeaveExport {
  const changed = requests.flatMap((request) => {
    const { sent, booked } = request;
    const due = approvedDates(request);
    const all = upTo(booked.days.at(-1)?.date ?? booked.end, booked);
    const status = request.status === "rejected" ? request.status : "cancelled";
    const removed = partsOf({ ...request, status }, isCutUnsent(request) ? all : sent, due);
    return [...removed, ...partsOf(request, due, sent)];
  });
  const repeats = changed.some(({ sent, recorded }) => !isSame(sent, recorded));
  return { changes: changed.sort(byStart), repeats };
}

/** Approved leave that a leaving date cancels may be in the HR system from an export that marked nothing. */
const isCutUnsent = ({ cutAfter, decidedBy, wasSent }: SentRequest): boolean =>
  cutAfter !== null && decidedBy !== null && !wasSent;

function isSame(a: LeaveDates | null, b: LeaveDates | null): boolean {
  return a && b ? a.end === b.end && isSameDays(a.days, b.days) : a === b;
}

/** What `dates` charges and `other` does not. No part's range spans a day that is in both. */
function partsOf(
  request: SentRequest,
  dates: LeaveDates | null,
  other: LeaveDates | null,
): SentRequest[] {
  if (!dates) return [];
  const parts: SentRequest[] = [];
  let open: SentRequest | undefined;
  for (const [at, whole] of dates.days.entries()) {
    const [day] = lessDays([whole], other?.days ?? []);
    if (!day) {
      open = undefined;
      continue;
    }
    if (!open) {
      const afterOther = other && other.end < day.date ? addDays(other.end, 1) : day.date;
      open = { ...request, start: at === 0 ? dates.start : afterOther, days: [] };
      parts.push(open);
    }
    open.days.push(day);
    open.end = at === dates.days.length - 1 ? dates.end : day.date;
  }
  return parts;
}

const byStart = (a: LeaveRequest, b: LeaveRequest): number =>
  Number(a.start > b.start) - Number(a.start < b.start);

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
