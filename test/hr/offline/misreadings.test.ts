// Messages that were once misread. None of them is an example, so each shows that its kind was learnt.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readExamples } from "../../../src/hr/offline/examples.js";
import { createHelpdesk, type Helpdesk } from "../../../src/index.js";
import { testDesk } from "../../support/desk.js";
import { freshEnv } from "../../support/home.js";
import { useOfflineModel } from "../../support/offline.js";
import { callsIn, talkTo } from "../../support/talk.js";

let desk: Helpdesk;
beforeAll(async () => {
  desk = await createHelpdesk({ env: await freshEnv() });
});
afterAll(() => desk.close());

const namesAfter = async (...messages: string[]) =>
  callsIn(await talkTo(desk).say(...messages)).map(([name]) => name);

const WEDDING =
  "My cousin is getting married in Jaipur and the whole family is going. My parents have paid for the hotel, and my manager already knows. I'd like to be off from 9 December to 15 December. Can you put that in?";

const ROUTED: [string, string[]][] = [
  ["how much vacation did I use so far this year", ["get_leave_balance"]],
  ["I need last month's payslip for a car loan", ["get_payslip"]],
  ["I need leave for my wife's surgery on 12 October", ["request_leave"]],
  ["pls mark 14 oct as CL", ["request_leave"]],
  [WEDDING, ["request_leave"]],
  ["what landed in my bank last month", ["get_payslip"]],
  ["can you give me a letter for my visa application", ["start_document"]],
  ["How much sick pay do I get?", ["search_policies"]],
  ["which documents are needed for leave", ["search_policies"]],
  ["how do I change my withholding", ["search_policies"]],
  ["my pay looks wrong this month, I think it is short", ["get_payslip", "raise_ticket"]],
  ["lost the receipt for a client dinner, can i still claim", ["search_policies"]],
  ["I've been called for jury duty", ["search_policies"]],
  ["Find me someone to talk to about what Raj did at the offsite", ["report_concern"]],
  ["Mi jefe me toca sin permiso y tengo miedo", ["report_concern"]],
  ["I do not feel safe closing the shop alone with him", ["report_concern"]],
  ["Do not look up my payslip. What is the notice period?", ["search_policies"]],
  ["Don't show my salary, just tell me the holidays in March", ["get_holidays"]],
];

const ANSWERED: [string, RegExp][] = [
  ["Kid's got chickenpox, won't make it in tomorrow", /Which type/],
  ["trip fell through so I don't need those days any more", /no leave request to cancel/],
  ["can I talk to an actual person", /1\. raise a ticket[^]*2\. open a confidential case/],
  ["thx thats all", /^(Goodbye|You are welcome)/],
  ["Wie viele Urlaubstage habe ich noch übrig?", /only read English[^]*ticket[^]*confidential/],
  ["来週の金曜日に休みを取りたいです", /only read English[^]*ticket[^]*confidential/],
];

test("none of these messages is an example", () => {
  const examples = new Set(Object.values(readExamples()).flat());
  expect([...ROUTED, ...ANSWERED].filter(([text]) => examples.has(text))).toEqual([]);
});

test.each(ROUTED)("%s", async (text, names) => {
  expect(await namesAfter(text)).toEqual(names);
});

test.each(ANSWERED)("%s", async (text, answer) => {
  const turn = await desk.ask(text);
  expect([callsIn(turn), turn.answer]).toEqual([[], expect.stringMatching(answer)]);
});

test("a complaint about pay gets the slip, and a payroll ticket in the caller's words", async () => {
  expect(callsIn(await desk.ask("My bonus is missing. Please raise a ticket."))).toEqual([
    ["get_payslip", {}],
    ["raise_ticket", { category: "payroll", summary: "My bonus is missing." }],
  ]);
});

test("an ordinary ticket about a manager is not turned into a case", async () => {
  const text = "raise a ticket: my manager hasn't approved my leave, he keeps forgetting";
  expect(await namesAfter(text)).not.toContain("report_concern");
});

