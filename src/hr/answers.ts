// What the short answers of all capabilities share.
import { spellOut } from "../common/text.js";

export const andList = (items: readonly string[]): string =>
  new Intl.ListFormat("en-GB").format(items);

/** The message and each follow-up since, in lower case and without contractions. */
export function linesIn(text: string): string[] {
  return spellOut(text).split("\n");
}

export const lastLine = (text: string): string => linesIn(text).at(-1) ?? "";

/** A short answer, and how to get `rest`. The web page knows one by this last sentence. */
export function withMore(answer: string, rest: string): string {
  return `${answer}\n\nSay "more" for ${rest}.`;
}

/**
 * The items that some words name, given which of them fit each item. "Income tax" passes over
 * Professional Tax, which fits only part of what Income Tax does, but "tax" names both.
 */
export function bestNamed<Item>(items: readonly Item[], fits: (item: Item) => string[]): Item[] {
  const all = items.map((item) => new Set(fits(item)));
  const isWithin = (own: Set<string>, other: Set<string>): boolean =>
    own.size < other.size && [...own].every((word) => other.has(word));
  return items.filter(
    (_, at) => all[at]!.size > 0 && !all.some((other) => isWithin(all[at]!, other)),
  );
}
