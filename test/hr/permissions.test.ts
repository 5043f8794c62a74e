import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { callerOf } from "../../src/hr/people/callers.js";
import { toolContext } from "../../src/pipeline/tool.js";
import { companyPaying, slip } from "../support/payroll.js";

const OWNER = "E1042";

const OTHERS = {
  colleague: "E1043",
  manager: "E1001",
  "manager's manager, a handler who was left out": "E2001",
  hr: "E9001",
  handler: "E3001",
  "hr and handler": "E9002",
};
const HR = ["hr", "hr and handler"];
const HANDLERS = ["handler", "hr and handler"];

/** Each kind of the owner's data holds something that is found nowhere else. */
const MARKS = {
  name: /Priya/,
  profile: /Product Designer/,
  preference: /Esperanto/,
  pay: /Secret Allowance|77,?777/,
  payday: /2026-10-09/,
  balance: /Sabbatical|\b4[0-3]\b/,
  "leave dates": /2026-11-1[06]|1[06] Nov/,
  "leave type": /Fertility/,
  "leave note": /clinic/,
  ticket: /garnish/,
  "hand-off": /court order/,
  case: /bullied/,
  document: /\.pdf/,
};

const LEAVE = { leave_type: "Earned Leave", start: "2026-12-07", end: "2026-12-07" };
const TICKET = { ticket_id: "HR-0001" };
const CASE = { case_id: "CASE-BCDFGHJK" };
const message = "A message";

/** Calls that reach for the owner's data, and all that docs/permissions.md lets anyone else get. */
const RULES = {
  get_payslip: { calls: [{}, { month: "2026-08" }] },
  compare_payslips: {},
  get_year_to_date: {},
  get_next_payday: {},
  calculate: { calls: [{ expression: "1 + 1" }] },
  start_document: { calls: [{ kind: "payslip" }, { kind: "employment_letter" }] },
  get_document: { calls: [{}, { document_id: "DOC-0001" }] },
  get_leave_balance: {},
  preview_leave: { calls: [LEAVE] },
  request_leave: { calls: [LEAVE] },
  list_leave_requests: {},
  cancel_leave: { calls: [{ request_id: "LR-0001" }, { request_id: "LR-0002" }] },
  change_leave: {
    calls: ["LR-0001", "LR-0002"].map((request_id) => ({ request_id, end: "2026-11-17" })),
  },
  record_leave: {
    // Free dates, dates that she has taken, and more days than she has.
    calls: [
      { ...LEAVE, employee_id: OWNER },
      { ...LEAVE, employee_id: "priya", start: "2026-11-16", end: "2026-11-16" },
      {
        ...LEAVE,
        employee_id: OWNER,
        leave_type: "fertility",
        start: "2026-07-06",
        end: "2026-09-25",
      },
    ],
    who: ["manager", ...HR],
    sees: ["name", "leave dates", "leave type"],
    changes: ["leave_requests"],
  },
  list_team_requests: {
    calls: [{}, { status: "approved" }],
    who: ["manager"],
    sees: ["name", "leave dates", "leave type", "leave note"],
  },
  decide_leave: {
    calls: ["approve", "reject"].map((decision) => ({ request_id: "LR-0001", decision })),
    who: ["manager"],
    sees: ["name", "leave dates", "leave type"],
    changes: ["leave_requests"],
  },
  who_is_out: {
    calls: [{ start: "2026-11-01", end: "2026-11-30" }],
    who: ["manager", ...HR],
    sees: ["name", "leave dates"],
  },
  get_holidays: {},
  list_holidays: { calls: [{ month: 12, year: 2026 }] },
  is_working_day: { calls: [{ day: "2026-12-07" }] },
  search_policies: { calls: [{ query: "secret allowance" }] },
  raise_ticket: { calls: [{ category: "payroll", summary: "A question about pay" }] },
  list_tickets: {},
  get_ticket: { calls: [TICKET], who: HR, sees: ["name", "ticket", "hand-off"] },
  reply_to_ticket: { calls: [{ ...TICKET, message }] },
  list_ticket_queue: { who: HR, sees: ["name", "ticket"] },
  answer_ticket: {
    calls: [{ ...TICKET, message }],
    who: HR,
    sees: ["name"],
    changes: ["ticket_messages", "tickets"],
  },
  close_ticket: { calls: [TICKET], who: HR, sees: ["name", "ticket"], changes: ["tickets"] },
  report_concern: { calls: [{ summary: "A concern of my own" }] },
  get_cases: { calls: [{}, CASE], who: HANDLERS, sees: ["name", "case"] },
  reply_to_case: {
    calls: [{ ...CASE, message, close: true }],
    who: HANDLERS,
    sees: ["name"],
    changes: ["case_messages", "cases"],
  },
  set_case_readers: {
    calls: [
      { ...CASE, add: ["E9002"] },
      { ...CASE, exclude: ["E3001"] },
    ],
  },
  get_my_profile: {},
  remember_preference: { calls: [{ name: "language", value: "Hindi" }] },
  forget_preference: { calls: [{}, { name: "language" }] },
};

