import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { strToU8, zipSync } from "fflate";
import PDFDocument from "pdfkit";

export function writeFolder(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A PDF with one section a page, each with a running header and a page number. */
export function pdfOf(sections: [heading: string, text: string][], options = {}) {
  const pdf = new PDFDocument({ autoFirstPage: false, ...options });
  sections.forEach(([heading, text], page) => {
    pdf.addPage().fontSize(8).text("Example Ltd, internal", 72, 40);
    pdf.fontSize(16).text(heading, 72, 80).fontSize(11).text(text);
    pdf.fontSize(8).text(`Page ${page + 1} of ${sections.length}`, 72, 700);
  });
  pdf.end();
  return buffer(pdf);
}

export function docxOf(paragraphs: [style: string, text: string][]) {
  const body = paragraphs.map(
    ([style, text]) =>
      `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`,
  );
  const namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  return zipSync({
    "word/document.xml": strToU8(
      `<w:document xmlns:w="${namespace}"><w:body>${body.join("")}</w:body></w:document>`,
    ),
  });
}
