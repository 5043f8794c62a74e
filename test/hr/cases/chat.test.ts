import { afterAll, beforeAll, expect, test } from "vitest";
import { createHelpdesk, type Helpdesk } from "../../../src/index.js";
import { freshEnv } from "../../support/home.js";
import { talkTo } from "../../support/talk.js";

const [HELEN, DANIEL, MANAGER] = ["E9001", "E9002", "E1001"];
const ALL = [HELEN, DANIEL, MANAGER];
const YELLING = "My boss yells at me every day";
const GERMAN = "Mein Chef belästigt mich sexuell";
/** The router cannot read this script, so it does not know that this is a complaint. */
const HINDI = "मेरा बॉस मुझे परेशान करता है";
const ASKING_FOR_SOMEONE = ["yes please raise it", "talk to a person", "escalate", "vertraulich"];

let desk: Helpdesk;
beforeAll(async () => {
  desk = await createHelpdesk({
    env: await freshEnv(),
    settings: { confidential: { handlers: ALL } },
  });
});
afterAll(() => desk.close());

async function cardAfter(...messages: string[]) {
  const { pending } = await talkTo(desk).say(...messages);
  return pending.map(({ name, args }) => ({ name, anonymous: false, ...args }));
}

test.each([
  "Can I report something anonymously?",
  "Is it possible to make an anonymous complaint?",
  "how do I report harassment anonymously",
  "I want to report something without giving my name",
])("%j gets a true answer and a way on", async (question) => {
  const priya = talkTo(desk);
  const { answer } = await priya.say("what is the capital of France", question);
  expect(answer).toMatch(/^Yes[^]*runs the hrdesk server could still find out[^]*what happened/);
  const [card] = (await priya.say(YELLING)).pending;
  expect(card.args).toMatchObject({ summary: YELLING, anonymous: true });
  expect(card.description).toMatch(/Who could still find out: .*database.*guesses[^]*provider/);
});

test.each([
  [["I want to report something, but leave Helen out", YELLING], [DANIEL, MANAGER], false],
  [
    ["open a confidential case", "anonymously", "don't let Daniel see it", YELLING],
    [HELEN, MANAGER],
    true,
  ],
  [[YELLING, "leave my manager out and make it anonymous please"], [HELEN, DANIEL], true],
  [
    [YELLING, "leave Helen and Mr Cho out", "yes", "anonymously", "no, in my name"],
    [MANAGER],
    false,
  ],
  [[YELLING, "who will see it?", "anonymously"], ALL, true],
  [[YELLING, "only Daniel should read it"], [DANIEL], false],
  [[YELLING, "leave Helen out", "send it only to Helen and Kavita"], [HELEN, MANAGER], false],
  [[YELLING, "only Helen can see it", "don't tell anyone my name"], [HELEN], true],
  [[YELLING, "I don't want them to know it was me"], ALL, true],
  [["Can I report something anonymously?", "who would see it?", YELLING], ALL, true],
  [[YELLING, "leave Bob out", "without Daniel"], [HELEN, MANAGER], false],
])("%j chooses the readers and changes no word", async (messages, readers, anonymous) => {
  expect(await cardAfter(...messages)).toMatchObject([{ summary: YELLING, readers, anonymous }]);
});

test("the card says who is left out and why, and the reporter can overrule it", async () => {
  const priya = talkTo(desk);
  const [card] = (await priya.say("Helen keeps making sexual comments about me")).pending;
  expect(card.description).toMatch(/Left out: Helen Adeyemi, whom[^]*Kavita Iyer is your manager/);
  await priya.decline();
  const [second] = (await priya.say("let Helen read it")).pending;
  expect(second.args.readers).toEqual(ALL);
  expect(second.description).toContain("Your words name Helen Adeyemi, who will read them");
});

test("a wish with a reason is followed, and its words are kept", async () => {
  const reason = "Daniel is my friend, please leave him out";
  expect(await cardAfter(YELLING, reason)).toMatchObject([
    { summary: `${YELLING} ${reason}`, readers: [HELEN, MANAGER] },
  ]);
});

test.each([
  ["Only Helen should read this.", [HELEN]],
  ["He has my medical file. Only Helen can see it.", [DANIEL, MANAGER]],
  ["Heleneke and DanielCho laugh at it.", [MANAGER]],
])("an account that ends %j is read by %j", async (ending, readers) => {
  expect(await cardAfter(`${YELLING}. ${ending}`)).toMatchObject([{ readers }]);
});

