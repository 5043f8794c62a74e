import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI, hrdesk } from "../../support/cli.js";
import { testDesk } from "../../support/desk.js";
import { freshEnv } from "../../support/home.js";
import { office } from "../../support/office.js";

/** Makes each transaction that writes a matching row stand still there, until it is let go. */
async function stall(url: string, event: string, condition: string) {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(`
    select pg_advisory_lock(1);
    create function stall() returns trigger language plpgsql
      as 'begin perform pg_advisory_xact_lock_shared(1); return new; end';
    create trigger stall after ${event} for each row when (${condition}) execute function stall()`);
  const waiting = `select from pg_locks join pg_database on database = pg_database.oid
    where locktype = 'advisory' and objid = 1 and not granted and datname = current_database()`;
  const stalled = async () => (await client.query(waiting)).rowCount;
  return {
    stalled,
    reached: (count = 1) =>
      vi.waitFor(async () => expect(await stalled()).toBe(count), { timeout: 30_000 }),
    release: () => client.query("select pg_advisory_unlock(1)"),
  };
}

const WRITES = {
  request_leave: { leave_type: "annual", start: "2027-03-01", end: "2027-03-01" },
  raise_ticket: { category: "other", summary: "My address is wrong." },
  start_document: { kind: "employment_letter" },
};

const idsOf = (results: Record<string, string>[]) =>
  results.map((result) => result.request_id ?? result.ticket_id ?? result.document_id);

/** More at once than the pool has connections, but too few to outwait it on a busy machine. */
async function inWaves<Item, Result>(
  items: Item[],
  work: (item: Item, at: number) => Promise<Result>,
) {
  const results: Result[] = [];
  while (results.length < items.length) {
    const from = results.length;
    const wave = items.slice(from, from + 15).map((item, at) => work(item, from + at));
    results.push(...(await Promise.all(wave)));
  }
  return results;
}

test("a person's open transaction holds up nobody else, and ids stay unique after a restore", async () => {
  const { env, call } = await office();
  const writeAll = (...people: string[]) =>
    Promise.all(Object.entries(WRITES).map(([tool, args], at) => call(people[at], tool, args)));
  const others = await stall(env.DATABASE_URL, "insert on audit", "new.user_id != 'A2'");
  const stuck = writeAll("A1", "M1", "M2");
  await others.reached(3);
  expect(idsOf(await writeAll("A2", "A2", "A2"))).toEqual(["LR-0002", "HR-0002", "DOC-0002"]);
  expect(await others.stalled()).toBe(3);
  await others.release();
  expect(idsOf(await stuck)).toEqual(["LR-0001", "HR-0001", "DOC-0001"]);

  const backup = join(env.HRDESK_HOME, "backup.gz");
  await hrdesk(["backup", backup], env);
  const { DATABASE_URL: _, ...sqlite } = await freshEnv({ HRDESK_NOW: env.HRDESK_NOW });
  await hrdesk(["restore", backup], sqlite);
  const desk = await testDesk({ env: sqlite });
  expect(await desk.callTool("raise_ticket", WRITES.raise_ticket, { as: "A1" })).toMatchObject({
    ticket_id: "HR-0003",
  });
});

test("an export that is under way holds up no booking, and one that is killed loses nothing", async () => {
  const { env, load, request, approve, balance, record } = await office();
  const ids = Array.from({ length: 210 }, (_, index) => `P${index}`);
  const managerOf = (index: number) => ids[index - 1] ?? "M2";
  const rows = (row: (id: string, index: number) => string) => ids.map(row).join("\n");
  await load({
    employees: `Employee ID,Name,Manager,Calendar\n${rows((id, index) => `${id},Pat ${id},${managerOf(index)},Office`)}`,
    balances: `Employee ID,Leave Type,Year,Balance\n${rows((id) => `${id},Annual Leave,2027,2`)}`,
  });
  const booked = await inWaves(ids, (id) => request(id, "2027-03-01"));
  expect(booked.filter(({ ok }) => !ok)).toEqual([]);
  expect(new Set(idsOf(booked)).size).toBe(ids.length);
  await inWaves(booked, ({ request_id }, index) => approve(request_id, managerOf(index)));

  // Marking goes by id, so `late` is in the second step. Ids given out at once may have gaps.
  const inOrder = idsOf(booked).toSorted();
  const [early, late] = [0, -1].map((at) => ids[idsOf(booked).indexOf(inOrder.at(at)!)]);
  const last = await stall(env.DATABASE_URL, "update on balances", `new.employee_id = '${late}'`);
  const killed = spawn(process.execPath, [CLI, "export", "leave", "--mark-recorded"], { env });
  killed.stdout.resume();
  await last.reached();
  // One person is marked, and the other is in the step that stands still.
  expect(await balance(early)).toMatchObject({ imported: 1, available: 1 });
  for (const id of [early, late]) {
    expect((await request(id, "2027-04-05", "2027-04-06")).available).toBe(1);
  }
  expect(
    (await approve((await request(late, "2027-04-05")).request_id, managerOf(ids.indexOf(late))))
      .ok,
  ).toBe(true);
  killed.kill("SIGKILL");
  await once(killed, "close");
  await last.release();

  expect(await record()).toHaveLength(211);
  expect(await record()).toEqual([]);
  expect(await balance(early)).toMatchObject({ imported: 1, taken: 0 });
  expect(await balance(late)).toMatchObject({ imported: 0, taken: 0 });
});
