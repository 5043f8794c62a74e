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
  passive: string;
  /** Before that word, these make the clause a denial, a condition or a plan. */
  doubts: string;
}

const WORD = /[\p{L}\p{M}\d]+(?:[-.,/]\d+)*/gu;
const CLAUSE_END =
  /[;:—–\p{Extended_Pictographic}]|\s-\s|,?\s(?:but|aber|mais|pero|लेकिन)\s|,\s(?=I\b|ich\b|j['’]|your\b)/iu;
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
  const frames = all.map(({ done, endings, own, passive, doubts }) => ({
    words: new Map(byWord(done, endings)),
    own: toPattern(own),
    passive: toPattern(passive),
    doubts: new Set(listed(doubts)),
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

/** What one sentence says was done. */
export function claimsIn(sentence: string): Claim[] {
  return sentence.split(CLAUSE_END).flatMap((clause, place, clauses) => {
    if (/\?\W*$/.test(clause) || clause.includes("|")) return [];
    const words = wordsIn(clause);
    return words.flatMap((word, at): Claim[] => {
      const act = actNamed(word);
      if (!act) return [];
      if (act === "finished") {
        const opening = wordsIn(clause.split(",")[0]!).join(" ").replace(word, "DONE");
        return place === 0 && FINISHED.test(opening) ? [{ act, voice: "own" }] : [];
      }
      // "Booked: 0 days" is a label.
      if (words.length === 1 && /^\W*\d/.test(clauses[place + 1] ?? "")) return [];
      const marked = words.with(at, `•${word}`).join(" ");
      const frames = grammar().frames.filter(
        ({ words: known, doubts }) =>
          known.has(word) && !words.slice(0, at).some((before) => doubts.has(before)),
      );
      if (frames.some(({ own }) => own.test(marked))) return [{ act, voice: "own" }];
      if (!frames.some(({ passive }) => passive.test(marked))) return [];
      const ofRecord =
        at === 0 || words.some((each) => grammar().records.has(each) || /^\p{L}+-\d/u.test(each));
      return [{ act, voice: ofRecord ? "record" : "general" }];
    });
  });
}

/** Whether a message asks for an act, and not just about it. */
export function asksFor(message: string, act: Claim["act"]): boolean {
  const { asked, yes, looksBack } = grammar();
  const words = wordsIn(message);
  const opening = words.slice(0, message.trimEnd().endsWith("?") ? 3 : 1);
  if (opening.some((word) => looksBack.has(word))) return false;
  if (act === "finished") return words.some((word) => asked.has(word));
  return words.some((word) => asked.get(word) === act || yes.has(word));
}
