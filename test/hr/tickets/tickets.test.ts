import { expect, test } from "vitest";
import { TicketStore } from "../../../src/hr/tickets/store.js";
import { hrdesk } from "../../support/cli.js";
import { previewOf, rendered } from "../../support/inspect-tool.js";
import { testToolbox } from "../../support/toolbox.js";

const TICKET = { category: "payroll", summary: "My September bonus is missing" };
const FIRST = { ticket_id: "HR-0001" };

async function withTicket() {
  const box = await testToolbox();
  await box.call("E1042", "raise_ticket", TICKET, "first");
  return box;
}

test("from real processes: the same ticket is one, a reworded retry is one, two requests are two", async () => {
  const { env, call } = await testToolbox();
  const raise = async (as: string, summary: string, requestId?: string) => {
    const args = ["tool", "raise_ticket", JSON.stringify({ ...TICKET, summary }), "--as", as];
    const { stdout } = await hrdesk(requestId ? [...args, "--request-id", requestId] : args, env);
    return JSON.parse(stdout);
  };
  const outcome = async (...raised) => {
    const results = await Promise.all(raised);
    const tickets = new Set(results.map((result) => result.ticket_id)).size;
    return { tickets, duplicates: results.filter((result) => result.duplicate).length };
  };
  const { summary } = TICKET;
  const one = { tickets: 1, duplicates: 1 };
  expect(await outcome(raise("E1042", summary), raise("E1042", summary))).toEqual(one);
  expect(
    await outcome(raise("E1043", summary, "a"), raise("E1043", "No bonus was paid", "a")),
  ).toEqual(one);
  expect(await outcome(raise("E2001", summary, "a"), raise("E2001", summary, "b"))).toEqual({
    tickets: 2,
    duplicates: 0,
  });
  expect(await call("E9001", "list_ticket_queue")).toMatchObject({ total: 4 });
});

test("a retry's new wording is kept once, and another category is another ticket", async () => {
  const { call } = await withTicket();
  const retry = (fields: object) =>
    call("E1042", "raise_ticket", { ...TICKET, ...fields }, "first");
  await retry({ summary: TICKET.summary.toUpperCase() });
  await retry({ summary: "No bonus was paid" });
  expect(await retry({ summary: "No bonus was paid" })).toMatchObject({
    ...FIRST,
    duplicate: true,
  });
  expect((await call("E1042", "get_ticket", FIRST)).messages).toMatchObject([
    { text: "No bonus was paid" },
  ]);
  expect(await retry({ category: "leave" })).toMatchObject({ ticket_id: "HR-0002" });
});

test("the hand-off is shown in full before it is sent, and HR reads the same", async () => {
  const box = await testToolbox();
  const args = { ...TICKET, conversation: "Asked about September.\n".repeat(80).trim() };
  expect(await previewOf(box, "E1042", "raise_ticket", args)).toContain(args.conversation);
  await box.call("E1042", "raise_ticket", args);
  expect(await box.call("E9001", "get_ticket", FIRST)).toMatchObject(args);
});

test("a ticket is answered, closed, reopened and closed again", async () => {
  const box = await withTicket();
  const status = async () => (await box.call("E1042", "get_ticket", FIRST)).status;
  await rendered(box, "E9001", "answer_ticket", { ...FIRST, message: "It is in *October's* pay" });
  expect(await rendered(box, "E1042", "get_ticket", FIRST)).toContain(
    String.raw`**Helen Adeyemi**, 2026-10-01: It is in \*October's\* pay`,
  );
  expect(await rendered(box, "E1042", "list_tickets", { status: "open" })).toContain("answered");
  const reply = { ...FIRST, message: "Still missing" };
  for (let round = 0; round < 2; round++) {
    await rendered(box, "E9001", "close_ticket", FIRST);
    expect(await status()).toBe("closed");
    expect(await rendered(box, "E9001", "list_ticket_queue")).toContain("none");
    expect(await previewOf(box, "E1042", "reply_to_ticket", reply)).toContain("reopen");
    await rendered(box, "E1042", "reply_to_ticket", reply);
    expect(await status()).toBe("open");
  }
  expect(await box.call("E1042", "reply_to_ticket", reply)).toMatchObject({ duplicate: true });
});

