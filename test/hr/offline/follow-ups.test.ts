import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { loadConfig } from "../../../src/app/config.js";
import { type Core, openCore } from "../../../src/app/core.js";
import { openToolbox, type Toolbox } from "../../../src/app/toolbox.js";
import type { Fields } from "../../../src/common/json.js";
import { monthsNext } from "../../../src/hr/calendar/spoken-months.js";
import { toolNamed } from "../../../src/offline/domain.js";
import type { Utterance } from "../../../src/pipeline/tool.js";
import { testDesk } from "../../support/desk.js";
import { freshEnv } from "../../support/home.js";
import { callsIn, talkTo } from "../../support/talk.js";

let core: Core;
let toolbox: Toolbox;
beforeAll(async () => {
  core = await openCore(loadConfig({ env: await freshEnv() }));
  toolbox = openToolbox(core);
});
afterAll(() => core.close());

/**
 * Reads "question > follow-up > …" with the real tools and their guides but no router, so that
 * training changes nothing here. It is 1 October 2026. Gives the last calls' values, or their answer.
 */
async function follow(first: string, conversation: string) {
  const [, as = "E1042", turns = ""] = /^(?:(E\d+): )?(.*)/.exec(conversation) ?? [];
  const { domain, callerOf } = core.subject();
  const user = await callerOf(as);
  const tools = await toolbox.catalogue.toolsFor(user);
  const earlier: Utterance["earlier"][number][] = [];
  const lines: string[] = [];
  let [name, draft, answer] = [first, [] as Fields[], undefined as string | undefined];
  for (const line of turns.split(" > ")) {
    const said = { text: [...lines, line].join("\n"), user, earlier: [...earlier] };
    const next = lines.push(line) === 1 ? first : domain.guides[name].leadsTo?.(line);
    const guide = domain.guides[(name = next ?? name)];
    const filled = await (next ? guide.fill?.(said) : guide.revise?.(said, draft));
    if (!filled || "ask" in filled) return { calls: filled?.ask, answer: undefined };
    draft = [filled.args].flat();
    const tool = toolNamed(tools, name)!;
    for (const args of tool.effect === "read" ? draft : []) {
      const result = await toolbox.callTool(tool.name, args, { user });
      if (result.ok) earlier.push({ name: tool.name, args, result });
      answer = result.ok ? guide.answer?.(result, said) : undefined;
    }
  }
  const values = draft.map((args) => Object.values(args).join(" ") || "default").join(", ");
  return { calls: name === first ? values : `${name} ${values}`, answer };
}

const rows = (table: Record<string, (string | undefined)[][]>) =>
  Object.entries(table).flatMap(([tool, some]) =>
    some.map(([turns, right]) => [turns!, right, tool] as const),
  );

