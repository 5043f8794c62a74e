import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { defineTool, type Helpdesk } from "../../../src/index.js";
import { approveWaiting, stateOf } from "../../support/activity.js";
import { scriptedDesk, testDesk } from "../../support/desk.js";
import { book, call, company, erase, importStaff, STAFF } from "../../support/erasure.js";
import { type Body, calling, resultsIn, type Scripted } from "../../support/provider.js";
import { found, storedText } from "../../support/stored-text.js";
import { spyTool } from "../../support/tools.js";

const said = async (desk: Helpdesk, thread: string) =>
  (await stateOf(desk, thread)).messages.join("\n");

/** A model that makes the call in the user's message, and then says what the script holds for it. */
function puppet(answers: Record<string, string>) {
  return (body: { messages: { role: string; content: string }[] }): Scripted => {
    const asked = body.messages.findLast(({ role }) => role === "user")!.content;
    const [, tool, args] = /^(\w+_\w+) ?(.*)$/.exec(asked) ?? [];
    if (tool && resultsIn(body).length === 0) return calling(tool, JSON.parse(args || "{}"));
    // Twice, as when a model calls for what was prefetched.
    if (asked.startsWith("Show my team") && resultsIn(body).length < 2)
      return calling("list_team_requests", {});
    if (asked === "Ask HR")
      return calling("raise_ticket", { category: "other", summary: "Cover for a clinic visit" });
    return { text: answers[tool ?? asked] ?? "Done." };
  };
}

test("after an erasure nothing stored holds the person, while another process has it open, and others keep the rest", async () => {
  const env = await company();
  const desk = await testDesk({ env });
  const { desk: worded, provider } = await scriptedDesk(
    puppet({
      list_team_requests: "Zofia wants time off for fertility reasons; Ben is moving house.",
      "Say that in German": "Sie hat einen Kinderwunsch.",
      get_holidays: "Christmas is next.",
      get_my_profile: "You manage someone who has a clinic visit.",
    }),
    { env },
  );
  const hers = await book(desk, "007", "2026-11-02", "An appointment at the IVF clinic");
  const decided = await book(desk, "007", "2026-10-06", "Second IVF visit");
  const bens = await book(desk, "7", "2026-11-03", "Moving house");
  const summary = "My payslip shows a bailiff's deduction";
  const ticket = await call(desk, "007", "raise_ticket", { category: "payroll", summary });
  await call(desk, "7", "raise_ticket", {
    category: "payroll",
    summary: "Zofia Quarrie has my locker key",
  });
  const { case_id } = await call(desk, "007", "report_concern", {
    summary: "I was cornered in the stockroom",
  });
  await call(desk, "007", "start_document", { kind: "employment_letter" });
  await call(desk, "007", "get_document");
  await desk.ask("hello", { as: "007", threadId: "own" });

  // Enough turns for a snapshot, as well as deltas before and after it.
  for (let turn = 0; turn < 16; turn++)
    await desk.ask("Show my team's leave requests", { as: "M1", threadId: "manager" });
  const approval = { request_id: decided.request_id, decision: "approve" };
  await call(desk, "M1", "decide_leave", approval, "once");
  await desk.ask("Who is out next week?", { as: "M1", threadId: "manager" });
  await desk.ask(`Approve ${bens.request_id}`, { as: "M1", threadId: "manager" });
  await desk.ask(`Approve ${hers.request_id}, good luck with the IVF`, {
    as: "M1",
    threadId: "card",
  });
  for (const message of [
    "list_team_requests",
    "Say that in German",
    "get_holidays",
    "get_my_profile",
  ])
    await worded.ask(message, { as: "M1", threadId: "model" });
  for (const message of ["Show my team's leave requests", "Ask HR"])
    await worded.ask(message, { as: "M1", threadId: "drafted" });
  await desk.ask("Show the ticket queue", { as: "H1", threadId: "hr" });
  await desk.ask(`Show ticket ${ticket.ticket_id}`, { as: "H1", threadId: "hr" });
  await desk.ask(`What is our policy on this: ${summary}`, { as: "H1", threadId: "pasted" });
  await desk.ask("Show my confidential cases", { as: "C1", threadId: "handler" });
  const conversation = await said(desk, "model");
  await call(desk, "M1", "raise_ticket", {
    category: "other",
    summary: "I need advice",
    conversation: conversation.slice(0, 900),
  });

  const trace =
    /Zofia|Quarrie|zq@| IVF|clinic|fertility|Kinderwunsch|bailiff|stockroom|%PDF|"007\\?"|:007\b/;
  for (const [thread, shown] of [
    ["manager", "IVF"],
    ["card", "Zofia"],
    ["drafted", "Cover for a clinic"],
    ["hr", "bailiff"],
    ["handler", "stockroom"],
  ])
    expect(JSON.stringify(await stateOf(desk, thread))).toContain(shown);

  const refused = await erase("007", env);
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining("is open")]);
  expect(refused.stderr).not.toMatch(/CASE-|Cleo|filed|author/);
  expect((await call(desk, "007", "list_tickets")).total).toBe(1);
  await call(desk, "C1", "reply_to_case", { case_id, message: "This is settled.", close: true });

  const { stdout, stderr } = await erase("007", env);
  expect(stdout + stderr).toMatch(/^Erased 007.*did not reach.*Backups/s);
  expect(found(await storedText(env), trace)).toEqual([]);
  for (const thread of ["own", "manager", "card", "hr", "pasted", "handler"])
    expect(found(JSON.stringify(await stateOf(desk, thread)), trace)).toEqual([]);

  expect((await said(desk, "manager")).match(/^- Ben Cole.*Moving house/gm)).toHaveLength(16);
  expect((await said(desk, "drafted")).match(/^- Ben Cole/gm)).toHaveLength(1);
  expect(await said(desk, "hr")).toContain("has my locker key");
  expect(await said(desk, "pasted")).toContain("What is our policy on this");
  expect(await said(worded, "model")).toMatch(/- Ben Cole.*Moving house.*Christmas is next/s);
  expect((await approveWaiting(desk, "manager", "M1")).calls.at(-1)?.result).toMatchObject({
    status: "approved",
  });
  expect((await approveWaiting(desk, "card", "M1")).calls.at(-1)?.result).toMatchObject({
    code: "not_found",
  });
  expect((await worded.ask("hello", { as: "M1", threadId: "model" })).answer).toBe("Done.");
  expect(found(JSON.stringify(provider.requests.at(-1)), trace)).toEqual([]);
  expect(found(await storedText(env), trace)).toEqual([]);
});

