import { expect, test } from "vitest";
import { terms, words } from "../../src/search/terms.js";

test.each([
  ["getHTTPResponse_code", ["get", "http", "response", "code"]],
  ["José’s PDFs, 401k", ["jose", "pdfs", "401", "k"]],
  ["I can't, I don't", ["i", "not", "i", "do", "not"]],
  ["छुट्टी नीति", ["छुट्टी", "नीति"]],
  ["查询abc", ["查", "询", "abc"]],
  ["?!", []],
])("the words of %s", (text, expected) => {
  expect(words(text)).toEqual(expected);
});

test("terms are stems, and keep the small words that carry meaning at work", () => {
  expect(terms("How do I get my days off approved?")).toEqual(terms("getting day off approval"));
  expect(terms("Who is out?")).toEqual(["out"]);
});
