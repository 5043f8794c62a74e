import { html, raw } from "hono/html";
import type { Block, DocumentContent, Row } from "./document.js";

type Html = ReturnType<typeof html>;

const STYLE = `
@page { size: A4; margin: 20mm }
body { max-width: 170mm; margin: 20mm auto; font: 10.5pt/1.5 system-ui, sans-serif; color: #1a1a1a }
h1 { margin: 0 0 1em; font-size: 18pt }
h2 { margin: 0; font-size: 12pt }
table { width: 100%; margin-bottom: 1.4em; border-collapse: collapse }
th, td { padding: 4pt 0; font-weight: inherit; text-align: left; vertical-align: top }
.facts th { width: 150pt; color: #595959 }
.amounts tr { border-bottom: 0.5pt solid #cccccc }
.amounts td { text-align: right }
.strong, .issuer { font-weight: bold }
.issuer, .note, .hint { color: #595959 }
.note { font-size: 8.5pt }
header ~ header { break-before: page }
@media print { body { margin: 0 } .hint { display: none } }`;

/** A page that stands alone and prints like the PDF. The reader's browser supplies the fonts. */
export async function renderPage({ title, issuer, blocks }: DocumentContent): Promise<Buffer> {
  const header = html`<header>
    <p class="issuer">${issuer}</p>
    <h1>${title}</h1>
  </header>`;
  const page = await html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width" />
        <title>${title}</title>
        <style>
          ${raw(STYLE)}
        </style>
      </head>
      <body>
        <p class="hint">For a PDF, print this page and choose "Save as PDF".</p>
        ${header} ${blocks.map((block) => (block.type === "new page" ? header : show(block)))}
      </body>
    </html>`;
  return Buffer.from(String(page));
}

function show(block: Exclude<Block, { type: "new page" }>): Html {
  if ("rows" in block) {
    return html`<table class="${block.type}">
      ${block.rows.map(showRow)}
    </table>`;
  }
  if (block.type === "heading") return html`<h2>${block.text}</h2>`;
  return html`<p class="${block.type}">${block.text}</p>`;
}

function showRow({ label, value, strong }: Row): Html {
  return html`<tr class="${strong ? "strong" : "plain"}">
    <th scope="row"><bdi>${label}</bdi></th>
    <td><bdi>${value}</bdi></td>
  </tr>`;
}
