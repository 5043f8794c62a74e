import type { DateRange } from "../calendar/dates.js";
import type { CalendarDeps } from "../calendar/schedule.js";
import type { Claim, LeaveRequest, Status, Unit } from "./request.js";
import type { LeaveSettings } from "./settings.js";

/** What the HR system last said, before the leave booked here is taken off. */
export interface ImportedBalance {
  leaveType: string;
  year: number;
  thousandths: number;
  unit: Unit;
}

export interface Balances {
  /** By year, then by type. */
  of(employeeId: string): Promise<ImportedBalance[]>;
  /** Adds to a balance, if there is one, the change given for its unit. */
  adjust(
    employeeId: string,
    leaveType: string,
    year: number,
    change: Record<Unit, number>,
  ): Promise<void>;
}

export interface NamedRequest extends LeaveRequest {
  employeeName: string;
}

/** A manager or an HR agent. */
export interface Approver {
  id: string;
  hr: boolean;
}

export interface NewRequest extends Pick<
  LeaveRequest,
  "employeeId" | "leaveType" | "start" | "end" | "hoursPerDay" | "unit" | "note" | "requestedOn"
> {
  claim: Claim;
}

export interface LeaveRequests {
  /** Runs `work` as one transaction, while nobody else books, cancels or decides this person's leave. */
  exclusively<T>(employeeId: string, work: () => Promise<T>): Promise<T>;
  /** Stores it as pending, and returns its id. */
  add(request: NewRequest): Promise<string>;
  /** Saves its status and its decision. */
  update(request: LeaveRequest): Promise<void>;
  byId(id: string): Promise<NamedRequest | undefined>;
  /** Latest dates first. */
  of(employeeId: string): Promise<LeaveRequest[]>;
  /** Those of the people whose leave `approver` decides: pending ones soonest first, otherwise latest first. */
  decidedBy(approver: Approver, status: Status, limit: number): Promise<NamedRequest[]>;
  /** Approved leave that touches `range`: of a manager's reports, and after those, for HR, of everyone. */
  approvedWithin(approver: Approver, range: DateRange, limit: number): Promise<NamedRequest[]>;
}

export interface SentRequest extends NamedRequest {
  /** `recordedTo`, as the last export that finished left it. */
  sentTo: string | null;
  /** Whether any export that finished has told of it. */
  wasSent: boolean;
}

export interface LeaveExports {
  /** Every request that may differ from what is recorded or was sent. */
  unsettled(): Promise<SentRequest[]>;
  recorded(): Promise<SentRequest[]>;
  /** Ends any run that is under way: its next step throws. */
  begin(): Promise<ExportRun>;
}

export interface ExportRun {
  /** Runs `work` as one transaction. */
  step(work: () => Promise<void>): Promise<void>;
  /** Saves up to which date it is recorded, and fixes its days as those that were sent. */
  record(request: SentRequest, to: string | null): Promise<void>;
  finish(): Promise<void>;
}

export interface LeaveDeps extends CalendarDeps {
  balances: Balances;
  requests: LeaveRequests;
  exports: LeaveExports;
  rules: LeaveSettings;
}
