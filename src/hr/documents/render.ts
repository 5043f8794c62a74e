import { createRequire } from "node:module";
import { buffer } from "node:stream/consumers";
import { html, raw } from "hono/html";
import { type Block, type Document, type DocumentContent, formatOf, type Row } from "./document.js";

export function render(document: Document): Promise<Buffer> {
  return formatOf(document.content) === "pdf" ? renderPdf(document) : renderPage(document.content);
}

const MARGIN = 56;
const COLUMN = 150;
const ROW_PADDING = 4;
const INK = "#1a1a1a";
const MUTED = "#595959";
const RULE = "#cccccc";

type Pdf = PDFKit.PDFDocument;

function fontFile(name: string): string {
  return createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`);
}

/** The same document always gives the same bytes. */
async function renderPdf({ id, content, created_at }: Document): Promise<Buffer> {
  const { default: PdfDocument } = await import("pdfkit");
  const createdAt = new Date(created_at);
  const pdf = new PdfDocument({
    size: "A4",
    margin: MARGIN,
    lang: "en",
    font: fontFile("DejaVuSans"),
    info: { Title: content.title, Subject: id, Creator: "hrdesk", CreationDate: createdAt },
  });
  pdf.registerFont("plain", fontFile("DejaVuSans"));
  pdf.registerFont("bold", fontFile("DejaVuSans-Bold"));
  const drawTitle = (): void => {
    if (content.issuer) write(pdf, content.issuer, "bold", 11, MUTED).moveDown(0.4);
    write(pdf, content.title, "bold", 18).moveDown(1);
  };
  drawTitle();
  for (const block of content.blocks) {
    draw(pdf, block);
    if (block.type === "new page") drawTitle();
  }
  pdf.end();
  return buffer(pdf);
}

function write(pdf: Pdf, text: string, font: string, size: number, colour = INK): Pdf {
  return pdf.font(font).fontSize(size).fillColor(colour).text(text, MARGIN, pdf.y, { lineGap: 2 });
}

function draw(pdf: Pdf, block: Block): Pdf {
  switch (block.type) {
    case "new page":
      return pdf.addPage();
    case "heading":
      return write(pdf, block.text, "bold", 12).moveDown(0.2);
    case "paragraph":
      return write(pdf, block.text, "plain", 10.5).moveDown(1);
    case "note":
      return write(pdf.moveDown(1), block.text, "plain", 8.5, MUTED);
    default:
      for (const row of block.rows) drawRow(pdf, row, block.type === "amounts");
      return pdf.moveDown(1.4);
  }
}

function drawRow(pdf: Pdf, { label, value, strong }: Row, isAmount: boolean): void {
  const width = pdf.page.width - 2 * MARGIN;
  const left = { width: isAmount ? width - COLUMN : COLUMN };
  const right = { width: width - left.width, align: isAmount ? "right" : "left" } as const;
  pdf.font(strong ? "bold" : "plain").fontSize(10);
  const height =
    Math.max(pdf.heightOfString(label, left), pdf.heightOfString(value, right)) + 2 * ROW_PADDING;
  if (pdf.y + height > pdf.page.maxY()) pdf.addPage();
  const top = pdf.y;
  pdf.fillColor(isAmount ? INK : MUTED).text(label, MARGIN, top + ROW_PADDING, left);
  pdf.fillColor(INK).text(value, MARGIN + left.width, top + ROW_PADDING, right);
  pdf.y = top + height;
  if (isAmount) {
    pdf
      .moveTo(MARGIN, pdf.y)
      .lineTo(MARGIN + width, pdf.y)
      .lineWidth(0.5)
      .stroke(RULE);
  }
}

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
async function renderPage({ title, issuer, blocks }: DocumentContent): Promise<Buffer> {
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
