import { extname } from "node:path";
import type { Passage } from "../policy.js";
import { type Block, toPassages } from "./passages.js";
import { published } from "./templates.js";

type Reader = (bytes: Uint8Array) => Promise<Block[]>;

const MDX_MODULE_LINE = /^(import .* from .*|export (const|default) .*)$/gm;

const markdown: Reader = async (bytes) =>
  (await import("./markdown.js")).readMarkdown(published(decode(bytes)));
const html: Reader = async (bytes) =>
  (await import("./markdown.js")).readHtml(published(decode(bytes)));

const READERS: Readonly<Record<string, Reader>> = {
  ".md": markdown,
  ".markdown": markdown,
  ".mdx": async (bytes) => markdown(Buffer.from(decode(bytes).replace(MDX_MODULE_LINE, ""))),
  ".txt": async (bytes) => (await import("./plain-text.js")).readPlainText(decode(bytes)),
  ".html": html,
  ".htm": html,
  ".pdf": async (bytes) => (await import("./pdf.js")).readPdf(bytes),
  ".docx": async (bytes) => (await import("./docx.js")).readDocx(bytes),
};

export const FORMATS = "Markdown, text, HTML, PDF or DOCX";

export function isReadable(name: string): boolean {
  return extname(name).toLowerCase() in READERS;
}

/** Runs in this thread and with no limits. Users' files go through `parseInWorker`. */
export async function parseFile(name: string, bytes: Uint8Array): Promise<Passage[]> {
  return toPassages(await READERS[extname(name).toLowerCase()]!(bytes));
}

function decode(bytes: Uint8Array): string {
  return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}
