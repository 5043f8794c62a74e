import { once } from "../../common/async.js";
import { beginningsOf } from "../../common/text.js";
import languages from "./claims.json" with { type: "json" };

/** What an answer can say was done. */
export type Act = "made" | "changed" | "cancelled" | "approved" | "rejected" | "closed";

export interface Claim {
  /** `finished` is a bare "Done". */
  act: Act | "finished";
  /** "I booked it" is `own`, and "your leave was booked" of a `record`. "Pay is sent monthly" is `general`. */
  voice: "own" | "record" | "general";
  /** The words that may say what it was done to. */
  words: string[];
}

interface Language {
  /** The words that say an act was done, and the `endings` that they may take. */
  done: Partial<Record<Act, string>>;
  endings?: string;
  /** The words that ask for it, and those that ask for whatever was offered. */
  asked?: Partial<Record<Act, string>>;
  yes?: string;
  /** A message that begins with one of these asks for no change. */
  looksBack?: string;
  finished?: string;
  /** What a helpdesk makes and changes. */
  records?: string;
  /** Patterns over a clause's words, in which DONE stands for the word of the act. */
  own: string;
  passive?: string;
  /** Before that word, these make its clause a condition or a plan. */
  doubts: string;
  denials: string;
}

const WORD = /[\p{L}\p{M}\d]+(?:[-.,/]\d+)*/gu;
const CLAUSE_END = /[;:|—–\p{Extended_Pictographic}]|\s-\s|\s(?:but|aber|mais|pero|लेकिन)\s/iu;
const FINISHED = /^(all|that s|it s|you re all|c est|alles|ya está|todo)? ?DONE( गया)?$/;

export const wordsIn = (text: string): string[] => text.normalize().toLowerCase().match(WORD) ?? [];
const listed = (words = ""): string[] => words.split(" ").filter(Boolean);

/** Each word of each act, with its act. */
function byWord(lists: Partial<Record<Act, string>> = {}, endings?: string): [string, Act][] {
  return Object.entries(lists).flatMap(([act, words]) =>
    listed(words).flatMap((word) =>
      ["", ...listed(endings)].map((ending): [string, Act] => [word + ending, act as Act]),
    ),
  );
}

/** The word of the act is marked and not replaced, so that a pattern can look at its ending. */
function toPattern(source: string): RegExp {
  return new RegExp(`(?:^| )(?:${source.replaceAll("DONE", String.raw`•\S+(?= |$)`)})`, "u");
}

const grammar = once(() => {
  const all = Object.values<Language>(languages);
  const frames = all.map(({ done, endings, own, passive, doubts, denials }) => ({
    words: new Map(byWord(done, endings)),
    own: toPattern(own),
    passive: passive === undefined ? undefined : toPattern(passive),
    doubts: new Set(listed(doubts)),
    denials: new Set(listed(denials)),
  }));
  const done = new Map<string, Claim["act"]>(frames.flatMap(({ words }) => [...words]));
  for (const word of all.flatMap(({ finished }) => listed(finished))) done.set(word, "finished");
  return {
    frames,
    done,
    beginnings: beginningsOf(done.keys()),
    asked: new Map(all.flatMap(({ asked }) => byWord(asked))),
    yes: new Set(all.flatMap(({ yes }) => listed(yes))),
    records: new Set(all.flatMap(({ records }) => listed(records))),
    looksBack: new Set(all.flatMap(({ looksBack }) => listed(looksBack))),
  };
});

export const actNamed = (word: string): Claim["act"] | undefined => grammar().done.get(word);

export const mayNameAct = (letters: string): boolean => grammar().beginnings.has(letters);

/** What a sentence says was done, given its text on each side of the word of an act. */
export function claimIn(before: string, word: string, after: string): Claim | undefined {
  const { frames, records } = grammar();
  const act = actNamed(word)!;
  const clauses = before.split(CLAUSE_END);
  const [clause, sequel] = [clauses.at(-1)!, after.split(CLAUSE_END)[0]!];
  const [lead, phrase, rest] = [
    wordsIn(clause),
    wordsIn(clause.split(", ").at(-1)!),
    wordsIn(sequel),
  ];
  const isLabel = lead.length === 0 && /^\W*(\||:\W*\d)/.test(after);
  if (isLabel || /^[^,]*\?/.test(sequel)) return undefined;
  if (act === "finished") {
    const opening = [...lead, "DONE", ...wordsIn(sequel.split(",")[0]!)].join(" ");
    const isAlone = clauses.length === 1 && FINISHED.test(opening);
    return isAlone ? { act, voice: "own", words: [] } : undefined;
  }
  const marked = [...lead, `•${word}`, ...rest].join(" ");
  const saysSo = (voice: "own" | "passive", conditioned: readonly string[]): boolean =>
    frames.some(
      (frame) =>
        frame.words.has(word) &&
        frame[voice]?.test(marked) &&
        !phrase.some((each) => frame.denials.has(each)) &&
        !conditioned.some((each) => frame.doubts.has(each)),
    );
  // "After a look, I booked it" is a claim, and "after a look, it is booked" may be a rule.
  if (saysSo("own", phrase)) return { act, voice: "own", words: rest };
  if (!saysSo("passive", lead)) return undefined;
  const ofRecord = lead.length === 0 || lead.some((each) => records.has(each) || isReference(each));
  return { act, voice: ofRecord ? "record" : "general", words: lead.length > 0 ? phrase : rest };
}

export const isReference = (word: string): boolean => /^\p{L}+-\d/u.test(word);

/** Whether a text says that something is not so. */
export function denies(text: string): boolean {
  const words = wordsIn(text);
  return grammar().frames.some(({ denials }) => words.some((word) => denials.has(word)));
}

/** Whether a message asks for an act, and not just about it. */
export function asksFor(message: string, act: Claim["act"]): boolean {
  const { asked, yes } = grammar();
  const words = wordsIn(message);
  if (opensLookingBack(message)) return false;
  if (act === "finished") return words.some((word) => asked.has(word));
  return words.some((word) => asked.get(word) === act || yes.has(word));
}

/** A question or thanks may be answered with what was done before. */
export function looksBack(message: string): boolean {
  return /[?？]/.test(message) || wordsIn(message).some((word) => grammar().looksBack.has(word));
}

function opensLookingBack(message: string): boolean {
  const opening = wordsIn(message).slice(0, message.trimEnd().endsWith("?") ? 3 : 1);
  return opening.some((word) => grammar().looksBack.has(word));
}
