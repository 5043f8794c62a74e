import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays } from "../../../src/common/dates.js";
import { accountOf } from "../../../src/hr/leave/account.js";
import { bookLeave, cancelRequest } from "../../../src/hr/leave/booking.js";
import { countDays } from "../../../src/hr/leave/days.js";
import { decideRequest } from "../../../src/hr/leave/decisions.js";
import { recordLeave } from "../../../src/hr/leave/export/recording.js";
import { planLeave } from "../../../src/hr/leave/plan.js";
import { isLive } from "../../../src/hr/leave/request.js";
import { leaveDeps } from "../../../src/hr/leave/store.js";
import { ToolError } from "../../../src/pipeline/result.js";
import { GRACE, JOSE, leaveCompany, TOM } from "../../support/leave.js";

const TODAY = "2027-01-04";
const caller = (id: string) => ({
  id,
  name: id,
  roles: [],
  timeZone: "UTC",
  today: TODAY,
  profile: {},
});
const asked = (start: string, end: string) => ({ leaveType: "vacation", start, end, halfDays: [] });

test("a period costs its weekdays less its holidays, however it is split", async () => {
  const deps = leaveDeps((await leaveCompany()).core);
  const tom = (await deps.people.byId(TOM))!;
  const holidays = ["2026-12-25", "2026-12-28", "2027-01-01", "2027-03-26", "2027-03-29"];
  const cost = async (start: string, end: string) =>
    countDays((await planLeave(deps, tom, asked(start, end), TODAY)).leave.days);
  await fc.assert(
    fc.asyncProperty(
      fc.nat(150),
      fc.nat(30),
      fc.integer({ min: 1, max: 30 }),
      async (offset, first, second) => {
        const dates = Array.from(
          { length: first + second + 1 },
          (_, day) => new Date(Date.UTC(2026, 11, 1 + offset + day)),
        );
        const iso = dates.map((date) => date.toISOString().slice(0, 10));
        const expected = dates.filter(
          (date, day) => date.getUTCDay() % 6 !== 0 && !holidays.includes(iso[day]),
        ).length;
        expect(await cost(iso[0], iso.at(-1)!)).toBe(expected);
        expect((await cost(iso[0], iso[first])) + (await cost(iso[first + 1], iso.at(-1)!))).toBe(
          expected,
        );
      },
    ),
    { seed: 1, numRuns: 50 },
  );
});

test("through any history, what is available is the allowance less the live requests", async () => {
  const { core, importBalance, change } = await leaveCompany();
  const deps = leaveDeps(core);
  const step = fc.tuple(
    fc.constantFrom(
      "book",
      "book",
      "approved",
      "approved",
      "rejected",
      "cancel",
      "export",
      "import",
      "leaving date",
    ),
    fc.nat(30),
  );

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 30 }), async (steps) => {
      await core.database.sql.deleteFrom("leave_requests").execute();
      await change(JOSE, { leaving_date: null });
      let inHrSystem = 96.5;
      await importBalance(JOSE, "PTO", inHrSystem);
      async function take(action: string, number: number) {
        const requests = await deps.requests.of(JOSE);
        const requestId = requests[number % requests.length]?.id ?? "LR-0000";
        const start = addDays("2027-02-01", number);
        if (action === "leaving date")
          return change(JOSE, { leaving_date: number % 3 === 0 ? null : addDays(start, 3) });
        const jose = (await deps.people.byId(JOSE))!;
        if (action === "book")
          return bookLeave(deps, jose, asked(start, addDays(start, number % 7)), TODAY);
        if (action === "cancel") return cancelRequest(deps, caller(JOSE), requestId);
        if (action === "import") return importBalance(JOSE, "PTO", inHrSystem);
        if (action === "approved" || action === "rejected") {
          return decideRequest(deps, caller(GRACE), { requestId, status: action });
        }
        return recordLeave(deps, async ({ changes }) => {
          for (const { status, days } of changes)
            inHrSystem += countDays(days) * (status === "approved" ? -8 : 8);
        });
      }
      for (const [action, number] of steps) {
        const done = await take(action, number).catch((error) => {
          expect(error).toBeInstanceOf(ToolError);
        });
        const { balances, requests } = await accountOf(deps, JOSE);
        const dates = requests.filter(isLive).flatMap(({ days }) => days.map(({ date }) => date));
        expect(new Set(dates).size).toBe(dates.length);
        expect(balances[0].available).toBe(96_500 - dates.length * 8000);
        const { leavingDate } = (await deps.people.byId(JOSE))!;
        expect(dates.filter((date) => leavingDate && date > leavingDate)).toEqual([]);
        // Only leave that comes back, when a leaving date moves, can overdraw.
        if (action === "book" && done) expect(balances[0].available).toBeGreaterThanOrEqual(0);
      }
    }),
    { seed: 1, numRuns: 12 },
  );
});
