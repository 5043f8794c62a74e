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
  const desk = await testDesk();
  // Which of these lie on the border moves a little with each training.
  const questions = [
    "My boss stopped only me working from home, can he?",
    "My boss stopped me working from home after I disagreed with him, can he?",
    "My manager makes me do overtime and never gives the time back, is that allowed?",
    "My lead keeps refusing my leave and nobody else's, can she?",
    "My manager asked to see my medical notes before approving sick leave, can he?",
    "My boss says I will lose my bonus if I take maternity leave, is that right?",
    "My manager tracks my working hours with a camera, is that allowed?",
    "A supplier gave my manager an expensive gift, is that allowed?",
  ];
  let doubtful = 0;
  for (const question of questions) {
    const priya = talkTo(desk);
    const { calls, answer } = await priya.say(question);
    if (calls[0]?.name !== "search_policies" || !answer.includes("**confidential** case")) continue;
    doubtful++;
    expect((await priya.say("yes")).pending.map(({ name }) => name)).toEqual(["report_concern"]);
  }
  expect(doubtful).toBeGreaterThan(0);
});