test("a late retry adds nothing, but the same words after closing are a new ticket", async () => {
  const { call } = await testToolbox();
  const reply = () => call("E1042", "reply_to_ticket", { ...FIRST, message: "Any news?" }, "r");
  await call("E1042", "raise_ticket", TICKET);
  await reply();
  await call("E9001", "answer_ticket", { ...FIRST, message: "Paid", close: true });
  expect(await reply()).toMatchObject({ duplicate: true });
  expect(await call("E9002", "close_ticket", FIRST)).toMatchObject({ code: "rejected" });
  expect(await call("E1042", "raise_ticket", TICKET)).toMatchObject({ ticket_id: "HR-0002" });
});

test("an HR agent does not work their own ticket", async () => {
  const { call } = await testToolbox();
  await call("E9001", "raise_ticket", TICKET);
  const answer = { ...FIRST, message: "Approved" };
  expect(await call("E9001", "list_ticket_queue")).toMatchObject({ total: 0 });
  expect(await call("E9001", "answer_ticket", answer)).toMatchObject({ code: "forbidden" });
  expect(await call("E9001", "close_ticket", FIRST)).toMatchObject({ code: "forbidden" });
  expect(await call("E9002", "answer_ticket", answer)).toMatchObject({ status: "answered" });
});

test("messages sent at once are all kept", async () => {
  const { call } = await withTicket();
  const send = (message: string) => call("E1042", "reply_to_ticket", { ...FIRST, message });
  const sent = await Promise.all(["a", "b", "c", "d"].map(send));
  expect(sent.map((result) => result.message_number).sort()).toEqual([1, 2, 3, 4]);
});

test("lists are paged, with those who wait for HR first", async () => {
  const { call, core } = await withTicket();
  const store = new TicketStore(core.database, core.config.clock);
  for (let count = 0; count < 24; count++) {
    await store.create({ employee_id: "E1042", ...TICKET, conversation: null });
  }
  await store.setStatus("HR-0001", "answered");
  const page = await call("E9001", "list_ticket_queue");
  expect(page).toMatchObject({ total: 25, next_page: 2, tickets: { length: 20 } });
  expect(page.tickets[0]).toMatchObject({ ticket_id: "HR-0002", raised_by: "Priya Nair (E1042)" });
  const last = await call("E9001", "list_ticket_queue", { page: 2 });
  expect(last.tickets.at(-1)).toMatchObject(FIRST);
  expect(last.next_page).toBeUndefined();
  expect((await call("E1042", "list_tickets")).tickets[0].ticket_id).toBe("HR-0025");
});

test("a full ticket shows its newest messages whole, and takes no more", async () => {
  const { call, core } = await withTicket();
  const store = new TicketStore(core.database, core.config.clock);
  const ticket = await store.byId("HR-0001");
  for (let number = 1; number <= 200; number++) {
    await store.addMessage(ticket, "E9001", String(number).padEnd(2000, "."));
  }
  const newest = await call("E1042", "get_ticket", FIRST);
  expect(newest.truncated).toBeUndefined();
  expect(newest.messages.at(-1).text).toMatch(/^200\./);
  const oldest = await call("E1042", "get_ticket", { ...FIRST, page: 25 });
  expect(oldest.messages[0].text).toMatch(/^1\./);
  expect(await call("E1042", "reply_to_ticket", { ...FIRST, message: "More" })).toMatchObject({
    code: "rejected",
  });
});

test.each(["too short", " ".repeat(20), "x".repeat(301), "Clear \u001b[2J the screen"])(
  "the summary %j is refused",
  async (summary) => {
    const { call } = await testToolbox();
    expect(await call("E1042", "raise_ticket", { ...TICKET, summary })).toMatchObject({
      code: "invalid_arguments",
    });
  },
);
