import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hrdesk } from "../../support/cli.js";
import { testDesk } from "../../support/desk.js";
import { freshEnv } from "../../support/home.js";
import { talkTo } from "../../support/talk.js";

const [PRIYA, HELEN, DANIEL, OLIVER, MAYA] = ["E1042", "E9001", "E9002", "E2001", "E3001"];
const summary = "A colleague keeps making remarks about my age";

/** One company, whose handlers can be named anew as an operator would before a restart. */
async function company(env?: Record<string, string>) {
  const home = env ?? (await freshEnv());
  return async function handledBy(...handlers: string[]) {
    const confidential = { handlers, outsideContact: "the ethics line, 0800 555 0100" };
    writeFileSync(join(home.HRDESK_HOME, "hrdesk.json"), JSON.stringify({ confidential }));
    const desk = await testDesk({ env: home });
    const call = (as: string, name: string, args = {}, requestId?: string) =>
      desk.callTool(name, args, { as, requestId });
    return {
      desk,
      env: home,
      call,
      file: async (args: object) => (await call(PRIYA, "report_concern", args)).case_id,
      /** Who can open a case, which must be who has it in their queue. */
      async readersOf(case_id: unknown) {
        const readers = [];
        for (const as of [HELEN, DANIEL, OLIVER, MAYA]) {
          const { ok } = await call(as, "get_cases", { case_id });
          expect(JSON.stringify(await call(as, "get_cases")).includes(String(case_id))).toBe(ok);
          if (ok) readers.push(as);
        }
        return readers;
      },
    };
  };
}

describe("a case about a handler", () => {
  test("leaves out whoever is named or excluded, unless the reporter picks them", async () => {
    const { call, file, readersOf } = await (await company())(HELEN, DANIEL);
    const about = "ADEYEMI's remarks about my age will not stop";
    for (const [args, readers] of [
      [{ summary }, [HELEN, DANIEL]],
      [{ summary: about }, [DANIEL]],
      [{ summary: about, exclude: [] }, [DANIEL]],
      [{ summary, exclude: [DANIEL] }, [HELEN]],
      [{ summary, exclude: ["daniel"] }, [HELEN]],
      [{ summary: about, readers: [HELEN, DANIEL] }, [HELEN, DANIEL]],
    ] as const) {
      expect(await readersOf(await file(args)), JSON.stringify(args)).toEqual(readers);
    }
    expect(await call(PRIYA, "report_concern", { summary: about })).toMatchObject({
      seen_by: "Daniel Cho",
      left_out: "Helen Adeyemi",
    });
    expect(await call(PRIYA, "report_concern", { summary, exclude: ["E9O01"] })).toMatchObject({
      code: "invalid_arguments",
      error: expect.stringContaining("Helen Adeyemi (E9001)"),
    });
  });

  test("looks to her like none, and with nobody left it is not filed", async () => {
    const { call, file } = await (await company())(HELEN, DANIEL);
    const before = await call(HELEN, "get_cases");
    const case_id = await file({ summary, exclude: [HELEN] });
    expect(await call(HELEN, "get_cases")).toEqual(before);
    for (const [tool, args] of [
      ["get_cases", {}],
      ["reply_to_case", { message: "Nothing to see", close: true }],
      ["set_case_readers", { add: [HELEN] }],
    ] as const) {
      const answer = async (id: unknown) =>
        JSON.stringify(await call(HELEN, tool, { ...args, case_id: id })).replace(String(id), "");
      expect(await answer(case_id)).toBe(await answer("CASE-22222222"));
    }
    expect(
      await call(PRIYA, "report_concern", { summary: "Helen shouts at me", exclude: [DANIEL] }),
    ).toMatchObject({ code: "rejected", error: expect.stringMatching(/nothing was filed.*0800/) });
    expect(await call(PRIYA, "get_cases")).toMatchObject({ own: { total: 1 } });
  });

  test("is filed as it was confirmed, although the handlers changed meanwhile", async () => {
    const handledBy = await company();
    const first = await handledBy(HELEN, DANIEL);
    const approve = async (threadId: string, ...handlers: string[]) => {
      const { pending } = await first.desk.ask("Helen yells at me every day, and I am afraid", {
        threadId,
      });
      const later = await handledBy(...handlers);
      const turn = await later.desk.resume({ threadId, decisions: { [pending[0].id]: "approve" } });
      return turn.calls.at(-1)!.result;
    };
    expect(await approve("gone", OLIVER)).toMatchObject({ code: "rejected" });
    const { case_id } = await approve("grown", DANIEL, OLIVER);
    expect(await (await handledBy(HELEN, DANIEL, OLIVER)).readersOf(case_id)).toEqual([DANIEL]);
  });

  test("keeps from a reader a retry or a reply that names them, until the author decides", async () => {
    const { desk, call, readersOf } = await (await company())(HELEN, DANIEL);
    const { case_id } = await call(PRIYA, "report_concern", { summary }, "one");
    const message = "Helen is the one who makes the remarks";
    for (const retry of [
      { summary: message },
      { summary, exclude: [HELEN] },
      { summary, anonymous: true },
    ]) {
      expect(await call(PRIYA, "report_concern", retry, "one")).toMatchObject({
        code: "rejected",
        case_id,
      });
    }
    expect(await call(PRIYA, "reply_to_case", { case_id, message })).toMatchObject({
      error: expect.stringContaining("names Helen Adeyemi"),
    });
    expect(await call(HELEN, "get_cases", { case_id })).toMatchObject({ case: { messages: [] } });

    const priya = talkTo(desk);
    const { pending } = await priya.say(`reply to ${case_id}: Thank you, Daniel`);
    expect(pending[0].description).toContain("names Daniel Cho, who can read this case");
    expect((await priya.confirm()).calls.at(-1)?.result.ok).toBe(true);
    await priya.say("leave Helen out of my case");
    await priya.confirm();
    expect(await call(PRIYA, "reply_to_case", { case_id, message })).toMatchObject({ ok: true });
    expect(await readersOf(case_id)).toEqual([DANIEL]);
    expect(await call(PRIYA, "set_case_readers", { case_id, exclude: [DANIEL] })).toMatchObject({
      code: "rejected",
    });
  });
});