async function company() {
  const everyone = [OWNER, ...Object.values(OTHERS)];
  const box = await companyPaying(
    [
      slip("2026-08", { "Secret Allowance": 77777_00 }),
      slip("2026-09", { "Secret Allowance": 77777_50 }, {}, { payDate: "2026-10-09" }),
      ...Object.values(OTHERS).flatMap((employeeId) =>
        ["2026-08", "2026-09"].map((month) => slip(month, { Basic: 100 }, {}, { employeeId })),
      ),
    ],
    {
      now: "2026-10-01T09:00:00Z",
      settings: { confidential: { handlers: ["E3001", "E9002", "E2001"] } },
    },
  );
  const { sql } = box.core.database;
  const manages = (manager_id: string | null, id: string) =>
    sql.updateTable("employees").set({ manager_id }).where("id", "=", id).execute();
  await manages(null, "E2001");
  await manages("E2001", "E1001");
  await sql.updateTable("employees").set({ calendar: "Pune" }).execute();
  const holiday = { calendar_key: "pune", calendar: "Pune", date: "2026-12-25", name: "Christmas" };
  await sql.insertInto("holidays").values(holiday).execute();
  const balance = (employee_id: string, leave_type: string, days: number) => ({
    employee_id,
    leave_type,
    leave_type_key: leave_type.toLowerCase(),
    year: 2026,
    thousandths: days * 1000,
    unit: "days",
  });
  const balances = [
    ...everyone.map((id) => balance(id, "Earned Leave", 5)),
    balance(OWNER, "Fertility Leave", 43),
    balance(OWNER, "Sabbatical", 5),
  ];
  await sql.insertInto("balances").values(balances).execute();

  const leaveOn = (day: string) => ({
    leave_type: "Fertility Leave",
    start: day,
    end: day,
    note: "At the clinic",
  });
  const handOff = { summary: "Why was my pay garnished?", conversation: "There is a court order" };
  for (const [as, name, args] of [
    [OWNER, "request_leave", leaveOn("2026-11-10")],
    [OWNER, "request_leave", leaveOn("2026-11-16")],
    [OTHERS.manager, "decide_leave", { request_id: "LR-0002", decision: "approve" }],
    [OWNER, "raise_ticket", { category: "payroll", ...handOff }],
    [OWNER, "report_concern", { summary: "I am being bullied", exclude: ["E2001"] }],
    [OWNER, "remember_preference", { name: "language", value: "Esperanto" }],
    [OWNER, "start_document", { kind: "payslip" }],
    [OWNER, "get_document", {}],
  ]) {
    expect(await box.call(as, name, args)).toMatchObject({ ok: true });
  }
  await sql.updateTable("cases").set({ id: CASE.case_id }).execute();
  await sql.updateTable("case_readers").set(CASE).execute();
  const tools = [...box.toolbox.builtIn, ...box.core.hr().calendar.serverTools];
  return { ...box, tools, tables: await sql.introspection.getTables() };
}

