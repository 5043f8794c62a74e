import type { DateRange } from "../calendar/dates.js";
import type { CalendarParts } from "../calendar/schedule.js";
import type { Claim, LeaveRequest, Status, Unit } from "./request.js";
import type { LeaveRules } from "./rules.js";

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

export interface LeaveRequests {
  /** Runs `work` as one transaction, while nobody else changes any leave. */
  exclusively<T>(work: () => Promise<T>): Promise<T>;
  add(request: Omit<LeaveRequest, "id">, claim: Claim): Promise<LeaveRequest>;
  /** Saves its status and its decision. */
  update(request: LeaveRequest): Promise<void>;
  /** Saves whether it is recorded, and fixes its days as those that the HR system was sent. */
  record(request: LeaveRequest): Promise<void>;
  byId(id: string): Promise<NamedRequest | undefined>;
  /** Latest dates first. */
  of(employeeId: string): Promise<LeaveRequest[]>;
  /** Those of the people whose leave `approver` decides: pending ones soonest first, otherwise latest first. */
  decidedBy(approver: Approver, status: Status, limit: number): Promise<NamedRequest[]>;
  /** Approved leave that touches `range`: of a manager's reports, and after those, for HR, of everyone. */
  approvedWithin(approver: Approver, range: DateRange, limit: number): Promise<NamedRequest[]>;
  /** Approved and not recorded, or recorded and no longer approved. */
  unrecorded(): Promise<NamedRequest[]>;
  recorded(): Promise<NamedRequest[]>;
}

export interface LeaveParts extends CalendarParts {
  balances: Balances;
  requests: LeaveRequests;
  rules: LeaveRules;
}