test.each(
  rows({
    get_payslip: [
      ["my payslip > and the month before? > and before that > again", "2026-06"],
      ["payslip for June > the one after", "2026-07"],
      ["payslip for June > a couple of months earlier", "2026-04"],
      ["payslip for June > two months after July", "2026-09"],
      ["payslip for June > next month", "2026-07"],
      ["payslip for June > and the previous month?", "2026-05"],
      ["payslip for June > go back two months", "2026-04"],
      ["payslip for June > and last month?", "2026-09"],
      ["payslip for June > and the latest?", "default"],
      ["payslip for June > same month last year", "2025-06"],
      ["payslip for June > what about 2025 > and March?", "2025-03"],
      ["payslip for December 2024 > and January?", "2025-01"],
      ["payslip for March > June and July > the month before", "2026-05"],
      ["payslip for May > oops, I meant April not May", "2026-04"],
      ["payslip for May > and before tax?", "2026-05"],
      ["payslip for May > what about holidays in November?", undefined],
      ["payslips for November to January", "2025-11, 2025-12, 2026-01"],
      ["payslip for May > July in place of May", "2026-07"],
      ["payslip for May > I typed May but I need March", "2026-03"],
      ["payslip for May > the dentist is on 7 October", undefined],
      ["the bank wants payslips. Could I have the March one?", "2026-03"],
      ["payslip for May > is that up on April?", "compare_payslips 2026-05 2026-04"],
      ["payslip for May > when is the next one due", "get_next_payday default"],
      ["payslip for June > June is no use, it has to be May", "2026-05"],
      ["payslip for June > skip ahead two months", "2026-08"],
      ["my last two payslips", "2026-08, 2026-09"],
      ["I got married in June and need my latest payslip", "default"],
      ["I need my payslip for a visa interview in December", "default"],
      ["I got a bonus in March, but what did I take home in May?", "2026-05"],
      ["I was away in July, can I see the payslip for that month", "2026-07"],
      [
        "payslip for July > why is it lower? > and the month before? > and the month before?",
        "compare_payslips 2026-05",
      ],
      ["payslip for August > compare it with June", "compare_payslips 2026-08 2026-06"],
      ["payslip for June > as a PDF", "start_document payslip 2026-06"],
      ["payslip for June > the previous one as a PDF", "start_document payslip 2026-05"],
      ["tax in May > and for the whole year?", "get_year_to_date default"],
    ],
    compare_payslips: [
      ["why did my pay go down from June to July", "2026-07 2026-06"],
      ["I got a raise in April, why is my pay lower in August?", "2026-08"],
      ["why was August lower than July > what about June?", "2026-06"],
      ["compare September to January > and to February? > June?", "2026-09 2026-06"],
      ["compare July with March > swap July for May", "2026-05 2026-03"],
      ["compare July with March > use May instead of March", "2026-07 2026-05"],
      ["compare July with March > keep March, and make the other June", "2026-06 2026-03"],
      ["compare July and August > and the month before?", "2026-07"],
      ["why was my pay lower in June > show me that one", "get_payslip 2026-06"],
    ],
    get_year_to_date: [
      ["tax this year > the year before > and the one before that", "2024"],
      ["tax in 2025 > and this year?", "default"],
      ["tax this year > I don't want the whole year, only June", "get_payslip 2026-06"],
      ["tax this year > just June", "get_payslip 2026-06"],
    ],
    start_document: [
      ["download my August payslip > the month before", "payslip 2026-07"],
      ["download my August payslip > May too", "payslip 2026-08, payslip 2026-05"],
      ["download my August payslip > not the payslip, the letter", "employment_letter"],
    ],
    get_holidays: [
      ["holidays in November > and the month after? > and the one after", "2027 1"],
      ["holidays in December > back in August, what did we have", "2026 8"],
      ["holidays in December > same month in 2027", "2027 12"],
      ["holidays in December > is the 30th a normal day", "is_working_day 2026-12-30"],
      ["holidays in 2027 > just November", "2027 11"],
      ["holidays in 2027 > and the year before?", "2026"],
      [
        "when is the next holiday > and the one after > the day after?",
        "is_working_day 2026-10-21",
      ],
    ],
    who_is_out: [
      ["E1001: who is out on 12 November > the week after", "2026-11-16 2026-11-20"],
      ["E1001: who is out on 12 November > a week later", "2026-11-19 2026-11-19"],
      ["E1001: who is out on 12 November > the whole week", "2026-11-09 2026-11-13"],
      ["E1001: who is out 9 to 11 November > same dates in December", "2026-12-09 2026-12-11"],
      ["E1001: who is out next week > only Thursday and Friday", "2026-10-08 2026-10-09"],
      ["E1001: who is out 16 to 18 November > stretch that to the 25th", "2026-11-16 2026-11-25"],
      ["E1001: who is out 9 to 20 November > the 16th onwards", "2026-11-16 2026-11-20"],
      ["E1001: who is out 9 to 13 November > wk aftr > and Tuesday?", "2026-11-17 2026-11-17"],
      ["E1001: who is out on 3 November > the 10th to the 12th", "2026-11-10 2026-11-12"],
      ["E1001: who is out on 3 November > 5? > the Monday after", "2026-11-09 2026-11-09"],
      ["E1001: who is out in November > the month after", "2026-12-01 2026-12-31"],
      ["E1001: who is out on 3 November > and tomorrow?", "2026-10-02 2026-10-02"],
    ],
    is_working_day: [
      ["is 20 October a working day > and the day after? > the Monday after", "2026-10-26"],
      ["is 20 October a working day > and Thursday?", "2026-10-22"],
      ["is 9 November a working day > what about the 10th > a week later", "2026-11-17"],
      ["is 31 December a working day > and the 1st?", "2027-01-01"],
      ["do I work this Saturday > the one after?", "2026-10-10"],
      ["is 17 November a working day > the Friday of that week", "2026-11-20"],
      ["is 18 November a working day > the Monday following", "2026-11-23"],
      ["is 31 March a working day > a month later", "2027-04-30"],
      ["is 18 November a working day > list all of December", "get_holidays 2026 12"],
      ["do I work on Christmas Eve", "2026-12-24"],
      ["are we open the day after Dussehra", "2026-10-21"],
    ],
  }),
)("%s: %s", async (turns, right, tool) => {
  expect((await follow(tool, turns)).calls).toBe(right);
});

