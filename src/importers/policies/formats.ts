import { extname } from "node:path";
import type { Passage } from "../../hr/policies/policy.js";
import { type Block, toPassages } from "./passages.js";

type Reader = (bytes: Uint8Array) => Promise<Block[]>;

const markdown: Reader = async (bytes) =>
  (await import("./markdown.js")).readMarkdown(decode(bytes));
const html: Reader = async (bytes) => (await import("./markdown.js")).readHtml(decode(bytes));

const READERS: Readonly<Record<string, Reader>> = {
  ".md": markdown,
  ".markdown": markdown,
  ".txt": async (bytes) => (await import("./plain-text.js")).readPlainText(decode(bytes)),
  ".html": html,
  ".htm": html,
  ".pdf": async (bytes) => (await import("./pdf.js")).readPdf(bytes),
  ".docx": readDocx,
};

export const FORMATS = "Markdown, text, HTML, PDF or DOCX";

export function isReadable(name: string): boolean {
  return extname(name).toLowerCase() in READERS;
}

/** Runs in this thread and with no limits. Users' files go through `parseInWorker`. */
export async function parseFile(name: string, bytes: Uint8Array): Promise<Passage[]> {
  return toPassages(await READERS[extname(name).toLowerCase()]!(bytes));
}

async function readDocx(bytes: Uint8Array): Promise<Block[]> {
  const [{ default: mammoth }, { readHtml }] = await Promise.all([
    import("mammoth"),
    import("./markdown.js"),
  ]);
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(bytes) },
    {
      styleMap: [
        "p[style-name='Title'] => h1:fresh",
        ...[1, 2, 3].map((n) => `p[style-name='toc ${n}'] => !`),
      ],
      convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    },
  );
  return readHtml(value);
}

function decode(bytes: Uint8Array): string {
  return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}
