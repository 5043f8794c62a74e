import { expect, test, vi } from "vitest";
import { readSetting } from "../../../src/db/database.js";
import { accountOf } from "../../../src/hr/leave/account.js";
import { recordLeave, unrecordedLeave } from "../../../src/hr/leave/export/recording.js";
import { type LeaveDeps, leaveDeps } from "../../../src/hr/leave/store.js";
import { ANJALI, leaveCompany, MEERA } from "../../support/leave.js";

const ignore = async () => {};

/** Meera has 10 days, of which 3 are approved. */
async function withApprovedLeave() {
  const company = await leaveCompany();
  await company.request(MEERA, "2027-03-01", "2027-03-03");
  await company.decide(ANJALI, "LR-0001");
  return { ...company, deps: leaveDeps(company.core) };
}

/** The export dies just before the commit that would finish it. */
async function markAndDie({ database }: LeaveDeps) {
  const transaction = database.transaction.bind(database);
  const spy = vi.spyOn(database, "transaction").mockImplementation((work, options) =>
    transaction(async () => {
      const result = await work();
      if (await readSetting(database, "leave.export.finished")) throw new Error("Killed");
      return result;
    }, options),
  );
  const dying = recordLeave({ database }, ignore).finally(() => spy.mockRestore());
  await expect(dying).rejects.toThrow("Killed");
}

test("what an unfinished export marked is sent again, and charged once", async () => {
  const { deps, balance } = await withApprovedLeave();
  await markAndDie(deps);
  await markAndDie(deps);
  expect(await unrecordedLeave(deps)).toMatchObject({
    changes: [{ id: "LR-0001", status: "approved" }],
    repeats: true,
  });
  await recordLeave(deps, ignore);
  expect((await unrecordedLeave(deps)).changes).toEqual([]);
  expect(await balance(MEERA)).toMatchObject({ imported: 7, available: 7 });
});

test("leave that only an unfinished export had is not sent as cancelled", async () => {
  const { deps, balance, cancel } = await withApprovedLeave();
  await markAndDie(deps);
  await cancel(MEERA, "LR-0001");
  await recordLeave(deps, async ({ changes }) => expect(changes).toEqual([]));
  expect(await balance(MEERA)).toMatchObject({ imported: 10, available: 10 });
});

test("of two exports at once, only the later finishes", async () => {
  const { deps, balance } = await withApprovedLeave();
  await expect(recordLeave(deps, () => recordLeave(deps, ignore))).rejects.toThrow(
    "Another export",
  );
  expect(await balance(MEERA)).toMatchObject({ imported: 7, available: 7 });
});

test("a cancellation and an import that arrive during an export both count", async () => {
  const { deps, balance, cancel, importBalance } = await withApprovedLeave();
  await recordLeave(deps, async () => {
    await cancel(MEERA, "LR-0001");
    await importBalance(MEERA, "earned leave", 12);
  });
  expect(await balance(MEERA)).toMatchObject({ imported: 9, available: 12 });
  expect((await unrecordedLeave(deps)).changes).toMatchObject([{ status: "cancelled" }]);
});

test("a balance that is read while its leave is marked is still right", async () => {
  const { deps } = await withApprovedLeave();
  const of = deps.requests.of.bind(deps.requests);
  vi.spyOn(deps.requests, "of").mockImplementation(async (id) => {
    await recordLeave(deps, ignore);
    return of(id);
  });
  const { balances } = await accountOf(deps, MEERA);
  expect(
    balances.find(({ leaveType, year }) => /earned/i.test(leaveType) && year === 2027),
  ).toMatchObject({
    available: 7000,
  });
});