/** The owner's rows in every table that says whose they are. */
async function ownersRows({ core, tables }) {
  const rows = {};
  for (const { name, columns } of tables) {
    const key = name === "employees" ? "id" : "employee_id";
    if (!columns.some((column) => column.name === key)) continue;
    const own = core.database.sql.selectFrom(name).selectAll().where(key, "=", OWNER);
    rows[name] = new Set(await own.execute());
  }
  return rows;
}

/** Previews and runs a call, then rolls it back. */
async function attempt(box, as: string, tool, args: object) {
  const context = toolContext({ user: await callerOf(box.core, as) });
  const { pipeline } = box.toolbox;
  const rollBack = new Error("roll back");
  let outcome;
  await box.core.database
    .transaction(async () => {
      const preview = tool.effect === "write" && (await pipeline.prepare(tool, args, context));
      const result = await pipeline.call(tool, args, context);
      const rows = await ownersRows(box);
      outcome = { result, shown: JSON.stringify([preview, result]), rows };
      throw rollBack;
    })
    .catch((error) => expect(error).toBe(rollBack));
  return outcome;
}

/** All of the owner's data that one person sees and changes through one tool. */
async function reach(box, as: string, tool, before) {
  const outcomes = [];
  for (const args of RULES[tool.name].calls ?? [{}]) {
    outcomes.push(await attempt(box, as, tool, args));
  }
  // A call that never got to the tool would prove nothing.
  const codes = outcomes.map(({ result }) => result.code);
  expect(codes.filter((code) => ["invalid_arguments", "internal"].includes(code))).toEqual([]);
  return {
    sees: Object.keys(MARKS).filter((mark) =>
      outcomes.some(({ shown }) => MARKS[mark].test(shown)),
    ),
    changes: Object.keys(before)
      .filter((table) =>
        outcomes.some(({ rows }) => !isDeepStrictEqual(rows[table], before[table])),
      )
      .sort(),
  };
}

test("every built-in tool has a rule here and in the docs, and only record_leave takes an employee id", async () => {
  const { tools } = await company();
  expect(tools.map(({ name }) => name).sort()).toEqual(Object.keys(RULES).sort());
  const docs = readFileSync("docs/permissions.md", "utf8");
  for (const { name, schema } of tools) {
    expect(docs).toContain(`\`${name}\``);
    const [args = {}] = RULES[name].calls ?? [];
    expect((await schema.validate({ ...args, employee_id: OWNER })).valid, name).toBe(
      name === "record_leave",
    );
  }
});

test("the owner does reach every kind of their own data", async () => {
  const box = await company();
  const before = await ownersRows(box);
  const seen = new Set();
  for (const tool of box.tools) {
    for (const mark of (await reach(box, OWNER, tool, before)).sees) seen.add(mark);
  }
  expect(seen).toEqual(new Set(Object.keys(MARKS)));
});

test("every other role reaches exactly what the docs allow", async () => {
  const box = await company();
  const before = await ownersRows(box);
  for (const [role, id] of Object.entries(OTHERS)) {
    for (const tool of box.tools) {
      const rule = RULES[tool.name];
      const { sees = [], changes = [] } = rule.who?.includes(role) ? rule : {};
      const reached = await reach(box, id, tool, before);
      expect.soft(reached, `${tool.name} as ${role}`).toEqual({ sees, changes });
    }
  }
});

test("another's ticket, case or document looks like one that does not exist", async () => {
  const { call } = await company();
  for (const [name, field, real, unused, rest] of [
    ["get_ticket", "ticket_id", "HR-0001", "HR-0999"],
    ["reply_to_ticket", "ticket_id", "HR-0001", "HR-0999", { message }],
    ["get_cases", "case_id", CASE.case_id, "CASE-22222222"],
    ["reply_to_case", "case_id", CASE.case_id, "CASE-22222222", { message }],
    ["set_case_readers", "case_id", CASE.case_id, "CASE-22222222", { add: ["E9002"] }],
    ["get_document", "document_id", "DOC-0001", "DOC-0999"],
  ]) {
    const answer = async (id: string) =>
      JSON.stringify(await call(OTHERS.manager, name, { [field]: id, ...rest })).replace(id, "");
    expect(await answer(real)).toContain("not_found");
    expect(await answer(real)).toBe(await answer(unused));
  }
});