test.each(
  rows({
    get_payslip: [
      ["what did I take home in May", "Your net pay for May 2026 is INR 123,250.00."],
      [
        "take-home in May > and PF? > the month before",
        "Your deductions for April 2026 include INR 10,800.00 Provident Fund.",
      ],
      [
        "how much tax in May",
        "Your deductions for May 2026 include INR 9,750.00 Income Tax and INR 200.00 Professional Tax.",
      ],
      ["my pay before tax in May", "Your gross pay for May 2026 is INR 144,000.00."],
      [
        "E3001: federal tax in March > and state?",
        "Your deductions for March 2026 include USD 437.50 State Income Tax.",
      ],
      ["take-home in May > and July's payslip", undefined],
      ["how much bonus was I paid in May", undefined],
      ["how much car allowance did I get in May", undefined],
      ["how much tax and pension in May", undefined],
    ],
    get_year_to_date: [
      [
        "tax this year > and PF?",
        "Your deductions in the tax year include INR 64,800.00 Provident Fund. That year runs from Wed 1 Apr 2026 to Wed 31 Mar 2027, and this adds up the paid slips on record: April 2026 to September 2026.",
      ],
    ],
    get_holidays: [
      [
        "when is the next holiday",
        "Your next holiday is Gandhi Jayanti, on Fri 2 Oct 2026, tomorrow.",
      ],
      [
        "next holiday? > and then? > and after that?",
        "The one after that is Diwali, on Sun 8 Nov 2026, in 38 days.",
      ],
      ["when is Diwali > and next year?", "Diwali is on Fri 29 Oct 2027, in 393 days."],
      ["good morning, when is xmas", "Christmas Day is on Fri 25 Dec 2026, in 85 days."],
      ["when was the last holiday", "Ganesh Chaturthi was on Mon 14 Sep 2026, 17 days ago."],
      ["how many holidays are left", "You have 5 holidays left in 2026."],
      [
        "any holidays next week > and the week after",
        "From Mon 12 Oct 2026 to Sun 18 Oct 2026 you have no holidays.",
      ],
      ["when is Eid", undefined],
      ["when is the next holiday > and in November?", undefined],
    ],
    get_my_profile: [
      ["when did I join", "You joined on Mon 13 Jun 2022."],
      [
        "how long have I worked here",
        "You have worked here for 4 years and 3 months, since Mon 13 Jun 2022.",
      ],
      ["who is my manager > and her email?", "Your manager is Kavita Iyer (kavita@example.com)."],
      ["my employee id > and my title?", "Your job title is Product Designer."],
      ["E1001: who do I report to", "You have no manager on record."],
      ["what is my manager's job title", undefined],
      ["show my profile", undefined],
    ],
  }),
)("%s: the answer is %s", async (turns, right, tool) => {
  const { answer } = await follow(tool, turns);
  expect(answer?.split("\n")[0].replaceAll("**", "")).toBe(right);
});

