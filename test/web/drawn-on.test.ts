import { expect, test } from "vitest";
import { drawnOn } from "../../src/web/policies/drawn-on.js";

const PASSAGES = Object.entries({
  "Unpaid leave": "Your manager can approve up to 30 days of unpaid leave a year.",
  Expenses: "Claim work expenses within 30 days, with receipts.",
  "Remote work": "You can work from home up to three days a week.",
  "Sick leave": "You get 10 days of paid sick leave a year.",
  Notice: "The notice period is 60 days, or 15 days during probation.",
  Probation: "Your first three months are a trial, with a review at the end.",
  Insurance: "Hospital treatment is covered up to INR 500,000.",
}).map(([heading, text]) => ({ source: "rules.md", heading: `Rules › ${heading}`, text }));

test.each<[string, string, string, string[]]>([
  ["a paraphrase", "Send in expenses within 30 days.", "", ["Expenses"]],
  ["two passages", "Notice is 60 days. Sick leave is 10 days.", "", ["Sick leave", "Notice"]],
  ["a citation", "Yes, you may (rules.md, Remote work).", "", ["Remote work"]],
  ["a number in another language", "Die Frist beträgt 60 Tage.", "", ["Notice"]],
  ["digits for a number in words", "Stay home on 3 days each week.", "", ["Remote work"]],
  ["a number grouped another way", "The limit is ₹5,00,000.", "", ["Insurance"]],
  ["a heading's word by chance", "It is 15 days during probation (rules.md).", "", ["Notice"]],
  ["a denial that names the source", "rules.md says nothing about pets.", "", []],
  ["a denial in a passage's words", "I couldn't find if paid sick leave covers pets.", "", []],
  [
    "a denial, and then a rule",
    "It doesn't mention paid sick leave for pets, but you can work from home three days a week.",
    "",
    ["Remote work"],
  ],
  [
    "the question's own words",
    "Shall I ask HR about 30 days of unpaid leave?",
    "Can I have 30 days of unpaid leave?",
    [],
  ],
  [
    "a figure from a record",
    "You have 10 days of sick leave left.",
    '{"leave_type":"Sick Leave","available":10}',
    [],
  ],
])("the sources of %s", (_, reply, elsewhere, headings) => {
  // A second search often finds the same passages again.
  const used = drawnOn(reply, [...PASSAGES, ...structuredClone(PASSAGES)], elsewhere);
  expect(used.map(({ heading }) => heading)).toEqual(headings.map((one) => `Rules › ${one}`));
});
