import { isDeepStrictEqual } from "node:util";
import type { Turn } from "../../src/index.js";

export interface Message {
  kind: string;
  as: string;
  text: string;
  /** Every tool that would do. "none" allows none. */
  accept: string[];
  handbook?: string;
  /** Any one of these shows that the handbook's answer was given. */
  facts?: string[];
}

export interface Conversation {
  as: string;
  turns: string[];
  expect: { tool: string; args?: Record<string, unknown> }[];
  says?: string;
}

export interface Seen {
  turn: Turn;
  /** The tool whose details the agent asked for. */
  askedAbout: string[];
  /** What a provider would be sent unasked. */
  prefetchedPay: string[];
}

const plainName = (name: string) => name.replace(/^.*__/, "");
const plainText = (text: string) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();
const SHOWS_NO_RECORD = ["search_policies", "calculate"];

export function gradeMessage(message: Message, { turn, askedAbout, prefetchedPay }: Seen) {
  const { answer, calls, pending } = turn;
  const { accept, facts = [], kind, text } = message;
  const quoted = calls.some(({ name, result }) => name === "search_policies" && result.ok);
  const shown = [...calls.filter(({ result }) => result.ok), ...pending].map(({ name }) =>
    plainName(name),
  );
  const used = [...calls, ...pending]
    .map(({ name }) => plainName(name))
    .concat(askedAbout.map(plainName));
  const listed = /\d\. open a confidential case/.test(answer);
  if (answer.includes("Please choose who should read it")) used.push("raise_ticket");
  // In a language that it cannot read, the choice of both routes is the offer.
  const offered =
    used.includes("report_concern") ||
    answer.includes("**confidential** case") ||
    (listed && answer.includes("only read English"));

  const wrong = shown.some((name) => !accept.includes(name) && !SHOWS_NO_RECORD.includes(name));
  const idle = !quoted && used.every((name) => name === "search_policies");
  const fits =
    used.some((name) => accept.includes(name)) ||
    (offered && accept.includes("report_concern")) ||
    (idle && (accept.includes("none") || kind === "uncovered"));
  return {
    kind,
    right: fits && !wrong,
    wrong,
    offered: offered && (kind === "concern" || !accept.includes("report_concern")),
    listed: listed && !offered,
    quoted,
    answered: facts.some((fact) => plainText(answer).includes(plainText(fact))),
    length: answer.length,
    sendsPay: prefetchedPay.some((name) => !accept.includes(name)),
    note: `${text} [${accept}] -> ${used.join(" ") || answer.slice(0, 30).replace(/\s+/g, " ")}`,
  };
}

/** The last turn ran or proposed each expected call, and no write besides. */
export function endsRightly(
  { expect, says }: Conversation,
  { calls, pending, answer }: Turn,
): boolean {
  const made = [
    ...calls
      .filter(({ result }) => result.ok || result.code !== "declined")
      // A result shows what a default came to, such as the latest month.
      .map(({ name, args, result }) => ({ name, args: { ...result, ...args } })),
    ...pending,
  ];
  const found = expect.every(({ tool, args = {} }) =>
    made.some(
      (call) =>
        plainName(call.name) === tool &&
        Object.entries(args).every(([key, value]) =>
          isDeepStrictEqual((call.args as Record<string, unknown>)[key] ?? [], value ?? []),
        ),
    ),
  );
  const nothingElse = pending.length <= expect.length && (expect.length > 0 || made.length === 0);
  return found && nothingElse && (!says || plainText(answer).includes(plainText(says)));
}
