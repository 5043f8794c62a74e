import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import mammoth from "mammoth";
import { readHtml } from "./markdown.js";
import type { Block } from "./passages.js";

const TEXT_PART = /^word\/(document\d*|footnotes|endnotes)\.xml$/;
/** A run of text with no other inside it. */
const RUN = /<w:r[ >](?:(?!<w:r[ >]).)*?<\/w:r>/gs;
const HIDDEN = /<w:vanish( w:val="(true|1|on)")? ?\/>/;

export async function readDocx(bytes: Uint8Array): Promise<Block[]> {
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(withoutHiddenText(bytes)) },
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

/** Word neither shows nor prints text that is formatted as hidden, but mammoth reads it. */
function withoutHiddenText(docx: Uint8Array): Uint8Array {
  const parts = unzipSync(docx);
  for (const [name, part] of Object.entries(parts)) {
    if (!TEXT_PART.test(name)) continue;
    parts[name] = strToU8(strFromU8(part).replace(RUN, (run) => (HIDDEN.test(run) ? "" : run)));
  }
  return zipSync(parts, { level: 0 });
}
