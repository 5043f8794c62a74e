import { PassThrough } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { expect, test, vi } from "vitest";
import type { ResultEvent } from "../../src/agent/is-fact.js";
import { converse } from "../../src/cli/converse.js";
import { TurnPrinter } from "../../src/cli/turn-printer.js";
import { scriptedDesk } from "../support/desk.js";
import { calling } from "../support/provider.js";

const TTY = { isTTY: true, columns: 20, rows: 6 };
const ESCAPE = "\u001b";
const PREFETCH = { settings: { agent: { prefetch: true } } };

function output(device = {}) {
  const stream = Object.assign(new PassThrough(), device);
  let raw = "";
  stream.on("data", (chunk) => (raw += chunk));
  stream.resume();
  return Object.assign(stream, { raw: () => raw, text: () => stripVTControlCharacters(raw) });
}

/** As `hrdesk chat` prints, with everything on one stream. */
function chatPrinter(device = {}) {
  const screen = output(device);
  return { screen, printer: new TurnPrinter({ answer: screen, aside: screen, facts: true }) };
}

/** As a piped `hrdesk ask` prints. */
function askPrinter() {
  const [answer, aside] = [output(), output()];
  return { answer, aside, printer: new TurnPrinter({ answer, aside, facts: true }) };
}

const result = (text: string, more?: Partial<ResultEvent>): ResultEvent => ({
  type: "tool_result",
  id: "c",
  name: "get_thing",
  args: {},
  ms: 1,
  result: { ok: true },
  text,
  ...more,
});

test("the fact is printed while the model is silent, and apart from a piped answer", async () => {
  let speak!: () => void;
  const silence = new Promise<void>((resolve) => (speak = resolve));
  const script = () => silence.then(() => ({ text: "There is plenty left." }));
  const { desk } = await scriptedDesk(script, PREFETCH);
  const { answer, aside, printer } = askPrinter();
  const turn = converse(desk, "How much leave do I have left?", {}, { printer });
  await vi.waitFor(() => expect(aside.text()).toMatch(/^│ .*12 days/m), 20_000);
  expect(answer.text()).toBe("");
  speak();
  await turn;
  expect(answer.text()).toBe("There is plenty left.\n");
});

test("a piped answer holds neither a reply that broke off nor a remark on the way", async () => {
  const { desk } = await scriptedDesk([
    { text: "Looking it up.", ...calling("get_leave_balance") },
    { text: "You have a great ", fault: "break" },
    { text: "There is plenty left." },
  ]);
  const { answer, aside, printer } = askPrinter();
  await converse(desk, "Leave?", {}, { printer });
  expect(answer.text()).toBe("There is plenty left.\n");
  expect(aside.text()).toMatch(/^Looking it up\.\n(│ .*\n)+\n$/);
});

test("in a chat that is no terminal, a reply that broke off is marked, and a remark is not", async () => {
  const { desk } = await scriptedDesk([
    { text: "Looking it up.", ...calling("get_leave_balance") },
    { text: "You have a great ", fault: "break" },
    { text: "There is plenty left." },
  ]);
  const { screen, printer } = chatPrinter();
  await converse(desk, "Leave?", {}, { printer });
  expect(screen.text()).toMatch(
    /^Looking it up\.\n(│ .*\n)+\nYou have a great\n\[.*withdrawn.*\]\nThere is plenty left\.\n$/,
  );
});

test.each([
  ["a short line", "You have", 1],
  ["a line that just fits", "x".repeat(20), 1],
  ["a wrapped line, and bold", `**${"x".repeat(20)}**y`, 2],
  ["wide characters", "休".repeat(11), 2],
  ["paragraphs", "One.\n\nTwo", 3],
])("a terminal erases %s", (_, text, rows) => {
  const { screen, printer } = chatPrinter(TTY);
  printer.write(text);
  printer.withdraw();
  expect(screen.raw().split("\n").at(-1)).toBe(`${ESCAPE}[${rows}A${ESCAPE}[0J`);
});

test.each<[string, (printer: TurnPrinter) => void]>([
  ["has scrolled away", (printer) => printer.write("\nmore".repeat(6))],
  ["has a log line under it", (printer) => printer.disturb()],
])("a terminal marks a reply that %s", (_, then) => {
  const { screen, printer } = chatPrinter(TTY);
  printer.write("You have");
  then(printer);
  printer.withdraw();
  expect(screen.raw()).not.toContain(`${ESCAPE}[0J`);
  expect(screen.text()).toMatch(/withdrawn.*\n$/);
});

test("what was printed as a fact is left out of the answer, however that is cut up", () => {
  const receipt = "Your ticket **HR-0001** is with HR.";
  const reply = `Your ticket is in.\n\n${receipt}\n\nAnything else?`;
  for (let cut = 0; cut <= reply.length; cut++) {
    const { screen, printer } = chatPrinter();
    printer.fact(result(receipt));
    printer.write(reply.slice(0, cut));
    printer.write(reply.slice(cut));
    printer.settle("answer");
    expect(screen.text()).toBe(
      "│ Your ticket HR-0001 is with HR.\n\nYour ticket is in.\n\nAnything else?\n",
    );
  }
});

test("a piped answer keeps what was also a fact", () => {
  const { answer, printer } = askPrinter();
  printer.fact(result("It is done."));
  printer.write("It is done.");
  printer.settle("answer");
  expect(answer.text()).toBe("It is done.\n");
});

test("a guess, a failure, a tool search, a sub-agent's report and a repeat are no facts", () => {
  const { screen, printer } = chatPrinter();
  for (const event of [
    result("Once"),
    result("Guess", { guess: true }),
    result("No", { result: { ok: false, code: "not_found", error: "No", hint: "" } }),
    result("Tools", { name: "find_tools" }),
    result("Report", { name: "ask_leave", result: { ok: true, report: "Report" } }),
    result("Once"),
  ])
    printer.fact(event);
  expect(screen.text()).toBe("│ Once\n\n");
});

test("a long fact is clipped and cannot drive the terminal, and the answer still gives it whole", () => {
  const list = Array.from({ length: 100 }, (_, at) => `- row ${at}${ESCAPE}[2J`).join("\n");
  const { screen, printer } = chatPrinter();
  printer.fact(result(list));
  expect(screen.text()).toMatch(/│ - row 23\[2J\n│ …\n\n$/);
  printer.write(list);
  printer.settle("answer");
  expect(screen.text()).toContain("- row 99");
});