describe("a handler who is named later", () => {
  test("reads what is passed on, which a handler cannot do against the author's choice", async () => {
    const handledBy = await company();
    const { file } = await handledBy(HELEN, DANIEL);
    const case_id = await file({ summary: "Maya laughs at my accent", exclude: [HELEN] });
    const { desk, call, readersOf } = await handledBy(HELEN, DANIEL, OLIVER, MAYA);
    expect(await readersOf(case_id)).toEqual([DANIEL]);
    for (const change of [{ add: [HELEN] }, { add: [MAYA] }, { exclude: [OLIVER] }]) {
      expect(await call(DANIEL, "set_case_readers", { case_id, ...change })).toMatchObject({
        code: "forbidden",
      });
    }
    const daniel = talkTo(desk, DANIEL);
    await daniel.say("show my cases", "pass that case on to Oliver");
    await daniel.confirm();
    expect(await readersOf(case_id)).toEqual([DANIEL, OLIVER]);
    await call(PRIYA, "set_case_readers", { case_id, add: [HELEN] });
    expect(await readersOf(case_id)).toEqual([HELEN, DANIEL, OLIVER]);
  });

  test("takes over a case whose handlers have gone, unless it is kept from them", async () => {
    const handledBy = await company();
    const { file } = await handledBy(HELEN, DANIEL);
    const case_id = await file({ summary: "Maya laughs at my accent", exclude: [HELEN] });
    const nobody = await handledBy(HELEN, MAYA);
    expect(await nobody.readersOf(case_id)).toEqual([]);
    expect(await nobody.call(PRIYA, "reply_to_case", { case_id, message: "Hello?" })).toMatchObject(
      {
        error: expect.stringContaining("0800"),
      },
    );
    const { call, readersOf } = await handledBy(HELEN, OLIVER, MAYA);
    expect(await readersOf(case_id)).toEqual([OLIVER]);
    await call(OLIVER, "reply_to_case", { case_id, message: "I have taken this over" });
    expect(await (await handledBy(OLIVER, "E1001")).call("E1001", "get_cases")).toMatchObject({
      queue: { total: 0 },
    });
  });

  const STORED = "test/fixtures/stored/1";
  test.each(process.env.TEST_ON_POSTGRES ? ["backup"] : ["data folder", "backup"])(
    "does not read the cases of a format 1 %s, which its handlers still do",
    async (way) => {
      const env = await freshEnv();
      const handledBy = await company(env);
      if (way === "backup") {
        const confidential = { handlers: [DANIEL, HELEN] };
        writeFileSync(join(env.HRDESK_HOME, "hrdesk.json"), JSON.stringify({ confidential }));
        expect((await hrdesk(["restore", `${STORED}/backup.gz`], env)).code).toBe(0);
      } else {
        cpSync(`${STORED}/home`, env.HRDESK_HOME, { recursive: true });
        await testDesk({ env });
      }
      const { call } = await handledBy(DANIEL, HELEN);
      expect(await call(DANIEL, "get_cases")).toMatchObject({ queue: { total: 1 } });
      expect(await call(HELEN, "get_cases")).toMatchObject({ queue: { total: 0 } });
    },
  );
});

