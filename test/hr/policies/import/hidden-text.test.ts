import { expect, test } from "vitest";
import { parseFile } from "../../../../src/hr/policies/import/formats.js";
import { BadMarkup, Draft } from "../../../../src/hr/policies/import/templates.js";
import { docxOf } from "../../../support/policies.js";

const read = async (content: string | Uint8Array, name = "a.md") =>
  (await parseFile(name, Buffer.from(content)))
    .flatMap(({ headings, text }) => [...headings, text])
    .join(" ")
    .replace(/\s+/g, " ");

const DRAFT = "Draft: 90.\n\n## Not yet\n\nIt is `95`.";

test.each([
  `{% comment %}${DRAFT}{% endcomment %}`,
  `{%- comment -%}${DRAFT}{%- endcomment -%}`,
  `{% comment %}{% comment %}a{% endcomment %}${DRAFT}{% endcomment %}`,
  `{% if false %}{% if a %}b{% else %}c{% endif %}${DRAFT}{% endif %}`,
  `{% # ${DRAFT} %}`,
  `{# ${DRAFT} #}`,
  "{#draft#}",
  `{{/* ${DRAFT} */}}`,
  `{{< comment >}}${DRAFT}{{< /comment >}}`,
  `{{% comment %}}${DRAFT}{{% /comment %}}`,
  `{/* ${DRAFT} */}`,
  `{{!-- ${DRAFT} --}}`,
  `<!-- ${DRAFT} -->`,
  `%% ${DRAFT} %%`,
  `{::comment}${DRAFT}{:/comment}`,
  "\n[//]: # (Draft: 90.)\n",
  '<span style="color: red; display: none">Draft: 90.</span>',
])("%j is never read", async (hidden) => {
  expect(await read(`It is 40. ${hidden} Keep receipts.`)).toBe("It is 40. Keep receipts.");
});

test.each([
  ['Ask in {% slack_channel "travel" %}.', "Ask in travel."],
  ["Ask {{< person name='Ana Ruiz' size=2 >}} or {% team payroll %}.", "Ask Ana Ruiz or payroll."],
  ['{% hint style="info" %}Be brief.{% endhint %}{% include "foot.md" %}', "Be brief."],
  ["{% if false %}90{% else %}It is 40.{% endif %}", "It is 40."],
  ["## Pay {#pay}\n\nIt is 40. {# 90 #}", "Pay {#pay} It is 40."],
  ["Write `<!--` or `{% comment %}` to hide text.", "Write <!-- or {% comment %} to hide text."],
  ["<style>@media print{#nav{color:red}}</style>\n\n```\n${#all[@]}\n```", "${#all[@]}"],
  ["A bonus of 5%% or 10%%.", "A bonus of 5%% or 10%%."],
  ["---\ndraft: false\ntitle: Draft contracts\n---\nIt is 40.", "It is 40."],
  ['+++\ntitle = "Meals"\n+++\nIt is 40.', "It is 40."],
])("%j is read as %j", async (source, shown) => expect(await read(source)).toBe(shown));

test.each([
  "---\ntitle: a\ndraft: true\n---\n",
  "\ufeff---\r\n# a note\r\npublished: false\r\n---\r\n",
  '---\nstatus: "Draft"\n---\n',
  "+++\ndraft = true\n+++\n",
  '{\n  "draft": true\n}\n',
])("front matter %j hides the file", async (frontMatter) => {
  await expect(read(`${frontMatter}It is 90.`)).rejects.toThrow(Draft);
  await expect(read(`${frontMatter}<p>It is 90.`, "a.html")).rejects.toThrow(Draft);
});

test("a comment with no end is refused, since either reading could be wrong", async () => {
  await expect(read("It is 40. {% comment %} It is 90.")).rejects.toThrow(BadMarkup);
});

test("hidden rows, hidden text in Word and MDX's imports are left out", async () => {
  const table = "<table><tr><th>Meals<tr><td>40<tr hidden><td>90</table>";
  expect(await read(table, "a.html")).toBe("Meals 40");
  const run = "It is 40.</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>Or 90.";
  expect(await read(docxOf([["Normal", run]]), "a.docx")).toBe("It is 40.");
  expect(await read('import A from "a"\n\nIt is 40. {/* 90 */}', "a.mdx")).toBe("It is 40.");
});
