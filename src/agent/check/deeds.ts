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
import { actNamed, asksFor, type Claim, isReference, looksBack, wordsIn } from "./claims.js";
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
  /** What the tools write, by the last word of their names. */
  readonly #kinds: Set<string | undefined>;

  constructor(private readonly shown: Shown) {
    const { thread, tools } = shown;
    const turn = currentTurn(thread);
    const writes = tools.flatMap(({ name, effect }) => (effect === "write" ? name : []));
    this.#question = turn[0] ? textOf(turn[0]) : "";
    this.#now = deedsIn(turn, writes);
    this.#ever = once(() => deedsIn(thread, writes));
    this.#kinds = new Set(writes.map((name) => wordsIn(name).at(-1)));
  }

  /** The change was made in this turn, or the answer only recalls one that nobody has just asked for. */
  bearOut(claim: Claim): boolean {
    const { act, voice, words } = claim;
    const now = this.#now;
    if (now.some((deed) => deed.wrote && this.#did(deed, claim))) return true;
    // What has a reference was made at some time.
    const recorded = (word: string): boolean =>
      this.#ever().some(({ result }) => wordsOf(result).includes(word));
    if (act === "made" && voice === "record" && words.filter(isReference).some(recorded))
      return true;
    const failed = now.filter(({ wrote, result }) => wrote && !result.ok);
    if (failed.length > 0) return failed.some((deed) => explains(deed, claim));

    const isAskedFor = asksFor(this.#question, act);
    if (fitsAnyWrite(act) && this.shown.wantsChange?.()) return false;
    // A bare "Done" may be said of a look-up.
    if (act === "finished") return !isAskedFor || now.some(({ prefetched }) => !prefetched);
    if (isAskedFor || (voice === "general" && fitsAnyWrite(act))) return !isAskedFor;
    const recalled = looksBack(this.#question) ? this.#ever() : now;
    return recalled.some((deed) => {
      if (!deed.wrote) return voice !== "own" && found(deed, act);
      // An earlier booking bears out no change to it.
      return this.#did(deed, claim) && !(act === "changed" && asksFor(deed.name, "made"));
    });
  }

  #did({ name, args, result }: Deed, { act, words }: Claim): boolean {
    if (!result.ok) return false;
    const own = wordsOf([name, args, result]);
    // A ticket that was raised is no leave that was booked.
    const kinds = words.filter((word) => this.#kinds.has(word));
    if (kinds.length > 0 && !kinds.some((kind) => own.includes(kind))) return false;
    if (act === "changed")
      return kinds.length > 0 || !asksFor(name, "made") || words.includes("it");
    return fitsAnyWrite(act) || own.some((word) => actNamed(word) === act || asksFor(word, act));
  }
}

function deedsIn(messages: readonly BaseMessage[], writes: readonly string[]): Deed[] {
  const results = resultsById(messages);
  return messages.flatMap((message) =>
    callsOf(message).flatMap(({ id = "", name, args }) => {
      const stored = results.get(id);
      const prefetched = marksOf(message).prefetched === true;
      return stored
        ? { name, args, result: resultOf(stored), wrote: writes.includes(name), prefetched }
        : [];
    }),
  );
}

/** Whether a read gave a record of the act. */
function found({ result }: Deed, act: Claim["act"]): boolean {
  if (!result.ok) return false;
  const isDated = /"(\w+_)?(id|at|on|date)":|"\w+ed":"/.test(JSON.stringify(result));
  return (act === "made" && isDated) || wordsOf(result).some((word) => actNamed(word) === act);
}

/** Declining a write cancels it, and a refusal may say that the request "was approved". */
function explains({ name, result }: Deed, { act, voice }: Claim): boolean {
  if (act === "cancelled" && result.code === "declined") return !asksFor(name, act);
  if (act === "rejected" && result.code === "rejected") return voice !== "own";
  const isStatus = voice !== "own" && !fitsAnyWrite(act);
  return isStatus && wordsOf(result.error).some((word) => actNamed(word) === act);
}

function fitsAnyWrite(act: Claim["act"]): boolean {
  return act === "made" || act === "changed" || act === "finished";
}

function wordsOf(data: unknown): string[] {
  return stringsIn(data).flatMap(wordsIn);
}
