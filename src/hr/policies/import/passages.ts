import { stripVTControlCharacters } from "node:util";
import type { Passage } from "../policy.js";

/** What every format is read into. A block with a `level` is a heading; 1 is the outermost. */
export interface Block {
  text: string;
  level?: number;
  /** A table's first row, which each passage cut from the table repeats. */
  header?: string;
}

/** Below any heading that the format itself marks. */
export const INFORMAL_HEADING = 7;

const PASSAGE_CHARACTERS = 1400;
const LIST_OF_LINKS = /^((table of )?contents|see also|index):?$/i;

/** One passage for each heading's text, or several where the text is long. */
export function toPassages(blocks: readonly Block[]): Passage[] {
  const passages: Passage[] = [];
  let trail: Required<Pick<Block, "text" | "level">>[] = [];
  let open: Passage | undefined;
  for (const { level, header, ...block } of blocks) {
    const text = tidy(block.text);
    if (!/[\p{L}\p{N}]/u.test(text)) continue;
    if (level !== undefined) {
      const outer = trail.filter((heading) => heading.level < level);
      trail = [...outer, { level, text: text.replace(/\s+/g, " ").slice(0, 200) }];
      open = undefined;
      continue;
    }
    if (LIST_OF_LINKS.test(trail.at(-1)?.text ?? "")) continue;
    for (const [position, piece] of cut(text).entries()) {
      const headed = position > 0 && header ? `${tidy(header)}\n${piece}` : piece;
      if (open && belongsWith(open.text, piece)) open.text += `\n\n${headed}`;
      else passages.push((open = { headings: trail.map((heading) => heading.text), text: headed }));
    }
  }
  return passages;
}

/** A list stays with the sentence that introduces it. */
function belongsWith(earlier: string, next: string): boolean {
  const room = earlier.endsWith(":") ? 2 * PASSAGE_CHARACTERS : PASSAGE_CHARACTERS;
  return earlier.length + next.length <= room;
}

/** Cuts a long block at a line's end where it can, else at a sentence's, else between words. */
function cut(text: string): string[] {
  const pieces: string[] = [];
  let rest = text;
  while (rest.length > PASSAGE_CHARACTERS) {
    const window = rest.slice(0, PASSAGE_CHARACTERS);
    const ends = ["\n", ". ", " "].map((mark) => window.lastIndexOf(mark) + 1);
    const end = ends.find((at) => at > PASSAGE_CHARACTERS / 3) ?? PASSAGE_CHARACTERS;
    pieces.push(rest.slice(0, end).trim());
    rest = rest.slice(end).trim();
  }
  return [...pieces, rest];
}

/** Drops invisible characters, which would split words, and control codes, which terminals obey. */
function tidy(text: string): string {
  return stripVTControlCharacters(text)
    .normalize("NFC")
    .replace(/[^\S\n\ufeff]+/g, " ")
    .replace(/[\u00ad\u200b\ufeff]|(?!\n)\p{Cc}/gu, "")
    .replace(/ ?\n ?/g, "\n")
    .trim();
}