test("a short answer keeps its note, escapes stored text, and never picks among several slips", async () => {
  const { domain, callerOf } = core.subject();
  const user = await callerOf("E1042");
  const answer = (tool: string, text: string, result: Fields) =>
    domain.guides[tool].answer?.(result, { text, user, earlier: [] });
  const note = "The holidays of 2027 have not been loaded.";
  const holidays = [{ date: "2026-12-24", name: "[Eve](x)", half: "afternoon" }];
  expect(answer("get_holidays", "next holiday", { period: "coming", holidays, note })).toContain(
    `**\\[Eve\\](x)**, on **Thu 24 Dec 2026** (afternoon off), in 84 days. ${note}`,
  );
  const result: Fields = await toolbox.callTool("get_payslip", {}, { user });
  const twice = [result.slips, result.slips].flat();
  expect(answer("get_payslip", "my net pay", result)).toContain("120,250.00");
  expect(answer("get_payslip", "my net pay", { ...result, slips: twice })).toBeUndefined();
  expect(answer("get_year_to_date", "my net pay", { totals: twice })).toBeUndefined();
});

test("any run of steps ends as many months away as they add up to", () => {
  const steps = Object.entries({
    "and the month before?": -1,
    "the previous one": -1,
    "two months earlier": -2,
    "go back 5 months": -5,
    "a year earlier": -12,
    "the one after that": 1,
    "and the following month": 1,
    "three months later": 3,
  });
  const monthAt = (index: number) => new Date(Date.UTC(2020, index)).toISOString().slice(0, 7);
  const check = (start: number, taken: [string, number][], leaning: 1 | -1) => {
    let [shown, text, at] = [[monthAt(start)], "first question", start];
    for (const [words, months] of taken) {
      shown = monthsNext((text += `\n${words}`), shown, "2026-10-01", leaning) ?? [];
      expect(shown).toEqual([monthAt((at += months))]);
    }
  };
  const runs = fc.array(fc.constantFrom(...steps), { maxLength: 12 });
  fc.assert(fc.property(fc.nat(120), runs, fc.constantFrom<1 | -1>(1, -1), check), { seed: 12 });
});

test("in the chat, pay steps back from the slip in view, and holidays come one at a time", async () => {
  const priya = talkTo(await testDesk());
  const why = await priya.say(
    "show my August payslip",
    "why is my pay lower than the month before?",
  );
  expect(why.calls).toMatchObject([{ result: { month: "2026-08", against: "2026-07" } }]);
  expect(callsIn(await priya.say("and the month before?", "and the month before?"))).toEqual([
    ["compare_payslips", { month: "2026-06" }],
  ]);
  const { answer } = await priya.say("when is the next holiday", "and the one after that?");
  expect(answer.match(/\d+ \w+ 20\d\d/g)).toEqual(["20 Oct 2026"]);
  expect((await priya.say("more")).answer).toMatch(/Gandhi Jayanti[^]*Christmas/);
});

test.each([
  [
    "show my June payslip",
    "my accountant has now asked about March",
    "get_payslip",
    { month: "2026-03" },
  ],
  [
    "holidays in November",
    "Scrap that, we travel in December",
    "get_holidays",
    { year: 2026, month: 12 },
  ],
  [
    "my casual leave balance",
    "I typed casual but I meant sick",
    "get_leave_balance",
    { leave_type: "Sick Leave" },
  ],
  [
    "what is the sick leave policy",
    "how many do I have left?",
    "get_leave_balance",
    { leave_type: "Sick Leave" },
  ],
])("in the chat, after %j, %j goes on from it", async (first, next, tool, args) => {
  const priya = talkTo(await testDesk());
  expect(callsIn(await priya.say(first, next))).toEqual([[tool, args]]);
});

test.each(["don't show my March payslip", "what is the weather like in Goa in March"])(
  "in the chat, %j names a month and still gets no payslip",
  async (next) => {
    const priya = talkTo(await testDesk());
    expect(callsIn(await priya.say("show my June payslip", next))).toEqual([]);
  },
);
