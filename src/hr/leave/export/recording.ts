import { stringify } from "csv-stringify/sync";
import { addDays } from "../../../common/dates.js";
import type { Deps } from "../../capability.js";
import {
  approvedTo,
  costOf,
  countDays,
  daysInYear,
  daysTo,
  fromThousandths,
  type LeaveRequest,
  yearsOf,
} from "../request.js";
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
  const changes = (await recordedRequests(database)).flatMap(
    (request) => partBetween(request, null, request.recordedTo) ?? [],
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
    (request) => approvedTo(request) !== request.recordedTo || isCutUnsent(request),
  );
  await finishRun(database, run, unmarked);
}

function exportOf(requests: readonly SentRequest[]): LeaveExport {
  const changed = requests.flatMap((request) => {
    const { sentTo } = request;
    const due = approvedTo(request);
    const added = partBetween(request, sentTo, due);
    const lastBooked = request.booked.days.at(-1)?.date ?? null;
    const removed = partBetween(request, due, isCutUnsent(request) ? lastBooked : sentTo);
    const status = request.status === "rejected" ? request.status : ("cancelled" as const);
    return [added ?? [], removed ? { ...removed, status } : []].flat();
  });
  const repeats = changed.some(({ sentTo, recordedTo }) => sentTo !== recordedTo);
  return { changes: changed.sort(byStart), repeats };
}

/** Approved leave that a leaving date cancels may be in the HR system from an export that marked nothing. */
const isCutUnsent = ({ cutAfter, decidedBy, wasSent }: SentRequest): boolean =>
  cutAfter !== null && decidedBy !== null && !wasSent;

/** The part of a request that comes after one date and ends on another, if it charges any day. */
function partBetween(
  request: SentRequest,
  after: string | null,
  end: string | null,
): SentRequest | undefined {
  const start = after === null ? request.start : addDays(after, 1);
  const days = daysTo(request, end).filter(({ date }) => date >= start);
  return end !== null && days.length > 0 ? { ...request, start, end, days } : undefined;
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