test("words inside an account let nobody in, and more of it keeps the choices", async () => {
  const account = "My boss shared my medical records without my consent. Let Helen see it.";
  expect(await cardAfter(account, "anonymously", YELLING)).toMatchObject([
    { summary: `${account} ${YELLING}`, readers: [DANIEL, MANAGER], anonymous: true },
  ]);
});

test.each([HINDI, "Wie viele Urlaubstage habe ich noch übrig?"])(
  'a bare "yes" after %j picks neither route',
  async (words) => {
    const priya = talkTo(desk);
    for (const message of [words, "yes", "ok, go ahead", ...ASKING_FOR_SOMEONE]) {
      const { answer, pending } = await priya.say(message);
      expect(pending).toEqual([]);
      expect(answer).toMatch(/1\. raise a ticket[^]*2\. open a confidential case/);
    }
    expect((await priya.say("2")).pending).toMatchObject([
      { name: "report_concern", args: { summary: words } },
    ]);
  },
);

test.each([
  [["Necesito ayuda de HR, mi jefe me acosa"]],
  [["Can I talk to a human? mi jefe me acosa"]],
  [["I want to talk to HR", "mi jefe me acosa"]],
])("%j asks for a person, and never becomes a ticket on a yes", async (messages) => {
  expect(JSON.stringify(await cardAfter(...messages, "yes"))).not.toContain("raise_ticket");
  expect((await talkTo(desk).say(...messages)).answer).toContain("confidential");
});

test.each([[[`Can I talk to a human? ${HINDI}`]], [["I want to talk to HR", HINDI]]])(
  "%j asks for a person, and still picks neither route",
  async (messages) => {
    expect(await cardAfter(...messages, "yes")).toEqual([]);
    const summary = expect.stringContaining(HINDI);
    expect(await cardAfter(...messages, "1")).toMatchObject([{ name: "raise_ticket", summary }]);
    expect(await cardAfter(...messages, "2")).toMatchObject([{ name: "report_concern", summary }]);
  },
);

test.each([
  ["1", "raise_ticket"],
  ["raise a ticket", "raise_ticket"],
  ["the confidential one", "report_concern"],
  ["report it in confidence", "report_concern"],
  ["anonymously", "report_concern"],
])("%j then chooses %s", async (reply, name) => {
  expect(await cardAfter(HINDI, "ja", "yes", reply)).toMatchObject([{ name, summary: HINDI }]);
});

test('a complaint that is recognised in another language stays confidential through a "yes"', async () => {
  expect(await cardAfter(GERMAN, "yes")).toMatchObject([
    { name: "report_concern", summary: GERMAN },
  ]);
});

test.each([
  [[GERMAN]],
  [[GERMAN, "1"]],
  [[`${GERMAN}. How much leave do I have?`]],
  [["Mein Manager belästigt mich im Team Meeting"]],
])("%j does not ride along in a later ticket", async (earlier) => {
  const card = await cardAfter(
    ...earlier,
    "show my payslip",
    "raise a ticket: my allowance is missing",
  );
  expect(card).toMatchObject([{ name: "raise_ticket" }]);
  expect(JSON.stringify(card)).not.toContain("belästigt");
});

test("asking for a person offers both routes, and is not itself the case's text", async () => {
  const { answer, pending } = await talkTo(desk).say("I want to talk to a person", "2");
  expect([answer, pending]).toEqual([expect.stringContaining("Tell me what happened"), []]);
});

test("a handler opens, answers and closes the case just shown without its id", async () => {
  const report = { summary: "The fire door is kept locked" };
  const { case_id } = await desk.callTool("report_concern", report, { as: "E1043" });
  const daniel = talkTo(desk, DANIEL);
  const { calls } = await daniel.say("show my confidential cases", "open the first one");
  expect(calls).toMatchObject([{ name: "get_cases", args: { case_id } }]);
  expect((await daniel.say("reply: we are looking into it")).pending).toMatchObject([
    { name: "reply_to_case", args: { case_id, message: "we are looking into it" } },
  ]);
  await daniel.decline();
  expect((await daniel.say("close it", "The lock is gone")).pending).toMatchObject([
    { name: "reply_to_case", args: { case_id, close: true } },
  ]);
  expect((await daniel.say("reply to the ticket: thanks")).answer).toContain("Which ticket?");
});
