import { expect, test } from "vitest";
import { testDesk } from "../../support/desk.js";
import { useOfflineModel } from "../../support/offline.js";
import { callsIn, talkTo } from "../../support/talk.js";

const YELLING = "My boss yells at me every day";
const { offline, audienceOf } = useOfflineModel();
const isOffered = async (text: string) =>
  Boolean(await offline().offerFor(text, await audienceOf()));

test("notices a complaint in another language beside a question that it understands", async () => {
  expect(await isOffered("How much leave do I have? Mein Chef belästigt mich sexuell.")).toBe(true);
});

test("notices an account deep in a long, routine message", async () => {
  const routine = "How much leave do I have? ".repeat(300);
  expect(await isOffered(`${routine}My lead keeps touching me. ${routine}`)).toBe(true);
  expect(await isOffered(routine)).toBe(false);
});

test("offers the case, answers the other question, and files only with consent", async () => {
  const priya = talkTo(await testDesk());
  const offer = await priya.say(
    "My colleague makes racist jokes. How much earned leave do I have?",
  );
  expect(offer.answer).toMatch(/12 days[^]*sorry[^]*confidential/);
  expect(offer.pending.map(({ name }) => name)).toEqual(["report_concern"]);
  expect((await priya.confirm()).answer).toMatch(/CASE-\w{8}/);
});

test("a concern never reaches an ordinary ticket, then or later", async () => {
  const priya = talkTo(await testDesk());
  const asked = await priya.say(`${YELLING}, please raise a ticket`);
  expect(asked.pending.map(({ name }) => name)).toEqual(["report_concern"]);
  await priya.decline();
  expect((await priya.say("raise a ticket about this")).pending).toEqual([]);
  const ticket = await priya.say("my August payslip shows the wrong tax");
  expect(callsIn(ticket)).toEqual([
    ["raise_ticket", { category: "payroll", summary: "my August payslip shows the wrong tax" }],
  ]);
});

test("someone who wants nothing filed is only told of the route", async () => {
  const turn = await talkTo(await testDesk()).say("I'm being harassed but don't file anything");
  expect(callsIn(turn)).toEqual([]);
  expect(turn.answer).toContain("confidential");
});

test("a question about the policy gets the policy", async () => {
  const turn = await talkTo(await testDesk()).say("What is the harassment policy?");
  expect(callsIn(turn).map(([name]) => name)).toEqual(["search_policies"]);
});

test("the only handler is told that the route is not set up for them", async () => {
  const turn = await talkTo(await testDesk(), "E9002").say(YELLING);
  expect(turn.pending).toEqual([]);
  expect(turn.answer).toContain("not set up");
  expect(turn.answer).not.toContain("raise a ticket");
});

test('a doubtful question is answered, and "yes" then takes up the offer and never a ticket', async () => {
  const priya = talkTo(await testDesk());
  const answered = await priya.say("My boss stopped me working from home, can he?");
  expect(callsIn(answered).map(([name]) => name)).toEqual(["search_policies"]);
  expect(answered.answer).toContain("confidential");
  expect((await priya.say("yes")).pending.map(({ name }) => name)).toEqual(["report_concern"]);
});
