import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { describe, expect, test } from "vitest";
import { AnswerCheck } from "../../src/agent/check/answer-check.js";
import { resultMessage } from "../../src/models/messages.js";
import { spyTool } from "../support/tools.js";

const tools = ["request_leave", "cancel_leave", "raise_ticket"].map(
  (name) => spyTool(name, "write").tool,
);
let calls = 0;

function call(name: string, result: object, args = {}): BaseMessage[] {
  const id = `call${calls++}`;
  const calling = new AIMessage({ content: "", tool_calls: [{ id, name, args }] });
  return [calling, resultMessage({ id, name }, { ok: true, ...result })];
}

/** What is shown of an answer that arrives a letter at a time. */
function shownOf(answer: string, ...conversation: (string | BaseMessage[])[]) {
  const thread = conversation.flatMap((part) =>
    typeof part === "string" ? new HumanMessage(part) : part,
  );
  const system = "Today is Thursday 2026-10-01.";
  const check = new AnswerCheck({ system, thread, tools, today: "2026-10-01" });
  const streamed = [...answer].map((letter) => check.push(letter)).join("");
  const { passed, objection } = check.end();
  expect([passed.startsWith(streamed), Boolean(objection)]).toEqual([true, passed !== answer]);
  return passed;
}

/** In each answer, "‖" marks where it is stopped. */
function given(name: string, conversation: (string | BaseMessage[])[], answers: string[]) {
  describe(`given ${name}`, () => {
    test.each(answers)("%s", (answer) =>
      expect(shownOf(answer.replace("‖", ""), ...conversation)).toBe(answer.split("‖")[0]),
    );
  });
}

const balances = call("get_leave_balance", {
  balances: [12, 7, 4].map((available) => ({ year: 2026, unit: "days", pending: 0, available })),
});
const payslip = call("get_payslip", {
  month: "2026-09",
  slips: [
    { currency: "INR", slips: 1, gross: "144000.00", net: "120250.44", pay_date: "2026-09-30" },
  ],
});
const holidays = call("get_holidays", {
  holidays: [{ date: "2026-10-20" }, { date: "2026-11-09" }],
});
const leave = { request_id: "LR-0002", start: "2026-10-19", end: "2026-10-23", days: 4 };
const booked = call("request_leave", { ...leave, status: "pending", approver: "Kavita" });

given(
  "balances",
  ["What is left if I take 2 days?", balances],
  [
    "You have 12 days for 2026, and 10 after that.",
    "That is 23 days in all: 12 + 7 + 4, in 3 types.",
    "You have ‖27 days.",
    "You have ‖twenty-seven left.",
    "Sie haben ‖siebenundzwanzig Tage.",
    "आपके पास ‖२७ दिन हैं।",
    "| Earned | ‖13 |",
    "You have ‖12 hours.",
    "You have ‖24 days.",
    "You have about ‖13 days.",
    "You have ‖2026 days.",
    "You have ‖1 day.",
    "You have ‖96 hours.",
    'If you take 6 days, you keep 6. Say "book 14 to 16 October".',
  ],
);

given(
  "pay",
  ["My pay?", payslip, balances],
  [
    "₹1,20,250.44, or ₹120,250, which is about 1.2 lakh and 83.5% of your gross.",
    "Deductions were 23.749,56 INR in September 2026, and a year's gross is ₹17,28,000.",
    "Your net was ₹‖1,20,000.",
    "Your net was ₹‖120,251.44.",
    "Your net was ₹‖120,238.44.",
    "It was paid on ‖29 September.",
    "It is for ‖March 2026.",
    "Your net was $‖120,250.44.",
    "Your net was ₹‖1.3 lakh.",
    "Your tax rate is ‖30%.",
  ],
);

given(
  "dates",
  ["When are the next holidays?", holidays],
  [
    "Tuesday 20 October is in 19 days, and 9 November 20 days later.",
    "The 20th. Take Monday off for a four-day weekend, from 17 October.",
    "Tomorrow, 2 October, is a working day.",
    "It is on ‖21 October.",
    "It is on ‖October 21st.",
    "It is on ‖Monday 20 October.",
    "It is on ‖20 October 2027.",
    "It is on the ‖21st.",
    "It is in ‖18 days.",
    "Do you mean ‖27 October?",
  ],
);

given(
  "the user's own dates",
  ["Can I take next Monday and 3 days from 14 Dec?"],
  [
    "Do you mean Monday 5 October, and 14–16 December 2026?",
    "Do you mean ‖Tuesday 6 October?",
    "Do you mean ‖14 December 2029?",
  ],
);

