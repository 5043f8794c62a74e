import { once } from "../../../common/async.js";

/** Tested on lower-case text with its contractions spelled out. */
export type Sign = Pick<RegExp, "test">;

/** Any of the comma-separated patterns, as whole words. `*` ends a word freely and `…` skips a few. */
export function anyOf(patterns: string): Sign {
  const pattern = once(() => {
    const source = patterns
      .trim()
      .replace(/,\s+/g, "|")
      .replaceAll("*", "\\w*")
      .replaceAll(" … ", " (?:\\S+ ){0,4}");
    return new RegExp(`\\b(?:${source})\\b`);
  });
  return { test: (text) => pattern().test(text) };
}