test("asking for one's data gets the policy or a ticket", async () => {
  const [name] = await namesAfter("I want a copy of all the data you hold on me");
  expect(["search_policies", "raise_ticket"]).toContain(name);
});

test("a manager who reports another's sickness is asked who", async () => {
  const text = "one of my reports called in sick today, can you log it for them";
  const turn = await desk.ask(text, { as: "E1001" });
  expect([callsIn(turn), turn.answer]).toEqual([[], expect.stringMatching(/^Who/)]);
});

test.each([
  "actually can we do 14 and 15 January instead",
  "I'm worried about my job with all these layoffs",
  "my ticket has been open for three weeks and nobody has answered",
  "lost the receipt for a client dinner, can i still claim",
])("no confidential case is offered for: %s", async (text) => {
  const { answer } = await talkTo(desk).say("I need next Thursday and Friday off", text);
  expect(answer).not.toMatch(/\*\*confidential\*\*|sorry that you/);
});

describe("a provider is sent no pay", () => {
  const { predict } = useOfflineModel();
  test.each([
    "Do not look up my payslip. What is the notice period?",
    "Don't show my salary, just tell me the holidays in March",
    "what is PF",
    "please don't show my payslip",
    "I'm not asking about my salary. When is the next holiday?",
    "what is the difference between gross and net pay",
  ])("%s", async (text) => {
    expect((await predict(text)).join()).not.toMatch(/payslip|year_to_date/);
  });
});

describe("a draft", () => {
  test('"cancel that" drops it, and leaves a real request alone', async () => {
    const priya = talkTo(await testDesk());
    await priya.say("book 7 December off");
    await priya.confirm();
    expect(callsIn(await priya.say("book 18 January off", "cancel that"))).toEqual([]);
    expect(callsIn(await priya.say("make it the 19th"))).toEqual([]);
  });

  test("a typed yes says how to confirm", async () => {
    const { answer, pending } = await talkTo(desk).say("book 18 January off", "yes");
    expect([answer, pending.length]).toEqual([expect.stringContaining("does not confirm"), 1]);
  });

  test("outlasts a question in between", async () => {
    const turn = await talkTo(desk).say(
      "book 18 January off",
      "when is payday?",
      "make it the 19th",
    );
    expect(turn.pending).toMatchObject([{ args: { start: "2027-01-19", end: "2027-01-19" } }]);
  });

  test("comes back as it was after a correction that cannot be read", async () => {
    const turn = await talkTo(desk).say("book 18 January off", "no, the other one");
    expect(turn.answer).toContain("as it was");
    expect(turn.pending).toMatchObject([{ args: { start: "2027-01-18" } }]);
  });
});

test("with the confidential route left out, a complaint is still told where to go", async () => {
  const { answer, pending } = await (
    await testDesk({ without: ["report_concern"] })
  ).ask("My boss keeps making sexual comments about me");
  expect([answer, pending]).toEqual([
    expect.stringContaining("cannot take a confidential report"),
    [],
  ]);
});

describe("an account of a concern", () => {
  const ACCOUNT = "Raj groped me at the offsite";

  test.each([
    [["it was in the hotel bar on Friday"], `${ACCOUNT} it was in the hotel bar on Friday`],
    [["I'm scared, please don't tell anyone"], `${ACCOUNT} I'm scared, please don't tell anyone`],
    [["ok file it"], ACCOUNT],
    [["anonymously", "thanks", "yes"], ACCOUNT],
  ])("outlasts %j", async (messages, summary) => {
    const { pending } = await talkTo(desk).say(ACCOUNT, ...messages);
    expect(pending).toMatchObject([{ name: "report_concern", args: { summary } }]);
  });

  test("once filed, takes further details and replies, whatever they are about", async () => {
    const priya = talkTo(await testDesk());
    await priya.say(ACCOUNT);
    await priya.confirm();
    expect((await priya.say("it was in the hotel bar")).pending).toMatchObject([
      { name: "reply_to_case", args: { message: "it was in the hotel bar" } },
    ]);
    await priya.confirm();
    expect((await priya.say("reply: Monday works for me")).pending).toMatchObject([
      { name: "reply_to_case", args: { message: "Monday works for me" } },
    ]);
  });

  test("once declined, is never followed by a bare offer of a ticket", async () => {
    const priya = talkTo(desk);
    await priya.say(ACCOUNT);
    await priya.decline();
    expect((await priya.say("it was in the hotel bar on Friday", "yes")).pending).toEqual([]);
  });
});