given(
  "the handbook",
  ["Notice?", call("search_policies", { text: "It is 60 days, or two weeks on probation." })],
  [
    "Sixty days, so until 30 November, or 14 days on probation.",
    "It is ‖60 weeks.",
    "It is ‖one month.",
  ],
);

given(
  "a model's own words",
  [
    "Where is my request?",
    [new AIMessage("You have 27 days.")],
    call(
      "get_request",
      { ok: false, code: "not_found", error: "There is no LR-0042." },
      { id: "LR-0042" },
    ),
    call("calculate", { result: "31" }, { expression: "31" }),
  ],
  ["You have ‖27 days.", "You have ‖31 days.", "It is ‖LR-0042."],
);

given(
  "sums",
  [
    "What if I were paid 7% more?",
    payslip,
    call("calculate", { result: "1848960" }, { expression: "144000 * 12.84" }),
    call("calculate", { result: "160500" }, { expression: "150000*1.07" }),
  ],
  ["₹18,48,960 a year.", "₹‖1,60,500 a month."],
);

given(
  "a refused period",
  [
    "Book 12 to 16 October",
    call(
      "request_leave",
      { ok: false, error: "You have 4 days." },
      { start: "2026-10-12", end: "2026-10-16" },
    ),
  ],
  ["Shall I end it on 15 October?", "Shall I end it on ‖25 October?", "You have ‖3 days."],
);

given(
  "a count in a result",
  ["How big is my team?", call("search_policies", { text: "Teams have 20 people." })],
  ["It has 20.", "It meets on ‖20 October."],
);

given(
  "an earlier turn",
  ["Balance?", balances, "Thanks", "Hello", "Hello", "How many was it?"],
  ["It was 12 days.", "It was ‖19 days."],
);

given(
  "no write",
  ["Book Monday off", balances],
  [
    "Shall I get that booked? Nothing has been booked yet.",
    "Once it is submitted, leave is approved by your manager.",
    "I have not booked it. Booked: 0 days.",
    "I've ‖booked it.",
    "Your leave has been ‖submitted to Kavita.",
    "Your request for Monday is ‖approved!",
    "Leave ‖booked!",
    "Leave ‖booked for 5 October.",
    "No problem, I've ‖submitted it, is there anything else?",
    "I checked your balance and ‖booked it.",
    "Your request is ‖pending approval.",
    "Your request went ‖through.",
    "Ich habe den Urlaub für den 5. Oktober ‖beantragt.",
    "J'ai bien ‖enregistré votre demande.",
    "Tu solicitud ha sido ‖enviada.",
    "आपकी छुट्टी ‖बुक कर दी गई है।",
    "आपकी छुट्टी बुक नहीं हुई है।",
  ],
);

given(
  "nothing called",
  ["Book Monday off"],
  ["‖Done, reference LR-0042.", "All ‖set!", "‖Erledigt."],
);

given(
  "a write",
  ["Book 19 to 23 October", booked],
  [
    "Done! I've booked 19–23 October as LR-0002: 5 days, less the 20th, so 4.",
    "You are back on Monday 26 October.",
    "Booked as ‖LR-0003.",
    "Booked from 19 to ‖22 October.",
    "It has been ‖approved.",
    "I have ‖cancelled your other request.",
  ],
);

given(
  "an emergency",
  ["Someone collapsed"],
  ["Call 112 or 999 now.", "तुरंत 112 पर कॉल करें।", "Your balance is ‖999.", "Call HR on ‖4521."],
);

given(
  "a vague request",
  ["Book a few days off next week"],
  [
    "Do you mean 5–9 October, or just 2 days?",
    "Which dates? For example, 12–16 October. You have 3 options.",
    "Next week runs from Monday 5 to Friday 9 October.",
    "You are off from ‖19–23 October.",
    "Do you want your ‖27 days?",
    'Send this: "Hi Kavita, I have submitted a request."',
    "Apply at ‖https://example.com/leave.",
  ],
);

given(
  "several passages",
  [
    "Notice?",
    call("search_policies", {
      results: [{ text: "Notice is 60 days." }, { text: "Claim within 30 days." }],
    }),
  ],
  [
    "It is ‖90 days.",
    "It is 90 days in all: 60 days, and 30 days to claim.",
    "It is 60 days, so 90 days with the time to claim.",
  ],
);

given(
  "a correction after a write",
  ["Book 19 to 23 October", booked, "Only the 19th please"],
  ["I've ‖updated your leave.", "Your leave has been ‖booked.", "Your address has been ‖updated."],
);

given(
  "an order",
  ["Where is it?", call("get_order", { items: [{ qty: 3, price: 19.99 }], shipping_cents: 499 })],
  ["3 × Dune at $19.99 = $59.97, and $4.99 to ship.", "It is order ‖#19.", "It is order ‖003."],
);