test("an anonymous author is hidden from handlers, who can reply; the audit shows only one's own cases", async () => {
  const { desk, env, call, file } = await (await company())(HELEN, DANIEL);
  const case_id = await file({ summary, anonymous: true });
  await call(PRIYA, "reply_to_case", { case_id, message: "It happened again" });
  const named = await call(MAYA, "report_concern", { summary, exclude: [HELEN] });

  const helen = talkTo(desk, HELEN);
  const turns = [
    await helen.say("show my cases"),
    await helen.say(`show case ${case_id}`),
    await helen.say(`reply to ${case_id}: When was that?`),
    await helen.confirm(),
  ];
  expect(turns[1].answer).toMatch(/raised anonymously[^]*Anonymous.*It happened again/);
  expect(JSON.stringify(turns)).not.toMatch(/Priya|Nair|E1042/);
  expect(JSON.stringify(await call(PRIYA, "get_cases", { case_id }))).toContain("When was that?");

  const auditAs = async (as: string) =>
    (await hrdesk(["audit", "--as", as, "--jsonl"], env)).stdout;
  const [helens, daniels] = await Promise.all([auditAs(HELEN), auditAs(DANIEL)]);
  expect(helens + daniels).not.toContain(PRIYA);
  expect(helens).not.toMatch(new RegExp(`${MAYA}|${named.case_id}|report_concern`));
  expect(daniels).toMatch(new RegExp(`${MAYA}.*report_concern.*${named.case_id}`));
  expect(daniels).toMatch(new RegExp(`${HELEN}.*reply_to_case`));
});

test("from the day after their last, an author shows as having left and a handler is replaced", async () => {
  const env = await freshEnv();
  const staff = join(env.HRDESK_HOME, "staff.csv");
  const rows = [
    "E1042,Priya Nair,employee,2026-10-09",
    "E9001,Helen Adeyemi,hr,",
    "E9002,Daniel Cho,hr,2026-10-09",
  ];
  writeFileSync(
    staff,
    ["Employee ID,Name,Role,Leaving Date,Country", ...rows.map((row) => `${row},GB`)].join("\n"),
  );
  expect((await hrdesk(["import", "employees", staff], env)).code).toBe(0);
  const before = await (await company(env))(DANIEL);
  await before.call(PRIYA, "raise_ticket", { category: "other", summary: "My badge is broken" });
  const named = await before.file({ summary });
  const anonymous = await before.file({ summary, anonymous: true });
  expect(JSON.stringify(await before.call(HELEN, "list_ticket_queue"))).not.toContain(
    "author_left",
  );

  const { desk, call } = await (
    await company({ ...env, HRDESK_NOW: "2026-10-10T09:00:00Z" })
  )(DANIEL, HELEN);
  const left = { author_left: true };
  expect(await call(HELEN, "list_ticket_queue")).toMatchObject({ tickets: [left] });
  expect(await call(HELEN, "get_cases", { case_id: named })).toMatchObject({ case: left });
  expect((await call(HELEN, "get_cases", { case_id: anonymous })).case).not.toHaveProperty(
    "author_left",
  );
  const helen = talkTo(desk, HELEN);
  expect((await helen.say("show HR-0001")).answer).toContain("who has left");
  expect((await helen.say("answer HR-0001: Mended")).pending[0].description).toContain("has left");
});