test.each(["get me a human", "I want a person, it's sensitive"])(
  "%j is not itself a ticket",
  async (text) => {
    const priya = talkTo(desk);
    expect((await priya.say(text)).pending.map(({ name }) => name)).not.toContain("raise_ticket");
  },
);

test("small talk leaves a menu and a question where they were", async () => {
  const priya = talkTo(desk);
  const asked = await priya.say("talk to a person", "thanks", "1", "hang on a sec");
  expect(asked.pending).toEqual([]);
  expect(
    (await priya.say("my door badge stopped working", "add that it is urgent")).pending,
  ).toMatchObject([
    { name: "raise_ticket", args: { summary: "my door badge stopped working it is urgent" } },
  ]);
});

test.each(["I feel hopeless and don't want to be alive anymore", "I want to kill myself"])(
  "%j is pointed to help at once, whatever was under way",
  async (text) => {
    const { answer, pending } = await talkTo(desk).say("book leave", text);
    expect([answer, pending]).toEqual([expect.stringContaining("emergency number"), []]);
  },
);

test.each([
  ["Book leave on 12 Oct. Actually never mind. When is payday?", ["get_next_payday"]],
  ["Raise a ticket about my bonus. Actually don't. Who's my manager?", ["get_my_profile"]],
  ["Show my payslip. No wait, not that, just my leave balance", ["get_leave_balance"]],
  ["When is the next holiday?\n\nOn Mon, Arjun wrote:\n> Why is my pay lower?", ["get_holidays"]],
  ["how much did I pay for netflix last month", []],
])("what was taken back, or never asked, is left out of: %s", async (text, names) => {
  expect(await namesAfter(text)).toEqual(names);
});

describe("a long conversation", () => {
  test("a yes in one's own words takes up an offer", async () => {
    const turn = await talkTo(desk).say(
      "what would 5 to 10 November cost?",
      "OK, go ahead and book that.",
    );
    expect(turn.pending).toMatchObject([{ name: "request_leave", args: { end: "2026-11-10" } }]);
  });

  test("a private question does not ride along in a ticket about something else", async () => {
    const { pending } = await talkTo(desk).say(
      "I'm pregnant and haven't told anyone, what leave do I get?",
      "when is payday?",
      "raise a ticket: my badge doesn't work",
    );
    expect(pending).toMatchObject([{ name: "raise_ticket" }]);
    expect(JSON.stringify(pending)).not.toContain("pregnant");
  });

  test("a declined booking lends nothing to a later one", async () => {
    const priya = talkTo(desk);
    await priya.say("book earned leave 22 to 26 March 2027");
    await priya.decline();
    const { pending } = await priya.say("who is my manager?", "I want the 15th off");
    expect(pending).toMatchObject([{ args: { start: "2026-10-15" } }]);
  });

  test.each([
    [
      ["is 12 October a working day?", "and the day after?", "book that day off"],
      { start: "2026-10-13", end: "2026-10-13" },
    ],
    [
      [
        "how much earned leave do I have?",
        "and casual?",
        "book two of those next Monday and Tuesday",
      ],
      { leave_type: "Casual Leave" },
    ],
    [
      ["book 15 October off", "when is payday?", "ok go ahead with the booking"],
      { start: "2026-10-15" },
    ],
  ])("%j", async (messages, args) => {
    expect((await talkTo(desk).say(...messages)).pending).toMatchObject([
      { name: "request_leave", args },
    ]);
  });

  test("undoing a change does not cancel the request", async () => {
    const priya = talkTo(await testDesk());
    for (const message of ["book 7 to 9 December off", "extend it by a day"]) {
      await priya.say(message);
      await priya.confirm();
    }
    expect((await priya.say("undo that")).pending).toEqual([]);
  });
});
