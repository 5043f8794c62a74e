import fc from "fast-check";
import { expect, test } from "vitest";
import { scrubbersFor } from "../../../src/app/erasure/scrubber.js";
import { escapeMarkdown } from "../../../src/common/text.js";

const scrubberOf = (name: string, id = "7") =>
  scrubbersFor({
    id,
    names: [{ name, longerNames: ["Mary Ann Lee"], knownOnlyTo: null }],
    emails: ["ann@example.com"],
    references: ["LR-0007"],
    absences: [],
    texts: [],
    readers: [],
  })("someone");

test("a name goes however it is written, and the words round it stay", () => {
  const names = fc.constantFrom(
    "Ann Lee",
    "Zoë O'Neil-Ruiz",
    "J. R. (Bob) Sm_ith",
    "Ольга Ким",
    "王芳",
    "Sukarno",
  );
  const around = fc.stringMatching(/^[0-9 .,*"\n]{0,12}$/);
  fc.assert(
    fc.property(names, around, around, fc.boolean(), (name, before, after, escaped) => {
      const { text } = scrubberOf(name);
      const scrubbed = text(`${before} ${escaped ? escapeMarkdown(name) : name}, ${after}`);
      expect(scrubbed).toBe(`${before} [erased], ${after}`);
      expect(text(scrubbed)).toBe(scrubbed);
    }),
    { seed: 1 },
  );
});

test("a value with no trace of the person is left as it is", () => {
  const { value } = scrubberOf("Ann Lee");
  fc.assert(
    fc.property(
      fc.json(),
      (json) =>
        void expect(JSON.stringify(value(JSON.parse(json)))).toBe(JSON.stringify(JSON.parse(json))),
    ),
    { seed: 1 },
  );
});

test.each([
  [
    "Ann Lee",
    "7",
    "Joann Leeds and Mary Ann Lee have 7 days: joann@example.com, ann@example.com.au",
  ],
  ["May", "7", "May I take 7 May off?"],
  ["Ann Lee", "E104", "E1042 and XE104"],
])("erasing %s (%s) leaves %j", (name, id, text) => {
  expect(scrubberOf(name, id).text(text)).toBe(text);
});
