import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { loadConfig } from "../../src/app/config.js";
import { openCore } from "../../src/app/core.js";
import { DEMO_PEOPLE } from "../../src/hr/people/demo.js";
import { type Body, startProvider } from "../support/provider.js";
import { bearer, clientOf, deciding, saying, spawnServer, tokenFor } from "../support/server.js";
import {
  all,
  lastText,
  lastValues,
  script,
  scriptedBy,
  SLOW_ANSWER,
  ticketsSaying,
} from "./contract/company.js";

const fresh = { ifNotExists: "create" } as const;

/** Two processes on one PostgreSQL. */
async function twoReplicas(replies = script) {
  const provider = await startProvider(replies, { keepRequests: false });
  const env = await scriptedBy(provider);
  const core = await openCore(loadConfig({ env }));
  const replicas = await Promise.all([spawnServer(env), spawnServer(env)]);
  onTestFinished(async () => {
    await Promise.all(replicas.map(({ stop }) => stop("SIGKILL")));
    provider.close();
    await core.close();
    expect(provider.refusals).toEqual([]);
  });
  async function clientsOf(id: string) {
    const headers = bearer(await tokenFor(core, id));
    return replicas.map(({ url }) => clientOf(url, headers));
  }
  return { core, replicas, clientsOf };
}

test("a confirmation, a join and a cancellation all cross replicas", async () => {
  const { core, clientsOf } = await twoReplicas();
  const [a, b] = await clientsOf("E1042");
  await a.runs.wait("t", "helpdesk", { ...saying("ticket crossing"), ...fresh });
  const resumed = await Promise.allSettled(
    [b, a].map(({ runs }) => runs.wait("t", "helpdesk", deciding("approve"))),
  );
  expect(resumed.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(await ticketsSaying(core, "crossing")).toHaveLength(1);

  await a.runs.wait("t", "helpdesk", saying("ticket begun on a"));
  expect(lastText(await b.runs.wait("t", "helpdesk", deciding("approve")))).toMatch(/^Result: HR-/);

  const slow = await a.runs.create("t", "helpdesk", saying("slow"));
  expect(lastText(lastValues(await all(b.runs.joinStream("t", slow.run_id))))).toBe(SLOW_ANSWER);

  const endless = await a.runs.create("t", "helpdesk", saying("endless"));
  await b.runs.cancel("t", slow.run_id, true);
  await sleep(1200);
  expect((await b.runs.get("t", endless.run_id)).status).toBe("running");
  await b.runs.cancel("t", endless.run_id, true);
  expect((await b.runs.get("t", endless.run_id)).status).toBe("interrupted");
  expect(lastText(await b.runs.wait("t", "helpdesk", saying("again")))).toBe("You said: again");
});

test("with one replica killed under load, each confirmed write is there once and every thread goes on", async () => {
  const [PEOPLE, TICKETS] = [30, 5];
  let written = 0;
  let kill!: () => void;
  const { core, replicas, clientsOf } = await twoReplicas((body) => {
    // The model has just been shown a write's result: it is committed, and its run is not saved.
    const wrote = body.messages.at(-1).role === "tool";
    if (wrote && ++written === PEOPLE * 2) kill();
    return { ...script(body), delayMs: wrote ? 300 : Math.random() * 100 };
  });
  kill = () => void replicas[0].stop("SIGKILL");
  const ids = Array.from({ length: PEOPLE }, (_, at) => `P${at}`);
  await core.database.sql
    .insertInto("employees")
    .values(ids.map((id) => ({ ...DEMO_PEOPLE[0], id, email: null })))
    .execute();
  const [doomed, survivor] = await clientsOf("E1042");
  const orphan = await doomed.runs.create("orphan", "helpdesk", { ...saying("endless"), ...fresh });

  let cutShort = 0;
  async function raiseTickets(id: string, person: number) {
    const clients = await clientsOf(id);
    const { threads, runs } = clients[1];
    /** As a user would: when the connection breaks, look at the thread, and ask again if need be. */
    async function send(at: number, payload: object, isDone: (state: Body) => boolean) {
      try {
        return await clients[at % 2].runs.wait(id, "helpdesk", { ...payload, ...fresh });
      } catch (error) {
        if (at % 2 === 1) throw error;
        const state = await threads.getState(id);
        if (isDone(state)) return state.values;
        if ((await runs.list(id, { limit: 1 }))[0]?.status !== "success") cutShort++;
        return runs.wait(id, "helpdesk", payload);
      }
    }
    for (let n = 0; n < TICKETS; n++) {
      const words = `ticket ${id}/${n}.`;
      // A kill may fall between the checkpoint and its interrupt, and then no card is shown.
      const showsCard = (state: Body) =>
        state.tasks.some((task: Body) => task.interrupts.length > 0);
      await send(person + n, saying(words), showsCard);
      const answer = await send(
        person + n + 1,
        deciding("approve"),
        (state) => state.next.length === 0,
      );
      expect((await ticketsSaying(core, words)).map((ticket) => `Result: ${ticket.id}`)).toEqual([
        lastText(answer),
      ]);
    }
    expect(lastText(await runs.wait(id, "helpdesk", saying("thanks")))).toBe("You said: thanks");
  }
  await Promise.all(ids.map(raiseTickets));

  expect(cutShort).toBeGreaterThan(0);
  expect(await core.database.sql.selectFrom("tickets").select("id").execute()).toHaveLength(
    PEOPLE * TICKETS,
  );
  expect(await survivor.runs.join("orphan", orphan.run_id)).toMatchObject({
    __error__: { message: expect.stringContaining("Send your message again") },
  });
  expect(lastText(await survivor.runs.wait("orphan", "helpdesk", saying("hi")))).toBe(
    "You said: hi",
  );
});

test("replicas outlive the loss of all their database connections under load", async () => {
  const { core, clientsOf } = await twoReplicas();
  const clients = await clientsOf("E1042");
  const lanes = Array.from({ length: 8 }, (_, n) => ({
    thread: `t${n}`,
    runs: clients[n % 2].runs,
  }));
  let cutting = true;
  let failed = 0;
  const load = lanes.map(async ({ thread, runs }) => {
    while (cutting) {
      const turn = (payload: object) =>
        runs.wait(thread, "helpdesk", { ...payload, ...fresh, multitaskStrategy: "reject" });
      await turn(saying("ticket in an outage"))
        .then(() => turn(deciding("approve")))
        .catch(() => sleep(100, failed++));
    }
  });
  for (let cuts = 0; cuts < 40; cuts++) {
    await sleep(75);
    await sql`select pg_terminate_backend(pid) from pg_stat_activity
      where datname = current_database() and pid <> pg_backend_pid()`.execute(core.database.sql);
  }
  cutting = false;
  await Promise.all(load);

  expect(failed).toBeGreaterThan(0);
  const answers = await Promise.all(
    lanes.map(({ thread, runs }) => runs.wait(thread, "helpdesk", { ...saying("hi"), ...fresh })),
  );
  for (const answer of answers) expect(lastText(answer)).toContain("You said: hi");
});
