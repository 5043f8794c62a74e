import { expect, test } from "vitest";
import { isTypoOf } from "../../src/search/terms.js";

test.each([
  ["leav", "leave", true],
  ["laeve", "leave", true],
  ["sallary", "salary", true],
  ["balence", "balance", true],
  ["leave", "leave", false],
  ["lease", "leave", false],
  ["wager", "wage", false],
  ["police", "policy", false],
])("%s for %s: %s", (typed, word, expected) => {
  expect(isTypoOf(typed, word)).toBe(expected);
});
