import fc from "fast-check";
import { expect, test } from "vitest";
import { oneLine } from "../../../src/common/text.js";
import { standingQuestion } from "../../../src/hr/policies/follow-up.js";
import { parseFile } from "../../../src/hr/policies/import/formats.js";
import { searchOver } from "../../../src/hr/policies/search/policy-index.js";
import { quoteBriefly } from "../../../src/hr/policies/quoting.js";
import { shelfOf } from "../../../src/hr/policies/search/shelf.js";
import { statementsIn } from "../../../src/hr/policies/search/statements.js";
import { drawnOn } from "../../../src/web/policies/drawn-on.js";

const FILLER = "We are proud of the way in which our people look out for one another. ".repeat(4);

const HANDBOOK = `
# Holiday
${FILLER}Full-time staff are entitled to 27 days of holiday a year.

# Part-time staff
For example, Sam works three days a week. Sam gets 16 days of holiday a year.

# Gifts
${FILLER}You may keep a gift from a supplier. However, nothing may be accepted during a tender. ${FILLER}

# Sick pay
We pay as follows:

| Service | Full pay |
| --- | --- |
| Under 2 years | 4 weeks |
| Over 2 years | 12 weeks |

# Public holidays
We are closed on:

${["Easter", "Diwali", "Eid", "Christmas"].map((day) => `- ${day}, ${"and the days around it, ".repeat(5)}`).join("\n")}

# Notice
The notice period is 30 days.

# Payslips
Your payslip is sent by email each month.
`;

async function shelf(text: string, country: string | null = null) {
  const passages = await parseFile("rules.md", Buffer.from(text));
  return shelfOf([{ source: "rules.md", country, passages }]);
}

const everyone = await shelf(HANDBOOK);
const search = searchOver([everyone]);
const shortAnswer = async (question: string) => (await search(question))?.excerpts.join("\n");

test("the rule is quoted, and neither its preamble nor a worked example", async () => {
  expect(await shortAnswer("How many days of holiday do I get?")).toMatch(
    /^(We are proud[^.]*\. )?(… )?Full-time staff are entitled to 27 days of holiday a year\.$/,
  );
});

test("a rule keeps its exception", async () => {
  expect(await shortAnswer("can I keep a gift from a supplier")).toContain(
    "a supplier. However, nothing may be accepted during a tender.",
  );
});

test("a table or a list that is the answer is given whole, with its lead-in", async () => {
  expect(await shortAnswer("how much sick pay do I get")).toBe(
    "We pay as follows:\nService | Full pay\nUnder 2 years | 4 weeks\nOver 2 years | 12 weeks",
  );
  expect(await shortAnswer("what are the public holidays")).toMatch(
    /^We are closed on:\n• Easter.*\n• Diwali.*\n• Eid.*\n• Christmas/,
  );
});

test.each([
  "Do not look up my payslip. What is the notice period?",
  "Don't show my payslip, just tell me the notice period",
  "Hi there! Hope you're well. My cousin in Leeds has a bakery and wants me to help. What's the notice period? Thanks!",
])("%s is about notice", async (question) => {
  expect(await shortAnswer(question)).toBe("The notice period is 30 days.");
});

test("the asker's own country's rule wins", async () => {
  const own = await shelf("# Notice\nIn India the notice period is 60 days for everyone.", "IN");
  const answer = await searchOver([everyone, own])("what is the notice period");
  expect(answer?.excerpts).toEqual(["In India the notice period is 60 days for everyone."]);
});

test("the rest is offered only when there is some", () => {
  const results = [{ source: "a.md", heading: "Rules › Notice", text: "One *month*. Ask HR." }];
  expect(quoteBriefly({ results, excerpts: ["One *month*."] })).toBe(
    '> One \\*month\\*.\n\nSource: a.md, Notice\n\nSay "more" for the rest.',
  );
  expect(quoteBriefly({ results, excerpts: [results[0]!.text] })).not.toContain("more");
});

test.each([
  [
    "what is the notice period\nand during probation?",
    "what is the notice period during probation?",
  ],
  ["how long is maternity leave\nwhat about paternity?", "how long is paternity leave"],
  [
    "how long is maternity leave?\nand paternity leave?\nwhat about adoption",
    "how long is adoption leave",
  ],
  ["can I carry over annual leave\nwhat about sick leave?", "can i carry over sick leave"],
  [
    "what is the notice period\nand during probation?\nand for interns?",
    "what is the notice period for interns?",
  ],
  ["what is my notice\nwhat if I am on probation", "what is my notice if I am on probation"],
  ["how long is maternity leave\nis it paid?", "is it paid? (maternity)"],
  ["how long is maternity leave\nand what is the dress code?", "what is the dress code?"],
  ["My aunt died\nhow many days do I get?", "My aunt died. how many days do I get?"],
])("%j asks %j", (text, question) => expect(standingQuestion(text.split("\n"))).toBe(question));

test("sentences are not cut at an abbreviation, a number or a wrapped line", () => {
  const text = "1. You get Rs. 500 a day, e.g. For meals, which is\npaid monthly. Ask Dr. Rao.";
  expect(statementsIn(text).map((statement) => statement.text)).toEqual([
    "1. You get Rs. 500 a day, e.g. For meals, which is paid monthly.",
    "Ask Dr. Rao.",
  ]);
});

test("a passage's statements are all of its text, in order", () => {
  const pieces = fc.constantFrom(
    "Leave",
    "is",
    "paid.",
    "as follows:",
    "\n",
    "\n\n",
    "\n•",
    "| 5",
    "Why?",
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 40 }), (parts) => {
      const passage = parts.join(" ").replace(/ ?\n ?/g, "\n");
      const texts = statementsIn(passage).map(({ text }) => text);
      expect(oneLine(texts.join(" "))).toBe(oneLine(passage));
    }),
    { seed: 1 },
  );
});

test("a source is shown only under a reply that drew on it", () => {
  const results = [
    {
      source: "in.md",
      heading: "India › Notice",
      text: "The notice period is 60 days on full pay.",
    },
    { source: "in.md", heading: "India › Maternity", text: "You get 26 weeks on full pay." },
  ];
  expect(drawnOn("You must give 60 days, on full pay (in.md).", results)).toEqual([results[0]]);
  expect(drawnOn("Sesenta días, según in.md.", results)).toEqual([results[0]]);
  expect(drawnOn("I cannot say whether the notice period can be waived.", results)).toEqual([]);
});
