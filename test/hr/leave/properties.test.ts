import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays } from "../../../src/common/dates.js";
import { accountOf } from "../../../src/hr/leave/account.js";
import { bookLeave, cancelRequest } from "../../../src/hr/leave/booking.js";
import { applyChange, planChange } from "../../../src/hr/leave/changes.js";
import { countDays, halvesOf, type LeaveDay } from "../../../src/hr/leave/days.js";
import { decideRequest } from "../../../src/hr/leave/decisions.js";
import { recordLeave } from "../../../src/hr/leave/export/recording.js";
import { planLeave } from "../../../src/hr/leave/plan.js";
import { isLive, waitingChange } from "../../../src/hr/leave/request.js";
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

test("through any changes, the HR system ends with the approved days, and no day is paid twice", async () => {
  const { core, importBalance, change } = await leaveCompany();
  const deps = leaveDeps(core);
  const actions = [
    "book",
    "enter",
    "move",
    "move",
    "move",
    "approved",
    "approved",
    "rejected",
    "cancel",
    "export",
    "leaving date",
  ];
  const step = fc.tuple(fc.constantFrom(...actions), fc.nat(20), fc.nat(6), fc.nat(11));
  const halves = (days: readonly LeaveDay[]) =>
    days.flatMap((day) => halvesOf(day).map((half) => `${day.date} ${half}`));
  const outcomes = new Set<string>();

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 35 }), async (steps) => {
      await core.database.sql.deleteFrom("leave_requests").execute();
      await change(JOSE, { leaving_date: null });
      await importBalance(JOSE, "PTO", 96);
      const inHrSystem = new Set<string>();
      const exportAll = () =>
        recordLeave(deps, async ({ changes }) => {
          for (const { id, status, days } of changes) {
            for (const half of halves(days).map((one) => `${id} ${one}`)) {
              if (status === "approved") expect(inHrSystem).not.toContain(half);
              inHrSystem[status === "approved" ? "add" : "delete"](half);
            }
          }
        });
      async function take(action: string, offset: number, length: number, pick: number) {
        const live = (await deps.requests.of(JOSE)).filter(isLive);
        const request = live[pick % live.length];
        const near = action === "move" && request && pick % 2 === 0;
        const start = near ? addDays(request.start, offset % 2) : addDays("2027-02-01", offset);
        const halfDays = pick % 5 === 0 ? [{ date: start, part: "morning" as const }] : [];
        const dates = { ...asked(start, addDays(start, length)), halfDays };
        const jose = (await deps.people.byId(JOSE))!;
        if (action === "export") return exportAll();
        if (action === "leaving date")
          return change(JOSE, { leaving_date: pick % 2 ? null : addDays(dates.end, 7) });
        if (action === "enter") return bookLeave(deps, jose, { ...dates, enteredBy: GRACE }, TODAY);
        if (action === "book" || !request) return bookLeave(deps, jose, dates, TODAY);
        if (action === "cancel") return cancelRequest(deps, caller(JOSE), request.id);
        if (action === "approved" || action === "rejected")
          return decideRequest(deps, caller(GRACE), { requestId: request.id, status: action });
        const plan = await planChange(deps, jose, request, dates, TODAY);
        const after = await applyChange(deps, request, plan);
        outcomes.add(`${request.status} ${plan.outcome}`);
        // Nothing that was not approved becomes so without a decision.
        if (after.status === "approved")
          expect(halves(request.days)).toEqual(expect.arrayContaining(halves(after.days)));
      }
      for (const taken of steps) {
        await take(...taken).catch((error) => expect(error).toBeInstanceOf(ToolError));
        const { balances, requests } = await accountOf(deps, JOSE);
        const live = requests.filter(isLive);
        const standing = live.flatMap(({ days }) => halves(days));
        expect(new Set(standing).size).toBe(standing.length);
        const held = live.map((one) =>
          Math.max(countDays(one.days), countDays(waitingChange(one)?.days ?? [])),
        );
        expect(balances[0].available).toBe(held.reduce((left, days) => left - days * 8000, 96_000));
      }
      await exportAll();
      const { balances, requests } = await accountOf(deps, JOSE);
      const approved = requests.filter(({ status }) => status === "approved");
      expect(inHrSystem).toEqual(
        new Set(approved.flatMap(({ id, days }) => halves(days).map((half) => `${id} ${half}`))),
      );
      expect(balances[0]).toMatchObject({ imported: 96_000 - inHrSystem.size * 4000, taken: 0 });
    }),
    { seed: 1, numRuns: 12 },
  );
  expect([...outcomes]).toEqual(
    expect.arrayContaining(["pending changed", "approved changed", "approved awaiting_approval"]),
  );
});
