import { randomUUID } from "node:crypto";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { hrdesk } from "../support/cli.js";
import { testDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";
import { startPgBouncer } from "../support/pgbouncer.js";
import { talkTo } from "../support/talk.js";

const IMPORT = ["import", "employees", "examples/company/employees.csv"];
const ASK = ["ask", "Who is my manager?", "--as", "007", "--thread", "t"];

async function asAdministrator(url: string, statements: string) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(statements).finally(() => client.end());
}

/** An installation whose role has only these grants, in which ROLE stands for its name. */
async function withGrants(grants: string) {
  const env = await freshEnv();
  const url = new URL(env.DATABASE_URL);
  const role = `role_${randomUUID().slice(0, 8)}`;
  await asAdministrator(
    url.href,
    `create role ${role} login; revoke create on schema public from public; ${grants.replaceAll("ROLE", role)}`,
  );
  url.username = role;
  return { ...env, DATABASE_URL: url.href };
}

test("behind PgBouncer, the demo and then the company work, and neither sees the other", async () => {
  const direct = await freshEnv();
  const env = { ...direct, DATABASE_URL: (await startPgBouncer(direct.DATABASE_URL)).url };
  const demo = await testDesk({ env });
  const chat = talkTo(demo);
  await chat.say("Book earned leave from 2026-12-07 to 2026-12-08");
  expect((await chat.confirm()).answer).toMatch(/LR-\d+/);

  expect((await hrdesk(IMPORT, env)).code).toBe(0);
  const company = await testDesk({ env });
  const profiles = await Promise.all(
    Array.from({ length: 20 }, (_, n) =>
      n % 2
        ? demo.callTool("get_my_profile")
        : company.callTool("get_my_profile", {}, { as: "007" }),
    ),
  );
  expect(profiles.map(({ employee_id }) => employee_id)).toEqual(
    Array(10).fill(["007", "E1042"]).flat(),
  );
  expect((await chat.say("How much earned leave do I have?")).answer).toContain("10 days");
  await expect(company.ask("hello", { as: "E1042" })).rejects.toThrow("No employee");
});

test("with a private CA, the error names both settings that connect", async () => {
  const env = await freshEnv();
  const { url, certificate } = await startPgBouncer(env.DATABASE_URL);
  const importWith = (settings: string) =>
    hrdesk(IMPORT, {
      ...env,
      DATABASE_URL: `${url.replace("127.0.0.1", "localhost")}?${settings}`,
    });

  const refused = await importWith("sslmode=require");
  expect(refused.code).toBe(1);
  expect(refused.stderr).toMatch(/sslrootcert=.* to DATABASE_URL.*sslmode=no-verify/);
  expect(await importWith(`sslmode=require&sslrootcert=${certificate}`)).toMatchObject({
    code: 0,
    stderr: expect.not.stringContaining("Warning"),
  });
  expect((await importWith("sslmode=no-verify")).code).toBe(0);

  // The certificate does not name this address, as on Cloud SQL.
  const byAddress = (mode: string) =>
    hrdesk(IMPORT, { ...env, DATABASE_URL: `${url}?sslmode=${mode}&sslrootcert=${certificate}` });
  expect((await byAddress("require")).stderr).toContain("sslmode=verify-ca");
  expect((await byAddress("verify-ca")).code).toBe(0);
});

test.each(["directly", "behind PgBouncer"])(
  "%s, a read of a locked table says so and leaves nothing waiting in the server",
  async (way) => {
    const direct = await freshEnv();
    await hrdesk(IMPORT, direct);
    const { url } =
      way === "directly" ? { url: direct.DATABASE_URL } : await startPgBouncer(direct.DATABASE_URL);
    const desk = await testDesk({ env: { ...direct, DATABASE_URL: url } });
    const holder = new pg.Client(direct.DATABASE_URL);
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query("begin; lock table balances");

    const balance = () => desk.callTool("get_leave_balance", {}, { as: "007" });
    expect(await balance()).toMatchObject({
      code: "unavailable",
      error: expect.stringContaining("busy with other work"),
    });
    const waiting = "select 1 from pg_locks where relation = 'balances'::regclass and not granted";
    expect((await holder.query(waiting)).rows).toEqual([]);
    await holder.query("commit");
    expect(await balance()).not.toMatchObject({ code: "unavailable" });
  },
);

test.each([
  ["on the public schema", "grant create on schema public to ROLE"],
  ["in a schema of its own", "create schema ROLE authorization ROLE"],
])("a role that may create tables only %s can import and ask", async (_, grants) => {
  const env = await withGrants(grants);
  expect((await hrdesk(IMPORT, env)).code).toBe(0);
  expect(await hrdesk(ASK, env)).toMatchObject({ code: 0, stderr: "" });
});

test.each([
  ["the demo's schema", "grant create on schema public to ROLE", "GRANT CREATE ON DATABASE"],
  ["any table", "", "CREATE ON SCHEMA"],
])("a role that cannot create %s is told its missing grant", async (_, grants, missing) => {
  const { code, stderr } = await hrdesk(["ask", "hello"], await withGrants(grants));
  expect([code, stderr]).toEqual([1, expect.stringContaining(missing)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("conversations that are in the public schema are found there", async () => {
  const env = await withGrants(
    "create schema ROLE authorization ROLE; grant create on schema public to ROLE",
  );
  await hrdesk(IMPORT, env);
  await hrdesk(ASK, env);
  const tables = ["checkpoints", "checkpoint_blobs", "checkpoint_writes", "checkpoint_migrations"];
  await asAdministrator(
    env.DATABASE_URL,
    tables.map((table) => `alter table ${table} set schema public`).join(";"),
  );
  const { values } = await (
    await testDesk({ env })
  ).graph.getState({ configurable: { thread_id: "t" } });
  expect(values.messages[0].text).toBe("Who is my manager?");
});
