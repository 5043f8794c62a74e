import { unrecordedSign } from "./account.js";
import type { LeaveParts } from "./ports.js";
import { costOf, type LeaveRequest, yearsOf } from "./request.js";

/**
 * Notes that the HR system now has `exported`, and moves each cost into the imported balance as
 * that system will. What is available stays the same, both now and after the next import.
 * It marks what the export said, so leave that was cancelled meanwhile is in the next one.
 */
export function markRecorded(
  { requests, balances }: LeaveParts,
  exported: readonly LeaveRequest[],
): Promise<void> {
  return requests.exclusively(async () => {
    for (const request of exported) {
      const sign = unrecordedSign(request);
      const current = await requests.byId(request.id);
      // Another export may have marked it first.
      if (sign === 0 || current?.recorded !== request.recorded) continue;
      await requests.record({ ...request, recorded: !request.recorded });
      for (const year of yearsOf(request.days)) {
        await balances.adjust(request.employeeId, request.leaveType, year, {
          days: -sign * costOf(request, "days", year),
          hours: -sign * costOf(request, "hours", year),
        });
      }
    }
  });
}
