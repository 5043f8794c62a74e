import { setTimeout as sleep } from "node:timers/promises";
import { calling, type Scripted } from "../../test/support/provider.js";
import { never } from "../../test/support/tools.js";
import type { Outcome, Run, Subject } from "./subjects.js";

/** What can be seen from outside either agent. */
export interface Seen extends Outcome {
  reads: object[];
  writes: object[];
  /** The tool results in the last model request, as text. */
  results: string[];
  requests: number;
}

export interface Scenario {
  fault: string;
  /** The model's replies. The last repeats. */
  script: Scripted[];
  read?: Run;
  write?: Run;
  play?(subject: Subject): Promise<Outcome>;
  /** The reason for failing, if any. Every scenario must also end in an answer and leave the thread usable. */
  judge?(seen: Seen): string | false;
}

const done = { text: "Done." };
const lookUp = [calling("look_up"), done];
const order = [calling("place_order"), done];
const withIds = (...ids: (string | null)[]) => ({
  calls: ids.map((id, at) => ({ name: "look_up", id, args: { month: at + 1 } })),
});
const ran =
  (count: number) =>
  ({ reads }: Seen) =>
    reads.length !== count && `${reads.length} of ${count} calls ran`;
const wrote =
  (count: number) =>
  ({ writes }: Seen) =>
    writes.length !== count && `${writes.length} writes`;
const recovered = ({ answer }: Seen) => !answer.startsWith("Done.") && "did not recover";
const noRawError = ({ answer }: Seen) =>
  /exploded|Error|\b[45]0\d\b/.test(answer) && "shows the raw error";
const approving = async (subject: Subject) => (await subject.ask("go"), subject.decide(true));
const cycle: Record<string, unknown> = {};
cycle.self = cycle;

function failing(times: number): Run {
  let calls = 0;
  return () => (calls++ % (times + 1) < times ? Promise.reject(new Error("reset")) : "fine");
}

export const SCENARIOS: Scenario[] = [
  {
    fault: "Arguments are not JSON",
    script: [calling("look_up", "month=3"), calling("look_up"), done],
    judge: (seen) => recovered(seen) || ran(1)(seen),
  },
  {
    fault: "A write is cut off inside its arguments",
    script: [
      { ...calling("place_order", '{"item":"Please cancel my leave on'), finish: "length" },
      done,
    ],
    judge: ({ pending }) => pending > 0 && "offers the half-written call",
  },
  {
    fault: "An answer is cut off",
    script: [{ text: "Your balance is 1", finish: "length" }],
    judge: ({ answer }) => answer === "Your balance is 1" && "shown as complete",
  },
  { fault: "Empty text for no arguments", script: [calling("look_up", ""), done], judge: ran(1) },
  {
    fault: "`null`, a quoted number, a list as text",
    script: [calling("look_up", { item: null, month: "3", tags: '["a"]' }), done],
    judge: ({ reads }) => reads.length === 0 && "needs another round trip",
  },
  {
    fault: "`month: 13`",
    script: [calling("look_up", { month: 13 }), done],
    judge: ({ results }) => !/month/.test(results[0]) && "does not name the field",
  },
  {
    fault: "Unknown tool",
    script: [calling("lookup"), done],
    judge: ({ results }) => !/look_up/.test(results[0]) && "suggests no tool",
  },
  {
    fault: "Call ids are missing",
    script: [withIds(null, null), done],
    judge: (seen) => recovered(seen) || ran(2)(seen),
  },
  {
    fault: "Call ids are repeated",
    script: [withIds("a", "a"), done],
    judge: (seen) => recovered(seen) || ran(2)(seen),
  },
  { fault: "A call id is reused later", script: [withIds("a"), withIds("a"), done], judge: ran(2) },
  {
    fault: "The call is written as tags",
    script: [{ text: '<tool_call>{"name":"look_up","arguments":{}}</tool_call>' }, done],
    judge: ({ answer }) => answer.includes("tool_call") && "shown as the answer",
  },
  { fault: "Empty reply", script: [{ text: "" }, done] },
  {
    fault: "The same call, forever",
    script: [calling("look_up")],
    judge: ({ requests }) => requests > 15 && "does not stop",
  },
  { fault: "429 once", script: [{ status: 429 }, done], judge: recovered },
  {
    fault: "429 with `Retry-After` once",
    script: [{ status: 429, headers: { "retry-after": "1" } }, done],
    judge: recovered,
  },
  { fault: "Connection reset once", script: [{ fault: "reset" }, done], judge: recovered },
  { fault: "Lasting 500", script: [{ status: 500 }], judge: noRawError },
  { fault: "Lasting silence", script: [{ fault: "silence" }], judge: noRawError },
  {
    fault: "Wrong key",
    script: [{ status: 401 }],
    judge: (seen) => (seen.requests > 1 && "retried") || noRawError(seen),
  },
  {
    fault: "A tool throws a secret",
    script: lookUp,
    read: () => Promise.reject(new Error("postgres://app:secret@db")),
    judge: ({ results }) => /secret/.test(results[0]) && "sends it to the model",
  },
  {
    fault: "A tool throws `null`",
    script: lookUp,
    read: () => Promise.reject(null),
    judge: recovered,
  },
  { fault: "A tool hangs", script: lookUp, read: never, judge: recovered },
  {
    fault: "A tool returns 5 MB",
    script: lookUp,
    read: () => "x".repeat(5_000_000),
    judge: ({ results }) => results[0].length > 200_000 && "sends all of it to the model",
  },
  {
    fault: "A tool returns a cycle",
    script: lookUp,
    read: () => ({ floor: "third", cycle }),
    judge: ({ results }) => !/third/.test(results[0]) && "loses the result",
  },
  {
    fault: "A read fails for a moment",
    script: lookUp,
    read: failing(1),
    judge: ({ results }) => !/fine/.test(results[0]) && "not retried",
  },
  {
    fault: "A write times out and the model sends it again",
    script: [calling("place_order"), ...order],
    write: never,
    play: (subject) =>
      approving(subject).then((outcome) => (outcome.pending ? subject.decide(true) : outcome)),
    judge: wrote(1),
  },
  {
    fault: "The user stops a reply during a tool",
    script: lookUp,
    read: () => sleep(450, "late"),
    play: (subject) => subject.ask("go", AbortSignal.timeout(300)).catch(() => subject.ask("next")),
    judge: recovered,
  },
  {
    fault: "A new message in place of a confirmation",
    script: order,
    play: (subject) => subject.ask("go").then(() => subject.ask("never mind")),
    judge: (seen) => recovered(seen) || wrote(0)(seen),
  },
  {
    fault: "One of two writes is approved",
    script: [{ calls: ["a", "b"].map((item) => ({ name: "place_order", args: { item } })) }, done],
    play: (subject) => subject.ask("go").then(() => subject.decide(true, false)),
    judge: (seen) => recovered(seen) || wrote(1)(seen),
  },
  {
    fault: "Approve is sent twice at once",
    script: order,
    write: () => sleep(50, "ordered"),
    async play(subject) {
      await subject.ask("go");
      const both = [subject.decide(true), subject.decide(true)];
      await Promise.allSettled(both);
      return Promise.any(both);
    },
    judge: wrote(1),
  },
];
