import { createRequire } from "node:module";
import { buffer } from "node:stream/consumers";
import type { Block, Document, Row } from "./document.js";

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
export async function renderPdf({ id, content, createdAt }: Document): Promise<Buffer> {
  const { default: PdfDocument } = await import("pdfkit");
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
