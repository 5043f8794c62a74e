import type { BaseMessage } from "@langchain/core/messages";
import { once } from "../../common/async.js";
import { stringsIn } from "../../common/json.js";
import {
  callsOf,
  currentTurn,
  marksOf,
  resultOf,
  resultsById,
  textOf,
} from "../../models/messages.js";
import type { ToolResult } from "../../pipeline/result.js";
import { actNamed, asksFor, type Claim, wordsIn } from "./claims.js";
import type { Shown } from "./sources.js";

interface Deed {
  name: string;
  args: unknown;
  result: ToolResult;
  wrote: boolean;
  prefetched: boolean;
}

/** What a conversation's calls really did, or found on record. */
export class Deeds {
  readonly #question: string;
  readonly #now: Deed[];
  readonly #ever: () => Deed[];

  constructor({ thread, tools }: Shown) {
    const turn = currentTurn(thread);
    const writes = new Set(tools.flatMap(({ name, effect }) => (effect === "write" ? name : [])));
    this.#question = turn[0] ? textOf(turn[0]) : "";
    this.#now = deedsIn(turn, writes);
    this.#ever = once(() => deedsIn(thread, writes));
  }

  /** The change was made in this turn, or the answer only recalls one that nobody has just asked for. */
  bearOut({ act, voice }: Claim): boolean {
    const now = this.#now;
    if (now.some((deed) => deed.wrote && shows(deed, act))) return true;
    const failures = now.flatMap(({ wrote, result }) => (wrote && !result.ok ? result.error : []));
    // "It was approved, so it cannot be changed."
    if (failures.length > 0)
      return voice !== "own" && !fitsAnyWrite(act) && failures.some((why) => names(why, act));
    const isAskedFor = asksFor(this.#question, act);
    // A bare "Done" may be said of a look-up.
    if (act === "finished") return !isAskedFor || now.some(({ prefetched }) => !prefetched);
    if (isAskedFor || voice === "general") return !isAskedFor;
    return this.#ever().some((deed) => (deed.wrote || voice === "record") && shows(deed, act));
  }
}

function deedsIn(messages: readonly BaseMessage[], writes: ReadonlySet<string>): Deed[] {
  const results = resultsById(messages);
  return messages.flatMap((message) =>
    callsOf(message).flatMap(({ id = "", name, args }) => {
      const stored = results.get(id);
      const prefetched = marksOf(message).prefetched === true;
      return stored
        ? { name, args, result: resultOf(stored), wrote: writes.has(name), prefetched }
        : [];
    }),
  );
}

/** Whether a successful call did the act, or read a record of it. */
function shows({ name, args, result, wrote }: Deed, act: Claim["act"]): boolean {
  if (!result.ok) return false;
  if (fitsAnyWrite(act) && (wrote || /"(\w+_)?id":/.test(JSON.stringify(result)))) return true;
  const asked = wrote ? [name.replaceAll("_", " "), ...stringsIn(args)] : [];
  return (
    asked.some((text) => asksFor(text, act)) || stringsIn(result).some((text) => names(text, act))
  );
}

function fitsAnyWrite(act: Claim["act"]): boolean {
  return act === "made" || act === "changed" || act === "finished";
}

function names(text: string, act: Claim["act"]): boolean {
  return wordsIn(text).some((word) => actNamed(word) === act);
}
