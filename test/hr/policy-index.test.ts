import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { indexPolicies } from "../../src/hr/policies/policy-index.js";
import { parseFile } from "../../src/importers/policies/formats.js";

const sample = indexPolicies(
  await Promise.all(
    ["handbook.md", "india.md"].map(async (source) => ({
      source,
      country: null,
      passages: await parseFile(source, readFileSync(`demo/handbook/${source}`)),
    })),
  ),
);

const indexOf = (...texts: string[]) =>
  indexPolicies(
    texts.map((text, at) => ({
      source: `${at}.md`,
      country: null,
      passages: [{ headings: [], text }],
    })),
  );

test.each([
  ["I want to quit", "Resignation"],
  ["can i wfh on fridays", "Remote work"],
  ["We're having a baby!", "Maternity"],
  ["bereavment", "Bereavement"],
  ["Are there bonuses?", "bonus"],
  ["Do my leftover days roll over?", "Earned leave"],
  ["Can I run a side business?", "outside work"],
])("%s finds %s", (question, heading) => {
  expect(sample(question)[0]?.heading).toContain(heading);
});

test.each([
  "Is there pet insurance?",
  "Do we get stock options?",
  "Who won the cup?",
  "what is the policy",
  "???",
])("%s finds nothing", (question) => expect(sample(question)).toEqual([]));

test("a word that only shares a topic's stem does not name it", () => {
  const search = indexOf("Several people work here, up to a set date.", "Lunch is free.");
  expect([search("severance"), search("dating")]).toEqual([[], []]);
});

test("a handbook of one passage can be searched", () => {
  expect(indexOf("You get 25 days of holiday a year.")("How much vacation do I get?")).toHaveLength(
    1,
  );
});

test("copies are given once, but passages whose figures differ are all given", () => {
  const found = indexOf(
    "Sick leave is 5 days.",
    "Sick leave is 5 days!",
    "Sick leave is 8 days.",
  )("sick leave");
  expect(found.map(({ source }) => source)).toEqual(["0.md", "2.md"]);
});

test("paid leave for an occasion is not the vacation allowance", () => {
  const search = indexOf(
    "A wedding gets 10 days of paid leave.",
    "You can take up to 21 days of paid leave, whenever it suits your team.",
  );
  expect(search("How much vacation do I get?")[0]?.text).toContain("21 days");
});
