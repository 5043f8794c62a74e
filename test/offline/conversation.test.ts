import { expect, test } from "vitest";
import { testDesk } from "../support/desk.js";
import { callsIn, talkTo } from "../support/talk.js";

const monday = { leave_type: "Earned Leave", start: "2026-10-05", end: "2026-10-05" };

test("answers two questions, from the MCP server and a local tool", async () => {
  const desk = await testDesk();
  const turn = await desk.ask(
    "Is 2026-10-20 a working day? If not, how much earned leave do I have?",
  );
  expect(turn.calls.map(({ name }) => name)).toEqual([
    "company-calendar__is_working_day",
    "get_leave_balance",
  ]);
  expect(turn.answer).toMatch(/Dussehra[^]*12 days/);
});

test("an employee books leave, the manager approves it, and the balance is lower", async () => {
  const desk = await testDesk();
  const [priya, manager] = [talkTo(desk), talkTo(desk, "E1001")];
  expect((await priya.say("book leave")).answer).toContain("Which dates?");
  expect(callsIn(await priya.say("next Monday"))).toEqual([["request_leave", monday]]);
  await priya.confirm();

  expect((await manager.say("what is waiting for my approval?")).answer).toContain("Priya Nair");
  expect((await manager.say("That's fine, approve it.")).answer).toContain("Which request");
  await manager.say("Priya's");
  expect((await manager.confirm()).answer).toMatch(/Priya Nair.*approved/);

  expect((await priya.say("has it been approved?")).answer).toContain("approved");
  expect((await priya.say("how much earned leave do I have now?")).answer).toContain("11 days");
  await priya.say("cancel my leave");
  expect((await priya.confirm()).answer).toContain("cancelled");
});

test("follows up on the last question", async () => {
  const desk = await testDesk();
  const after = async (...messages: string[]) => callsIn(await talkTo(desk).say(...messages));
  expect(await after("holidays in October", "and in November?", "December?")).toEqual([
    ["get_holidays", { month: 12, year: 2026 }],
  ]);
  expect(await after("my earned leave", "what about casual?")).toEqual([
    ["get_leave_balance", { leave_type: "Casual Leave" }],
  ]);
  expect(await after("payslip for August", "what about holidays in November?")).toEqual([
    ["get_holidays", { month: 11, year: 2026 }],
  ]);
  expect(await after("payslip for August", "the one before")).toEqual([
    ["get_payslip", { month: "2026-07" }],
  ]);
  expect(await after("book Tuesday off", "actually make it Monday")).toEqual([
    ["request_leave", monday],
  ]);
  expect(await after("preview leave on Monday", "yes")).toEqual([["request_leave", monday]]);
  expect(await after("book leave", "what's my balance?", "Monday")).toEqual([
    ["request_leave", monday],
  ]);
  expect(await after("book leave for 2 days", "Monday")).toEqual([
    ["request_leave", { ...monday, end: "2026-10-06" }],
  ]);
  expect(await after("book study leave on Monday", "earned then")).toEqual([
    ["request_leave", monday],
  ]);
  expect(await after("book leave", "never mind")).toEqual([]);
  expect(await after("what is the notice period?", "ok")).toEqual([]);
  expect(await after("raise a ticket", "show my tickets")).toEqual([["list_tickets", {}]]);
});

test('"it" is the request just made, and a typed yes is asked to confirm again', async () => {
  const priya = talkTo(await testDesk());
  await priya.say("book 7 December off");
  await priya.confirm();
  expect((await priya.say("book 14 December off", "yes")).pending).toHaveLength(1);
  const { calls } = await priya.confirm();
  expect(callsIn(await priya.say("cancel it"))).toEqual([
    ["cancel_leave", { request_id: calls[0]?.result.request_id }],
  ]);
});

test("when unsure it offers a ticket, which carries the conversation and no pay", async () => {
  const priya = talkTo(await testDesk());
  const unsure = await priya.say("show my payslip", "can I keep a parrot at my desk");
  expect(unsure.answer).toContain("ticket");
  const [ticket] = (await priya.say("yes")).pending;
  expect(ticket?.args.summary).toBe("can I keep a parrot at my desk");
  expect(ticket?.args.conversation).toMatch(/^Asked: "show my payslip"\D+$/);
  expect((await priya.confirm()).answer).toContain("HR-0001");
});

test("words a failure for a person, without its hint", async () => {
  const { answer } = await (await testDesk()).ask("payslip for March 2020");
  expect(answer).toMatch(/^There is no payslip for March 2020\./);
  expect(answer).not.toContain("Offer one");
});

test("greets, and lists only what the caller may do", async () => {
  const desk = await testDesk();
  expect((await desk.ask("hello")).answer).toMatch(/^Hello, Priya/);
  expect((await desk.ask("what can you do?")).answer).not.toContain("who is out");
  expect((await desk.ask("what can you do?", { as: "E1001" })).answer).toContain("who is out");
});