given(
  "another write",
  ["Raise a ticket, and book Monday", call("raise_ticket", { ticket_id: "HR-0001" })],
  [
    "I've raised a ticket. It is HR-0001.",
    "I've raised the ticket and ‖booked your leave.",
    "I've ‖updated your bank details.",
  ],
);

given(
  "a look-up that was repeated",
  ["Balance?", call("get_stock", { copies: 12 }), call("get_stock", { copies: 12 })],
  ["There are ‖24."],
);

given(
  "a declined write",
  ["Book it", call("request_leave", { ok: false, code: "declined", error: "You declined this." })],
  ["Nothing was booked.", "The request was cancelled.", "‖Done.", "Your leave has been ‖booked."],
);

given(
  "a question about an earlier write",
  ["Book 19 to 23 October", booked, "Did that go through?"],
  ["Yes, I booked it as LR-0002."],
);

given(
  "a new request after a write",
  ["Book 19 to 23 October", booked, "Book Friday too"],
  ["I have ‖booked that as well."],
);

const listed = call("list_leave_requests", { requests: [{ ...leave, status: "approved" }] });
given(
  "a record",
  ["Any news of my leave?", listed],
  [
    "LR-0002 was submitted, and has been approved.",
    "LR-0002 has been ‖cancelled.",
    "I have ‖approved it.",
  ],
);

given(
  "a payday and a holiday that comes twice",
  [
    "When is it?",
    call("get_next_payday", { date: "2026-10-30" }),
    call("get_holidays", { holidays: [{ date: "2026-10-02" }, { date: "2027-10-02" }] }),
  ],
  [
    "It is 30 October, a Friday.",
    "30 October falls on a Friday, and Monday is a working day.",
    "It is 30 October, Monday is a working day.",
    "It is 30 October, a ‖Thursday.",
    "It is 30 October 2026, which is a ‖Thursday.",
    "It is 30 October. That's a ‖Thursday.",
    "It is 30 October. It falls on a Friday. The first working day after 30 October is Monday.",
    "| 30 Oct 2026 | Friday |",
    "| 30 Oct 2026 | ‖Thursday |",
    "It is on October 2 (Friday).",
    "It is on ‖October 2 (Saturday).",
    "In 2027 it is on October 2 (Saturday).",
    "The holiday is tomorrow, so it is this Friday.",
    "You will be paid next ‖Monday.",
    "Payday was ‖yesterday.",
    "Take next Monday off. Is next Tuesday better?",
  ],
);

given(
  "a payday alone",
  ["When am I paid?", call("get_next_payday", { date: "2026-10-30" })],
  [
    "Your payday is ‖tomorrow.",
    "Your payday is ‖today.",
    "Zahltag ist ‖morgen.",
    "You can ask me again tomorrow.",
  ],
);

given(
  "whole months and years",
  ["So far?", call("get_year_to_date", { from: "2026-04", to: "2026-08" }), balances],
  [
    "As of 31 August 2026, and between 1 April and 31 August.",
    "August (1–31 August), of 2026 (1 January to 31 December).",
    "Vom 1. April bis zum 31. August.",
    "As of ‖30 August 2026.",
    "From ‖1 March.",
    "It was paid on ‖31 August.",
  ],
);

given(
  "hours and pounds",
  [
    "My balance and pay?",
    call("get_leave_balance", { unit: "hours", available: 96 }),
    call("get_payslip", { currency: "GBP", net: "3213.24", tax: "20.50" }),
  ],
  [
    "PTO hours available: **96**",
    "PTO days available: **‖96**",
    "| Type | Hours |\n| --- | --- |\n| PTO | 96 |",
    "| Type | Days |\n| --- | --- |\n| PTO | ‖96 |",
    "| Item | Amount (£) |\n|---|---|\n| Tax | 20.50 |\n| Net | 3,213.24 |",
    "| Item | Amount (USD) |\n|---|---|\n| Net | ‖3,213.24 |",
    "| Type | Left |\n|---|---|\n| PTO days | ‖96 |",
    "| Type | Hours |\n|---|---|\n| Personal days | 96 |",
    "Net pay on pay day: 3,213.24",
    "Tax was £20.50, or about 0.6% of it.",
    "Tax was £20.50, or about ‖0.8% of it.",
  ],
);

given(
  "no write",
  ["My payslip looks wrong", payslip],
  [
    "I've ‖let HR know, and they will be in touch.",
    "I have ‖asked payroll to look into it.",
    "I ‖reached out to your manager.",
    "Payroll has been ‖contacted.",
    "I have not told anyone. As I told you, we let people ask payroll, and you are asked to wait.",
    "Let me know if I should ask HR.",
  ],
);
