import type { Fields } from "../common/json.js";
import { latest } from "../common/text.js";
import type { Guide } from "../offline/domain.js";
import type { Filled, Phrasing, Utterance } from "../pipeline/tool.js";

/** All but the examples of how people ask for one tool. */
export type Phrase = Guide & Pick<Phrasing, "fill" | "offer">;

export type Phrasebook = Readonly<Record<string, Phrase>>;

export type Refusal = NonNullable<Guide["refuse"]>;

export type Limit = NonNullable<Guide["cannotAnswer"]>;

export type Filler = (utterance: Utterance) => Filled | Promise<Filled>;

/** The arguments that have a value. */
export function filled(args: Fields = {}): Filled {
  return {
    args: Object.fromEntries(Object.entries(args).filter(([, value]) => value !== undefined)),
  };
}

export const noArguments: Filler = () => filled();

/** The name of the only pattern that the text matches. "Approved or rejected?" names neither. */
export function oneOf(
  text: string,
  patterns: Readonly<Record<string, RegExp>>,
): string | undefined {
  const found = latest(text, (line) => {
    const names = Object.keys(patterns).filter((name) => patterns[name]?.test(line));
    return names.length > 0 ? names : undefined;
  });
  return found?.length === 1 ? found[0] : undefined;
}

export interface IdKind {
  /** Matches an id as people type it. */
  typed: RegExp;
  /** The id as tools take it. */
  tidy(typed: string): string;
}

export function numbered(prefix: string, noun: string): IdKind {
  return {
    typed: new RegExp(
      `\\b(?:${prefix}[-\\s#]?|${noun} (?:number |no\\.? ?|#)?)\\d{1,9}\\b(?![-/]\\d| (?:days?|hours?|to)\\b)`,
      "i",
    ),
    tidy: (typed) => `${prefix}-${String(Number(typed.replace(/\D/g, ""))).padStart(4, "0")}`,
  };
}

export function idIn(text: string, { typed, tidy }: IdKind): string | undefined {
  const found = latest(text, (line) => typed.exec(line)?.[0]);
  return found && tidy(found);
}

/** The ids of this kind in the latest result that had any id, in the order in which they were shown. */
export function idsShown(earlier: Utterance["earlier"], kind: IdKind): string[] {
  const ids = earlier
    .map(({ result }) =>
      Array.from(JSON.stringify(result).matchAll(/"\w+_id":"([^"]+)"/g), ([, id = ""]) => id),
    )
    .findLast((found) => found.length > 0);
  return [...new Set(ids)].filter((id) => kind.typed.test(id));
}

const PLACES = ["first", "second", "third", "fourth", "fifth"];

/** The one that "the second one" means, or "it" when there is only one. */
export function pick<T>(text: string, shown: readonly T[]): T | undefined {
  const place = latest(text, (line) =>
    /\b(first|second|third|fourth|fifth|last)(?= one| request| ticket| case|\W*$)/i
      .exec(line)?.[1]
      ?.toLowerCase(),
  );
  if (place) return shown.at(PLACES.indexOf(place));
  return shown.length === 1 ? shown[0] : undefined;
}

export function idMeant({ text, earlier }: Utterance, kind: IdKind): string | undefined {
  return idIn(text, kind) ?? pick(text, idsShown(earlier, kind));
}
