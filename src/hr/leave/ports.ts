import type { DateRange } from "../../common/dates.js";
import type { CalendarDeps } from "../calendar/schedule.js";
import type { Claim, LeaveRequest, Status, Unit } from "./request.js";
import type { LeaveSettings } from "./settings.js";

/** All that the rules of leave know of the records. */
export interface LeaveDeps extends CalendarDeps {
  settings: LeaveSettings;
  /** By year, then by type. */
  balancesOf(employeeId: string): Promise<ImportedBalance[]>;
  requests: LeaveRequests;
  exports: LeaveExports;
}

/** What the HR system last said, before the leave booked here is taken off. */
export interface ImportedBalance {
  leaveType: string;
  year: number;
  thousandths: number;
  unit: Unit;
}

export interface LeaveRequests {
  /** Runs `work` as one transaction, while nobody else books, cancels or decides this person's leave. */
  exclusively<T>(employeeId: string, work: () => Promise<T>): Promise<T>;
  /** Stores it as pending, and returns its id. */
  add(request: NewRequest): Promise<string>;
  /** Saves its status and its decision. */
  update(request: LeaveRequest): Promise<void>;
  byId(id: string): Promise<LeaveRequest | undefined>;
  /** Latest dates first. */
  of(employeeId: string): Promise<LeaveRequest[]>;
  /** Those of the people whose leave `approver` decides: pending ones soonest first, otherwise latest first. */
  decidedBy(approver: Approver, status: Status, limit: number): Promise<LeaveRequest[]>;
  /** Approved leave that touches `range`: of a manager's reports, and after those, for HR, of everyone. */
  approvedWithin(approver: Approver, range: DateRange, limit: number): Promise<LeaveRequest[]>;
}

export interface NewRequest extends Pick<
  LeaveRequest,
  "employeeId" | "leaveType" | "start" | "end" | "hoursPerDay" | "unit" | "note" | "requestedOn"
> {
  claim: Claim;
}

/** A manager or an HR agent. */
export interface Approver {
  id: string;
  hr: boolean;
}

export interface LeaveExports {
  /** Every request that may differ from what is recorded or was sent. */
  unsettled(): Promise<SentRequest[]>;
  recorded(): Promise<SentRequest[]>;
  /** Ends any run that is under way: its next step throws. */
  begin(): Promise<ExportRun>;
}

export interface SentRequest extends LeaveRequest {
  /** `recordedTo`, as the last export that finished left it. */
  sentTo: string | null;
  /** Whether any export that finished has told of it. */
  wasSent: boolean;
}

export interface ExportRun {
  /** Runs `work` as one transaction. */
  step(work: () => Promise<void>): Promise<void>;
  /** Marks it as recorded, fixes its days as those that were sent, and moves its cost into the balance. */
  record(request: SentRequest): Promise<void>;
  finish(): Promise<void>;
}
