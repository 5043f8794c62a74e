import type { Tool } from "../pipeline/tool.js";
import type { Audience, Domain, Talk } from "./domain.js";
import type { Match } from "./matcher.js";
import type { Thread } from "./thread.js";

export interface Setting extends Audience {
  domain: Domain;
  match(text: string): Match;
}

/** All that one message is read against. */
export interface Scene extends Setting {
  thread: Thread;
}

/** A call that the caller wants. Each later line of `text` adds to or corrects those before it. */
export interface Errand {
  tool: Tool;
  text: string;
  /** Absent when the tool was settled by an earlier message. */
  match?: Match;
  /** The caller picked the tool from a list. */
  picked?: boolean;
}

export type Request =
  | ({ kind: "errand" } & Errand)
  | { kind: "talk"; talk: Talk }
  /** The caller said not to. */
  | { kind: "withdrawn" }
  /** The caller said yes, and not which route their words should take. */
  | { kind: "undecided"; text: string }
  | { kind: "unclear"; text: string; match: Match };
