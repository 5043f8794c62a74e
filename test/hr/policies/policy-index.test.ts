import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { candidateFinder } from "../../../src/hr/policies/search/candidates.js";
import { parseFile } from "../../../src/hr/policies/import/formats.js";
import type { PolicyDocument } from "../../../src/hr/policies/policy.js";
import { searchOver } from "../../../src/hr/policies/search/policy-index.js";
import { precedentVectors, readPrecedents } from "../../../src/hr/policies/search/precedents.js";
import { shelfOf } from "../../../src/hr/policies/search/shelf.js";
import { firstName, vocabulary } from "../../../src/hr/policies/search/vocabulary.js";
import { DIMENSIONS } from "../../../src/search/encoder/model.js";

const indexPolicies = (documents: PolicyDocument[]) => async (question: string) =>
  (await searchOver([await shelfOf(documents)])(question))?.results ?? [];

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
  ["We lost my dear old aunt", "Bereavement"],
  ["Can I wfh for a couple of days?", "Remote work"],
  ["how soon would I be permanent", "Probation"],
  ["Can I run a side business?", "outside work"],
])("%s finds %s", async (question, heading) => {
  expect((await sample(question))[0]?.heading).toContain(heading);
});

test.each([
  "Is there pet insurance?",
  "Do we get stock options?",
  "Who won the cup?",
  "what is the policy",
  "???",
])("%s finds nothing", async (question) => expect(await sample(question)).toEqual([]));

test("a word that only shares a topic's stem does not name it", async () => {
  const search = indexOf("Several people work here, up to a set date.", "Lunch is free.");
  expect([await search("severance"), await search("dating")]).toEqual([[], []]);
});

test("a real word is not respelled into a topic", async () => {
  expect(await indexOf("Bereavement leave: bereavement is paid.")("morning")).toEqual([]);
});

test("another language, or an odd subject, is matched word for word", async () => {
  const search = indexOf(
    "Die Kündigungsfrist beträgt drei Monate.",
    "Der Urlaub beträgt 30 Tage im Jahr.",
    "Pizza is delivered on Fridays.",
  );
  expect((await search("Wie lang ist die Kündigungsfrist?"))[0]?.source).toBe("0.md");
  expect((await search("when is pizza delivered"))[0]?.source).toBe("2.md");
});

test("a handbook of one passage can be searched", async () => {
  expect(
    await indexOf("You get 25 days of holiday a year.")("How much vacation do I get?"),
  ).toHaveLength(1);
});

test("copies are given once, but passages whose figures differ are all given", async () => {
  const found = await indexOf(
    "Sick leave is 5 days.",
    "Sick leave is 5 days!",
    "Sick leave is 8 days.",
  )("sick leave");
  expect(found.map(({ source }) => source)).toEqual(["0.md", "2.md"]);
});

test("paid leave for an occasion is not the vacation allowance", async () => {
  const search = indexOf(
    "A wedding gets 10 days of paid leave.",
    "You can take up to 21 days of paid leave, whenever it suits your team.",
  );
  expect((await search("How much vacation do I get?"))[0]?.text).toContain("21 days");
});

test("every concept that the vocabulary refers to is in it once", () => {
  const { concepts: CONCEPTS, situations: SITUATIONS } = vocabulary();
  const known = CONCEPTS.map(firstName);
  const referred = [
    ...CONCEPTS.flatMap(({ near = [] }) => near),
    ...SITUATIONS.map(([concept]) => concept),
  ];
  expect(referred.filter((name) => !known.includes(name))).toEqual([]);
  expect(known.filter((name, at) => known.indexOf(name) < at)).toEqual([]);
});

test("a question that shares no word with its rule finds it through a precedent", async () => {
  const search = indexOf(
    "Lunch is served at noon.",
    "Minor purchases are reimbursed from petty cash on production of a receipt.",
  );
  expect(await search("can I get a tenner for stamps")).toMatchObject([{ source: "1.md" }]);
});

test("every precedent has its two vectors", () => {
  expect(precedentVectors()).toHaveLength(readPrecedents().length * 2 * DIMENSIONS);
});

test("a hint at a topic that the handbook lacks does not hide the topic that is named", async () => {
  expect((await sample("Can I work remotely from a WeWork?"))[0]?.heading).toContain("Remote work");
});

test("ideas in one paragraph beat the same ideas apart", async () => {
  const search = indexOf(
    "Interns eat here.\nLaptops are lent.",
    "Guests eat here.\nInterns get laptops.",
    "Parking is free.",
  );
  expect((await search("laptops for interns"))[0]?.source).toBe("1.md");
});

test("shelves searched together score as one handbook does", async () => {
  const [general, indian] = await Promise.all(
    ["handbook.md", "india.md"].map(async (source) => [
      {
        source,
        country: null,
        passages: await parseFile(source, readFileSync(`demo/handbook/${source}`)),
      },
    ]),
  );
  const apart = candidateFinder([await shelfOf(general), await shelfOf(indian)]);
  const together = candidateFinder([await shelfOf([...general, ...indian])]);
  const question = "How much maternity leave do I get?";
  const signalsBy = async (find: typeof apart) =>
    (await find(question)).candidates.map(({ signals }) => signals);
  expect(await signalsBy(apart)).not.toEqual([]);
  expect(await signalsBy(apart)).toEqual(await signalsBy(together));
});
