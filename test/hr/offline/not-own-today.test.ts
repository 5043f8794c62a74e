// Questions that the asker's own, current record does not answer.
import { HumanMessage } from "@langchain/core/messages";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createHelpdesk, type Helpdesk } from "../../../src/index.js";
import { freshEnv } from "../../support/home.js";
import { useOfflineModel } from "../../support/offline.js";
import { callsIn, talkTo } from "../../support/talk.js";

let desk: Helpdesk;
beforeAll(async () => {
  desk = await createHelpdesk({ env: await freshEnv() });
});
afterAll(() => desk.close());

const { offline, audienceOf } = useOfflineModel();
async function shownFirst(text: string) {
  const reads = await offline().predictReads([new HumanMessage(text)], await audienceOf());
  return reads.filter(({ guess }) => !guess).map(({ name }) => name);
}

describe("another place or person", () => {
  test.each([
    ["Is 18 January a holiday in New York?", /own calendar \(Pune\), not the one for New York/],
    ["London office holidays", /not the one for London/],
    ["whats the next holiday for the NY team", /not the one for NY/],
    ["do we get US holidays off?", /not the one for US/],
    ["Is Maya working on 18 January?", /not a colleague's/],
    ["When is Arjun's next payday?", /not anyone else's/],
  ])("%s", async (text, reason) => {
    const { calls, answer } = await talkTo(desk).say(text);
    expect(calls).toEqual([]);
    expect(answer).toMatch(reason);
    expect(await shownFirst(text)).toEqual([]);
  });

  test("the handbook is still searched, and the answer says whose it is", async () => {
    const text = "What is the notice period in the UK?";
    expect((await talkTo(desk).say(text)).answer).toMatch(/india\.md[^]*\(India\).*UK may differ/);
    expect(await shownFirst(text)).toEqual([]);
  });

  test.each([
    ["What are the holidays in India?", "get_holidays"],
    ["when is the next holiday for us", "get_holidays"],
    ["Can I work from Spain for two weeks?", "search_policies"],
    ["Does my manager have to approve sick leave?", "search_policies"],
    ["give me a description of the leave policy", "search_policies"],
  ])("is not read into: %s", async (text, tool) => {
    const { calls, answer } = await talkTo(desk).say(text);
    expect(calls.map(({ name }) => name)).toContain(tool);
    expect(answer).not.toMatch(/I can (read )?only/);
  });
});

describe("the past", () => {
  test.each([
    ["When was I last paid?", ["get_payslip", { month: "2026-09" }]],
    ["when was the last holiday", ["get_holidays", { year: 2026, month: 9 }]],
    ["What was my pay in 2025?", ["get_year_to_date", { year: 2025 }]],
  ])("%s", async (text, call) => {
    expect(callsIn(await talkTo(desk).say(text))).toEqual([call]);
  });

  test("what is left is not shown as what was used", async () => {
    expect(await shownFirst("how many sick days have I used")).toEqual([]);
    expect(await shownFirst("how many sick days do I have left")).toEqual(["get_leave_balance"]);
  });
});

test.each([
  "Write a farewell message for my colleague",
  "Draft an email about my holiday",
  "can you word an out of office reply for next week",
  "draft my resignation letter",
])("no record answers: %s", async (text) => {
  expect(callsIn(await talkTo(desk).say(text))).toEqual([]);
  expect(await shownFirst(text)).toEqual([]);
});

test.each(["Is Good Friday a holiday?", "book Easter Monday off"])(
  "a feast is not the coming weekday: %s",
  async (text) => {
    expect(callsIn(await talkTo(desk).say(text))).toEqual([]);
  },
);
