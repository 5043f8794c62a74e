import { type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { once } from "../../common/async.js";
import { stringsIn } from "../../common/json.js";
import { Facts, type Source } from "../../figures/facts.js";
import { FigureCheck, type Sources } from "../../figures/figure-check.js";
import { callsOf, currentTurn, marksOf, resultOf, textOf } from "../../models/messages.js";
import { perObject } from "../../pipeline/catalogue.js";
import type { Tool } from "../../pipeline/tool.js";
import { FIND_TOOLS } from "../../search/selector.js";

/** Sums and differences are taken within this many turns. Across more, any number would have a source. */
const WORKING_TURNS = 3;
/** Far more of earlier turns than a model is sent. */
const REMEMBERED_CHARACTERS = 200_000;
/** A sum may bring its own numbers up to this, such as the days of a year. */
const LARGEST_CONSTANT = 366;
/** Not a date or an id, though those hold a "-" too. */
const ARITHMETIC = /[\d)] ?[*+^]|\d [-/] \d|^[\d.]+[-/][1-9][\d.]*$/;

/** The conversation as the model was shown it. */
export interface Shown {
  system: string;
  thread: readonly BaseMessage[];
  tools: readonly Tool[];
  today: string;
  /** The router is sure that the last message asks for a write. */
  wantsChange?(): boolean;
}

const factsOfText = perObject((message: BaseMessage) => Facts.inText(textOf(message)));

/** The results, the user's words and the prompt, likeliest first. */
export function sourcesIn(shown: Shown): Sources {
  const { system, thread, today } = shown;
  const guesses = currentTurn(thread).flatMap((message) => marksOf(message).guesses ?? []);
  const [recent, guessed, older]: [Source[], Source[], Source[]] = [[], [], []];
  const results = new Set<string>();
  let turns = 0;
  let hasOwn = false;
  let characters = 0;
  for (const message of thread.toReversed()) {
    if (turns > 0 && (characters += textOf(message).length) > REMEMBERED_CHARACTERS) break;
    const into = turns < WORKING_TURNS ? recent : older;
    if (message.type === "human") {
      into.push({ facts: () => factsOfText(message), spoken: true, inPoint: turns === 0 });
      if (turns++ === 0) recent.push(...guessed);
    } else if (ToolMessage.isInstance(message) && message.name !== FIND_TOOLS) {
      // A model may look the same thing up again, and its figures must not add up twice.
      if (results.has(textOf(message))) continue;
      results.add(textOf(message));
      const id = message.tool_call_id;
      hasOwn ||= turns === 0 && !guesses.includes(id);
      const facts = once(() => factsOfResult(message, shown));
      (guesses.includes(id) ? guessed : into).push(
        turns === 0 ? { id, facts, inPoint: !guesses.includes(id) } : { facts, superseded: hasOwn },
      );
    }
  }
  recent.push({ facts: once(() => Facts.inText(system)) });
  return { today, recent, older };
}

/** A model's invention is not made true by an error that repeats it, or by a sum that is done on it. */
function factsOfResult(message: ToolMessage, shown: Shown): Facts {
  const result = resultOf(message);
  const isSum = result.ok && /^-?[\d.]+$/.test(String(result.result));
  if (result.ok && !isSum) return Facts.inData(result);
  const thread = shown.thread.slice(0, shown.thread.indexOf(message));
  const call = thread.flatMap(callsOf).findLast(({ id }) => id === message.tool_call_id);
  const given = stringsIn(call?.args);
  if (isSum)
    return Facts.inData(isInvented(given, result.result, { ...shown, thread }) ? {} : result);
  const facts = Facts.inData(result, given);
  const [start, end] = given.filter((text) => /^\d{4}-\d\d-\d\d$/.test(text));
  if (start && end) facts.refused = { start, end };
  return facts;
}

function isInvented(args: readonly string[], sum: unknown, before: Shown): boolean {
  const check = new FigureCheck(sourcesIn(before));
  const expressions = args.filter((text) => text === sum || ARITHMETIC.test(text));
  for (const text of expressions) {
    const values = (text.match(/\d+(\.\d+)?/g) ?? []).map(Number);
    const toCheck =
      text === sum ? values : values.filter((value) => value > LARGEST_CONSTANT && value !== 1000);
    for (const value of toCheck)
      check.add({ start: 0, end: 0, readings: [{ kind: "amount", value, slack: 0 }] });
  }
  return check.unsourced !== undefined;
}