test("an erasure reaches threads that are paused inside a sub-agent, and a colleague's still finish", async () => {
  const env = await company();
  const direct = await testDesk({ env });
  const hers = await book(direct, "007", "2026-11-02", "An appointment at the clinic");
  const bens = await book(direct, "7", "2026-11-03", "Moving house");
  const approving = ({ request_id }: Record<string, string>) =>
    calling("decide_leave", { request_id, decision: "approve" });
  const booking = { leave_type: "Unpaid Leave", start: "2026-12-03", end: "2026-12-03" };
  // The main agent hands each message on as it is, and the sub-agent then takes these steps.
  const threads = [
    {
      id: "own",
      message: "Book 3 December for my IVF",
      steps: [calling("request_leave", { ...booking, note: "IVF" })],
    },
    {
      id: "hers",
      message: `Approve ${hers.request_id}, and wish her luck with the IVF`,
      steps: [approving(hers)],
    },
    {
      id: "bens",
      message: "Approve the house move",
      steps: [
        calling("list_team_requests"),
        { ...approving(bens), text: "Zofia's fertility treatment can wait." },
      ],
    },
    {
      // Only the subgraph holds this list: it waits for the question beside it.
      id: "question",
      message: "Find cover for Zofia Quarrie",
      steps: [{ calls: ["list_team_requests", "find_cover"].map((name) => ({ name, args: {} })) }],
    },
  ];
  const { tool } = spyTool("find_cover", "read", {
    group: "team",
    run: (_, { ask }) => ask({ message: "Who covers for Zofia Quarrie?", schema: {} }),
  });
  const { desk, provider } = await scriptedDesk(
    (body) => {
      const task = body.messages.findLast(({ role }: Body) => role === "user").content;
      const thread = threads.find(({ message }) => task.includes(message));
      const steps = body.tools.some((tool: Body) => tool.function.name === "ask_leave")
        ? [calling(thread?.id === "own" ? "ask_leave" : "ask_team", { task })]
        : thread?.steps;
      return steps?.[resultsIn(body).length] ?? { text: "Done." };
    },
    { env, tools: [tool], settings: { selection: { delegate: ["leave", "team"] } } },
  );
  for (const { id, message } of threads) {
    await desk.ask(message, { as: id === "own" ? "007" : "M1", threadId: id });
    const { tasks } = await desk.graph.getState({ configurable: { thread_id: id } });
    expect(tasks).toMatchObject([{ name: "delegate", interrupts: [{}] }]);
  }

  expect((await erase("007", env)).code).toBe(0);
  const trace = /Zofia|Quarrie|zq@| IVF|clinic|fertility|"007\\?"|:007\b/;
  expect(found(await storedText(env), trace)).toEqual([]);

  const sent = provider.requests.length;
  const results = async (thread: string) =>
    (await approveWaiting(desk, thread, "M1")).calls.map(({ result }) => result);
  expect(await results("bens")).toContainEqual(expect.objectContaining({ status: "approved" }));
  expect(await results("hers")).toContainEqual(expect.objectContaining({ code: "not_found" }));
  expect(found(JSON.stringify(provider.requests.slice(sent)), trace)).toEqual([]);
  expect(found(await storedText(env), trace)).toEqual([]);
});

