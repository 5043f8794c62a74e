import fc from "fast-check";
import { expect, test } from "vitest";
import { parseFile } from "../../../../src/hr/policies/import/formats.js";
import { toPassages } from "../../../../src/hr/policies/import/passages.js";
import { docxOf, pdfOf } from "../../../support/policies.js";

const SICK =
  "You get 10 days of paid sick leave a year. Tell your manager by ten on the first day that you are away from work.";
const NOTICE = "The notice period is one month.";
const read = (name: string, content: string | Uint8Array) => parseFile(name, Buffer.from(content));

test.each<[string, () => string | Uint8Array | Promise<Uint8Array>]>([
  ["plain.md", () => `## Sick leave\n\n${SICK}\n\n## Notice\n\n${NOTICE}`],
  [
    "windows.MD",
    () => `\ufeff---\r\ntitle: x\r\n---\r\n##Sick leave\r\n${SICK}\r\n##Notice\r\n${NOTICE}`,
  ],
  ["pasted.md", () => `##\u00a0Sick\u00a0leave\n${SICK}\n##\u00a0Notice\n${NOTICE}`],
  ["bold.md", () => `**Sick leave**\n\n${SICK}\n\n**Notice**\n\n<!-- ask legal -->\n\n${NOTICE}`],
  [
    "underlined.txt",
    () => `Sick leave\n-----\n${SICK.replace("manager ", "manager\n")}\n\nNotice\n-----\n${NOTICE}`,
  ],
  ["bare.txt", () => `Sick leave\n${SICK}\n\nNotice:\n\n${NOTICE}\n`],
  ["dense.txt", () => `Sick leave\n${SICK}\nNotice\n${NOTICE}\n`],
  [
    "page.html",
    () =>
      `<title>Intranet</title><nav>Home</nav><script>let a</script><h2>Sick leave</h2><p>${SICK}<p hidden>draft<h2>Notice</h2><p>The notice period is <del>a week</del> one&nbsp;month.`,
  ],
  [
    "word.docx",
    () =>
      docxOf([
        ["Heading1", "Sick leave"],
        ["Normal", SICK],
        ["Heading1", "Notice"],
        ["Normal", NOTICE],
      ]),
  ],
  [
    "print.pdf",
    () =>
      pdfOf([
        ["Sick leave", SICK],
        ["Notice", NOTICE],
      ]),
  ],
])("%s is split by heading", async (name, content) => {
  expect(await read(name, await content())).toEqual([
    { headings: ["Sick leave"], text: SICK },
    { headings: ["Notice"], text: NOTICE },
  ]);
});

test("a passage knows the headings above it, and a table of contents is none", async () => {
  const passages = await read(
    "a.md",
    "# Leave\n## Contents\n- Sick\n## Sick\nTen days.\n# Pay\nMonthly.",
  );
  expect(passages.map(({ headings }) => headings)).toEqual([["Leave", "Sick"], ["Pay"]]);
});

test("numbered sections nest, and a numbered list stays a list", async () => {
  const text = `1. LEAVE\n\n1.1 Sick leave\n${SICK}\n\n1. Call in\n2. Rest at home.`;
  expect(await read("a.txt", text)).toEqual([
    { headings: ["1. LEAVE", "1.1 Sick leave"], text: `${SICK}\n\n1. Call in\n2. Rest at home.` },
  ]);
});

test("tables keep their columns, and text its signs and links", async () => {
  const html = `<table><tr><td>Grade<td>Bonus<td>Days<tr><td>A<td><td>25</table><p>R&amp;D &lt;5 years~ <a href="https://example.com/f">form</a>`;
  expect((await read("a.html", html))[0]!.text).toBe(
    "Grade | Bonus | Days\nA | | 25\n\nR&D <5 years~ form (https://example.com/f)",
  );
});

test("each part of a long table repeats its header", async () => {
  const passages = await read(
    "a.md",
    `| City | Rate |\n|-|-|\n${"| Somewhere | 100 |\n".repeat(200)}`,
  );
  expect(passages.length).toBeGreaterThan(1);
  expect(passages.filter(({ text }) => !text.startsWith("City | Rate\n"))).toEqual([]);
});

test("cutting into passages loses no word and bounds each passage", () => {
  const paragraph = fc.array(fc.stringMatching(/^[a-z]{1,12}[.:]?$/), {
    minLength: 1,
    maxLength: 500,
    size: "max",
  });
  fc.assert(
    fc.property(fc.array(paragraph, { maxLength: 5 }), (paragraphs) => {
      const passages = toPassages(paragraphs.map((words) => ({ text: words.join(" ") })));
      expect(passages.flatMap(({ text }) => text.split(/\s+/))).toEqual(paragraphs.flat());
      expect(passages.filter(({ text }) => text.length > 3000)).toEqual([]);
    }),
    { seed: 1, numRuns: 20 },
  );
});
