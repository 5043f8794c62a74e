import { isDeepStrictEqual } from "node:util";
import { ToolError } from "../../pipeline/result.js";
import { nameKey } from "../people/employee.js";
import { isAmong, isUnpaid } from "./leave-types.js";
import {
  costOf,
  type Leave,
  type LeaveRequest,
  pendingCost,
  type Unit,
  unrecordedCost,
} from "./request.js";
import type { LeaveSettings } from "./settings.js";
import { type ImportedBalance, importedBalances, type LeaveDeps } from "./store.js";
import { OWN } from "./voice.js";

/** Amounts are thousandths of the unit. */
export interface Balance {
  leaveType: string;
  year: number;
  unit: Unit;
  imported: number;
  /** Approved here and not yet recorded, less what was recorded and then given back. */
  taken: number;
  pending: number;
  available: number;
}

/** What one year's balance pays, in thousandths of its unit. */
export interface Draw {
  balance: Balance;
  cost: number;
}

/** One person's leave. */
export interface Account {
  /** Every type that they can ask for. */
  types: string[];
  /** Those of them that need no balance. */
  openTypes: string[];
  balances: Balance[];
  requests: LeaveRequest[];
}

/** The request with the id `without` counts as cancelled, so that other dates can take its place. */
export async function accountOf(
  deps: LeaveDeps,
  employeeId: string,
  without?: string,
): Promise<Account> {
  const [imported, stored] = await recordsOf(deps, employeeId);
  const requests = stored.map((request): LeaveRequest =>
    request.id === without ? { ...request, status: "cancelled", change: null } : request,
  );
  const openTypes = typesWithoutBalance(
    deps.settings,
    imported.map(({ leaveType }) => leaveType),
  );
  // HR systems export a balance of 0 for unpaid leave, which is no limit.
  const balances = imported
    .filter(({ leaveType }) => !isAmong(openTypes, leaveType))
    .map((balance) => balanceAfter(balance, requests));
  const names = [...balances.map(({ leaveType }) => leaveType), ...openTypes];
  const types = [...new Map(names.map((name) => [nameKey(name), name])).values()];
  return { types, openTypes, balances, requests };
}

/** An export moves a cost from a request to its balance. Read astride that, it would be in neither. */
async function recordsOf(
  { database, requests }: LeaveDeps,
  employeeId: string,
): Promise<[ImportedBalance[], LeaveRequest[]]> {
  for (;;) {
    const imported = await importedBalances(database, employeeId);
    const own = await requests.of(employeeId);
    if (isDeepStrictEqual(imported, await importedBalances(database, employeeId)))
      return [imported, own];
  }
}

function balanceAfter(imported: ImportedBalance, requests: readonly LeaveRequest[]): Balance {
  const { leaveType, year, unit, thousandths } = imported;
  let [taken, pending] = [0, 0];
  for (const request of ofType(requests, leaveType)) {
    taken += unrecordedCost(request, unit, year);
    pending += pendingCost(request, unit, year);
  }
  return {
    leaveType,
    year,
    unit,
    imported: thousandths,
    taken,
    pending,
    available: thousandths - taken - pending,
  };
}

export function drawsOf(
  leave: Pick<Leave, "leaveType" | "days" | "hoursPerDay">,
  account: Account,
): Draw[] {
  return ofType(account.balances, leave.leaveType)
    .map((balance) => ({ balance, cost: costOf(leave, balance.unit, balance.year) }))
    .filter(({ cost }) => cost > 0);
}

/** The draws that are larger than they were for `before`. Any other is fair even on an overdrawn balance. */
export function drawsBeyond(before: Leave | undefined, draws: readonly Draw[]): Draw[] {
  return draws.filter(
    ({ balance, cost }) => !before || cost > costOf(before, balance.unit, balance.year),
  );
}

export function ofType<T extends { leaveType: string }>(
  items: readonly T[],
  leaveType: string,
): T[] {
  return items.filter((item) => nameKey(item.leaveType) === nameKey(leaveType));
}

/** `balances` are those that the person does have, of the type if one is named. */
export function noBalance(
  balances: readonly Balance[],
  year: number,
  leaveType = "leave",
  voice = OWN,
): ToolError {
  const years = [...new Set(balances.map((balance) => balance.year))].join(", ");
  return new ToolError(
    "not_found",
    `No ${leaveType} balance is loaded for ${voice.you} for ${year}.${years && ` ${voice.isOwn ? "You" : "They"} have one for ${years}.`}`,
    `Do not guess. If ${year} was meant, offer a ticket: HR loads balances with "hrdesk import balances".`,
  );
}

/** `imported` may hold the HR system's own name for unpaid leave, such as "Loss of Pay". */
function typesWithoutBalance(settings: LeaveSettings, imported: readonly string[]): string[] {
  const own = imported.filter(isUnpaid);
  const unpaid = settings.unpaidTypes.flatMap((type) =>
    own.length > 0 && isUnpaid(type) ? own : type,
  );
  return [...unpaid, ...settings.unlimitedTypes];
}