test("a namesake keeps her records, her name and her place in other people's chats", async () => {
  const env = await company([
    ...STAFF,
    "8,Zofia Quarrie,other@example.com,M1,employee",
    "9,Ana Zofia Quarrie,ana@example.com,M1,employee",
    "R1,Rui Sato,rui@example.com,007,employee",
    "R2,Ida Lund,ida@example.com,8,employee",
  ]);
  const desk = await testDesk({ env });
  for (const [as, day, note] of [
    ["007", "05", "Hers"],
    ["8", "06", "Namesake's"],
    ["9", "07", "Longer"],
  ]) {
    const { request_id } = await book(desk, as, `2026-10-${day}`, note);
    await desk.ask("Show my team's leave requests", { as: "M1", threadId: "manager" });
    await call(desk, "M1", "decide_leave", { request_id, decision: "approve" });
  }
  await desk.ask("Who is out next week?", { as: "M1", threadId: "manager" });
  for (const as of ["8", "R1", "R2"]) await desk.ask("Who is my manager?", { as, threadId: as });
  await desk.ask("Book unpaid leave on 2026-11-02", { as: "R1", threadId: "R1" });
  const before = [await said(desk, "8"), await said(desk, "R2")];

  expect((await erase("007", env)).stdout).toContain("another employee");
  expect([await said(desk, "8"), await said(desk, "R2")]).toEqual(before);
  expect(found(JSON.stringify(await stateOf(desk, "R1")), /Zofia|zq@/)).toEqual([]);
  const manager = await said(desk, "manager");
  expect(manager).toMatch(
    /- Zofia Quarrie.*Namesake's.*- Ana Zofia Quarrie.*Longer.*Zofia Quarrie\*\*: Tue 6 Oct/s,
  );
  expect(found(manager, /Hers|5 Oct 2026 to Mon|\*\*: Mon 5 Oct/)).toEqual([]);
});

test("erasing a manager, an HR agent and a handler keeps what they did for others, and none of it passes to the id's next holder", async () => {
  const env = await company([
    ...STAFF.slice(0, 2),
    "C1,Cleo Marsh,cleo@example.com,,hr",
    "7,Ben Cole,ben@example.com,C1,employee",
  ]);
  let sent = 0;
  const tools = [
    defineTool({
      name: "send_flowers",
      description: "Sends flowers to the employee's manager.",
      input: { type: "object" },
      effect: "write",
      run: () => ({ order: ++sent, to: "Cleo Marsh" }),
    }),
  ];
  const desk = await testDesk({ env, tools });
  const { request_id } = await book(desk, "7", "2026-11-03", "Moving house", "booking");
  await call(desk, "C1", "decide_leave", { request_id, decision: "approve" });
  await call(desk, "7", "send_flowers", {}, "flowers");
  const { ticket_id } = await call(desk, "7", "raise_ticket", {
    category: "other",
    summary: "My desk wobbles",
  });
  await call(desk, "C1", "answer_ticket", {
    ticket_id,
    message: "A wedge is on its way. Cleo Marsh",
  });
  const { case_id } = await call(desk, "7", "report_concern", {
    summary: "The fire door is kept locked",
  });
  await call(desk, "C1", "reply_to_case", { case_id, message: "I will look into it." });
  for (const message of [
    "Who is my manager?",
    `Show ticket ${ticket_id}`,
    "Book unpaid leave on 2026-12-01",
  ])
    await desk.ask(message, { as: "7", threadId: "ben" });

  await importStaff(env, ["C1,Cleo Winter,cw@example.com,,hr"]);
  await desk.ask("Who is my manager?", { as: "7", threadId: "renamed" });

  expect((await erase("C1", env)).stdout).toContain("Take C1 out");
  expect(found(await storedText(env), /Cleo|Marsh|Winter|cleo@|cw@/)).toEqual([]);
  expect(await said(desk, "ben")).toContain("A wedge is on its way");
  expect(await book(desk, "7", "2026-11-03", "Moving house", "booking")).toMatchObject({
    request_id,
    duplicate: true,
  });
  expect(await call(desk, "7", "send_flowers", {}, "flowers")).toMatchObject({
    order: 1,
    duplicate: true,
  });
  expect((await approveWaiting(desk, "ben", "7")).calls.at(-1)?.result).toMatchObject({ ok: true });

  writeFileSync(
    join(env.HRDESK_HOME, "hrdesk.json"),
    JSON.stringify({ confidential: { handlers: ["H1"] } }),
  );
  await importStaff(env, ["C1,Nia Okoro,nia@example.com,,employee"]);
  const later = await testDesk({ env });
  const seen = JSON.stringify([
    await call(later, "7", "get_ticket", { ticket_id }),
    await call(later, "7", "get_cases", { case_id }),
    await call(later, "7", "get_my_profile"),
  ]);
  expect([seen.includes("Nia"), seen.includes("look into it")]).toEqual([false, true]);
  expect(await later.callTool("get_cases", { case_id }, { as: "C1" })).toMatchObject({ ok: false });
  await call(later, "H1", "get_cases", { case_id });
});
