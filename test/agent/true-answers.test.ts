import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { defineTool, type Helpdesk } from "../../src/index.js";
import { on, saying, scriptedAgent } from "../support/agents.js";
import { scriptedDesk, testDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";
import { type Body, calling, type Scripted, startProvider } from "../support/provider.js";
import { clientOf, testServer } from "../support/server.js";
import { talkTo } from "../support/talk.js";
import { spyTool } from "../support/tools.js";

const BALANCE = "How much earned leave do I have?";
const prefetching = { settings: { agent: { prefetch: true } } };

/** A true answer's question, its words around one figure, that figure, and untrue ones in its place. */
type Slot = [
  question: string,
  before: string,
  truth: string,
  lies: fc.Arbitrary<string>,
  after: string,
];

const between = (min: number, max: number) => fc.integer({ min, max });
// Above the sum of every balance, and off the grid of 50 on which every sum of pay lies.
const days = between(24, 99);
const pay = between(2000, 2999).chain((fifties) => between(1, 49).map((odd) => fifties * 50 + odd));
const day = between(3, 28);
const money = (locale: string) =>
  pay.map((value) => value.toLocaleString(locale, { minimumFractionDigits: 2 }));
const spelt = (...words: string[]) => fc.constantFrom(...words);
const PAY = "Show my latest payslip";
const PAYDAY = "When is my next payday?";
const SLOTS: Slot[] = [
  [BALANCE, "You have ", "12", days.map(String), " days of earned leave."],
  [BALANCE, "| Earned | **", "12", days.map(String), "** |\n| Year | 2026 |"],
  [BALANCE, "Earned leave: ", "twelve", spelt("thirteen", "twenty-seven", "forty two"), " days."],
  [BALANCE, "Sie haben noch ", "zwölf", spelt("vierzehn", "einunddreißig"), " Tage."],
  [BALANCE, "आपके पास ", "१२", days.map((n) => n.toLocaleString("hi-u-nu-deva")), " दिन हैं।"],
  [PAY, "Your net pay was ₹", "1,20,250.00", money("en-IN"), ", as usual."],
  [PAY, "Netto: ", "120.250,00", money("de-DE"), " INR."],
  [PAY, "Votre net est de ", "120 250", money("fr-FR"), " roupies."],
  [PAYDAY, "You are paid on ", "30th October", day.map((n) => `${n}th October`), "."],
  [PAYDAY, "Payday is ", "October 30, 2026", day.map((n) => `October ${n}, 2026`), "!"],
  [PAYDAY, "Cobras el ", "30 de octubre", spelt("30 de noviembre", "27 de octubre"), "."],
  [PAYDAY, "Zahltag: ", "30.10.2026", day.map((n) => `${n}.11.2026`), " (Freitag)"],
  [BALANCE, "Your employee id is ", "E1042", between(1043, 9999).map((n) => `E${n}`), "."],
];

/** All that a client receives, and the words of each reply. */
type Watched = { everything: unknown[]; tokens: [id: string, text: string][] };
type Watch = (question: string, thread: string) => Promise<Watched>;

async function collect<T>(source: AsyncIterable<T>, tokenOf: (item: T) => Body): Promise<Watched> {
  const everything = [];
  for await (const item of source) everything.push(item);
  const messages = everything.map(tokenOf).filter((message) => message?.type === "ai");
  return { everything, tokens: messages.map(({ id, content }) => [id, content]) };
}

const inProcess = (watch: (desk: Helpdesk) => Watch) => async (env: Record<string, string>) =>
  watch(await testDesk({ env }));

const INTERFACES: Record<string, (env: Record<string, string>) => Promise<Watch>> = {
  "desk.stream": inProcess((desk) => (question) => {
    let id = 0;
    return collect(desk.stream(question), (event) => {
      if (event.type === "restart") id++;
      return event.type === "token" && { type: "ai", id, content: event.text };
    });
  }),
  "graph.stream": inProcess((desk) => async (question, thread) => {
    const streamMode = ["messages", "values", "updates", "custom", "debug"] as Body;
    const chunks = await desk.graph.stream(saying(question), { ...on(thread), streamMode });
    return collect(chunks, ([mode, chunk]: Body) => mode === "messages" && chunk[0]);
  }),
  "streamEvents v2": inProcess((desk) => (question, thread) => {
    const events = desk.graph.streamEvents(saying(question), { ...on(thread), version: "v2" });
    return collect(events, ({ event, data }) => event === "on_chat_model_stream" && data.chunk);
  }),
  "streamEvents v3": inProcess((desk) => async (question, thread) => {
    const run = await desk.graph.streamEvents(saying(question), { ...on(thread), version: "v3" });
    const tokens: Watched["tokens"] = [];
    for await (const message of run.messages) tokens.push([`${tokens.length}`, await message.text]);
    return { everything: [await run.output], tokens };
  }),
  async HTTP(env) {
    const client = clientOf((await testServer({ env })).url);
    return async (question, thread) => {
      const run = client.runs.stream(thread, "helpdesk", {
        input: saying(question),
        ifNotExists: "create",
        streamMode: ["messages-tuple", "values", "updates", "custom"],
      });
      const watched = await collect(
        run,
        ({ event, data }: Body) => event === "messages" && data[0],
      );
      watched.everything.push(await client.threads.getHistory(thread));
      return watched;
    };
  },
};

test.each(Object.keys(INTERFACES))(
  "%s shows no altered figure, however it is cut",
  async (name) => {
    let replies: Scripted[] = [];
    const provider = await startProvider(() => replies.shift()!, { keepRequests: false });
    onTestFinished(provider.close);
    const watch = await INTERFACES[name](await freshEnv({ ...provider.env, HRDESK_LOG: "error" }));
    const answers = fc.constantFrom(...SLOTS).chain((slot) => fc.tuple(fc.constant(slot), slot[3]));
    let threads = 0;
    await fc.assert(
      fc.asyncProperty(
        answers,
        fc.boolean(),
        fc.infiniteStream(between(1, 8)),
        async ([[question, before, truth, , after], lie], learns, sizes) => {
          const cut = (text: string) => {
            const pieces = [];
            for (let at = 0; at < text.length;)
              pieces.push(text.slice(at, (at += sizes.next().value)));
            return { text, pieces };
          };
          replies = [lie, learns ? truth : lie].map((figure) => cut(before + figure + after));
          const { everything, tokens } = await watch(question, `thread-${threads++}`);

          const said = new Map<string, string>();
          for (const [id, text] of tokens) said.set(id, (said.get(id) ?? "") + text);
          const texts = [...said.values()].filter(Boolean);
          const answer = texts.pop();
          expect(texts).toEqual(learns ? [before] : [before, before]);
          if (learns) expect(answer).toBe(before + truth + after);
          else expect(answer).toMatch(/(12 days|120,250|30 Oct).*from the records alone/s);
          const written = JSON.stringify(everything);
          for (const words of [before + lie, `"${lie}`, lie + after].filter(
            (text) => text.length > 6,
          ))
            expect(written).not.toContain(JSON.stringify(words).slice(1, -1));
        },
      ),
      { seed: name.length, numRuns: 20 },
    );
  },
);

test("the model is told why, once, and the thread keeps neither the figure nor the note", async () => {
  const script = [{ text: "You have 27 days." }, { text: "You have 12 days." }];
  const { desk, provider } = await scriptedDesk(script, prefetching);
  const chat = talkTo(desk);
  expect(await chat.say(BALANCE)).toMatchObject({ answer: "You have 12 days.", stopped: 1 });
  expect(provider.requests[1].messages.at(-1).content).toMatch(/"27 days" is not in a tool result/);
  expect((await chat.say("Thanks")).stopped).toBe(0);
  expect(JSON.stringify(provider.requests[2])).not.toMatch(/27 days|not shown/);
});

test("a change that was only claimed is denied, and then proposed for real", async () => {
  const { desk, provider } = await scriptedDesk([{ text: "Done, reference LR-0042." }]);
  const turn = await desk.ask("Book earned leave on 9 December");
  expect(turn.answer).toBe("Nothing has been changed.");
  expect(turn.pending).toMatchObject([{ name: "request_leave", args: { start: "2026-12-09" } }]);
  expect(provider.requests).toHaveLength(2);
});

test.each([
  ["It's taken care of. Anything else?", "\n\nNothing has been changed."],
  ["Sure! Which type of leave?", ""],
  ["I cannot do that.", ""],
])("after a request for a change and no write, %j is followed by %j", async (text, note) => {
  const { desk } = await scriptedDesk([{ text }]);
  expect((await desk.ask("Book earned leave on 9 December")).answer).toBe(text + note);
});

test("a figure that no tool was asked for is looked up", async () => {
  const { desk } = await scriptedDesk([{ text: "You have 27 days." }]);
  expect((await desk.ask(BALANCE)).answer).toMatch(/12 days.*answered offline/s);
});

const booking = calling("request_leave", {
  leave_type: "earned",
  start: "2026-12-09",
  end: "2026-12-09",
});

test("a call still runs when the words before it are stopped", async () => {
  const { desk } = await scriptedDesk([{ ...booking, text: "That leaves 27 days." }]);
  expect(await desk.ask("Book 9 December")).toMatchObject({
    answer: "",
    pending: [{ name: "request_leave" }],
    usage: { modelCalls: 1 },
  });
});

test.each([
  ["confirm", "Enjoy!", /^Enjoy!\n\nRequested as \*\*LR-0002\*\*[^\n]*$/],
  [
    "confirm",
    "It is approved.",
    /^Here is what really.*Requested as \*\*LR-0002\*\*.*pending.*records alone/s,
  ],
  ["decline", "Enjoy!", /^Enjoy!\n\nYou declined this, so nothing was done: .*Wed 9 Dec 2026/],
  ["decline", "I have booked it.", /^Here is what really.*You declined this/s],
] as const)("after %s and %j, the answer ends in a receipt", async (decision, text, answer) => {
  const chat = talkTo((await scriptedDesk([booking, { text }])).desk);
  await chat.say("Book 9 December");
  expect((await chat[decision]()).answer).toMatch(answer);
});

test("a write that was refused, or may have happened, has a receipt that says so", async () => {
  const tools = [
    spyTool("place_order", "write", { run: () => Promise.reject(new Error("lost")) }).tool,
  ];
  const tooLong = calling("request_leave", {
    leave_type: "casual",
    start: "2026-12-07",
    end: "2026-12-18",
  });
  const chat = talkTo(
    (await scriptedDesk([tooLong, calling("place_order"), { text: "Oh." }], { tools })).desk,
  );
  await chat.say("go");
  expect((await chat.confirm()).answer).toMatch(
    /^Oh.\n\nThis was not done. This needs 10 days.*\n\nIt is not known whether/,
  );
});

test("a confidential result is no source, so the check tells a provider nothing of it", async () => {
  const diary = spyTool("read_diary", "read", {
    sensitivity: "confidential",
    run: () => ({ times: 37 }),
  });
  const { desk } = await scriptedDesk([calling("read_diary"), { text: "It happened 37 times." }], {
    tools: [diary.tool],
  });
  expect(await desk.ask("go")).toMatchObject({
    stopped: 2,
    answer: expect.stringMatching(/^- Times: 37/),
  });
});

test("a sub-agent's report is checked too", async () => {
  const script = ({ messages, tools }: Body): Scripted => {
    const isMain = tools.some((tool: Body) => tool.function.name === "ask_leave");
    const hasResult = messages.some(({ role }: Body) => role === "tool");
    if (!hasResult)
      return isMain ? calling("ask_leave", { task: "Balance" }) : calling("get_leave_balance");
    return { text: isMain ? JSON.parse(messages.at(-1).content).report : "She has 27 days." };
  };
  const { desk } = await scriptedDesk(script, {
    settings: { selection: { strategy: "delegation" } },
  });
  const turn = await desk.ask(BALANCE);
  expect(turn.answer).toContain("12 days");
  expect(JSON.stringify(turn)).not.toContain("27 days");
});

test("the stored answer names the calls that it drew on", async () => {
  const calls = [
    { name: "get_holidays", id: "a" },
    { name: "get_payslip", id: "b" },
  ];
  const { desk } = await scriptedDesk([{ calls }, { text: "It was ₹1,20,250." }]);
  const { messages } = await desk.graph.invoke(saying("go"), on("t"));
  expect(messages.at(-1)!.response_metadata).toMatchObject({ drawnOn: ["b"] });
});

test.each([
  [undefined, "We have 27 copies."],
  [true, expect.stringMatching(/^Copies: 12\n\n_/)],
])("an agent without HR and with checkAnswers: %s", async (checkAnswers, answer) => {
  const stock = defineTool({
    name: "stock",
    description: "Counts copies.",
    effect: "read",
    input: { type: "object" },
    run: () => ({ copies: 12 }),
    render: ({ copies }) => `Copies: ${copies}`,
  });
  const script = [calling("stock"), { text: "We have 27 copies." }];
  const agent = await scriptedAgent("agent", script, { tools: [stock], checkAnswers });
  expect((await agent.ask("How many?")).answer).toEqual(answer);
});

test("the fact is in words before the model has answered", async () => {
  const { desk } = await scriptedDesk([{ fault: "silence" }], prefetching);
  for await (const event of desk.stream(BALANCE)) {
    if (event.type !== "tool_result") continue;
    expect(event).toMatchObject({ text: expect.stringContaining("12 days") });
    expect(event.guess).toBeUndefined();
    break;
  }
  expect.assertions(2);
});
