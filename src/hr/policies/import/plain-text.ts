import { type Block, INFORMAL_HEADING } from "./passages.js";

/** A line of a text file or a PDF. `level` is set where its type size shows it to be a heading. */
export type Line = Omit<Block, "header">;

const LONGEST_HEADING = 70;
const UNDERLINE = /^(={3,}|-{3,})$/;
const LIST_ITEM = /^([-*•●▪◦]|\d+[.)]|\(?[a-z]\))\s/;
const SECTION_NUMBER = /^(?:section |chapter )?(\d{1,2}(?:\.\d+)*)[.):]?\s+(?=\p{Lu})/iu;
/** Shorter lines were ended on purpose, as in an address or a table. */
const WRAPPED_LINE = 55;

export function readPlainText(text: string): Block[] {
  return blocksOfLines(text.split(/\r\n?|[\n\f]/).map((line) => ({ text: line.trim() })));
}

/** Joins wrapped lines into paragraphs, which empty lines part, and finds the headings. */
export function blocksOfLines(lines: readonly Line[]): Block[] {
  const blocks: Block[] = [];
  let paragraph: Block | undefined;
  lines.forEach(({ text, level }, index) => {
    const [before = "", next = "", afterNext = ""] = [-1, 1, 2].map(
      (step) => lines[index + step]?.text,
    );
    if (!text || UNDERLINE.test(text)) {
      paragraph = undefined;
      return;
    }
    const isMidSentence = paragraph && !/[.!?]$/.test(before);
    level ??=
      markedLevel(text, next) ??
      (isMidSentence ? undefined : guessedLevel(text, next || afterNext));
    if (level !== undefined) {
      blocks.push({ text: text.replace(/^#+ |:$/g, ""), level });
      paragraph = undefined;
    } else if (paragraph) {
      paragraph.text += (before.length < WRAPPED_LINE || LIST_ITEM.test(text) ? "\n" : " ") + text;
    } else {
      blocks.push((paragraph = { text }));
    }
  });
  return blocks;
}

function markedLevel(text: string, next: string): number | undefined {
  if (UNDERLINE.test(next) && text.length <= LONGEST_HEADING) return next.startsWith("=") ? 1 : 2;
  return /^(#{1,6}) /.exec(text)?.[1]?.length;
}

/** A short line that is no sentence: in capitals, or with prose or a list after it. */
function guessedLevel(text: string, following: string): number | undefined {
  const number = SECTION_NUMBER.exec(text);
  const title = text.slice(number?.[0].length);
  const isTitle =
    text.length <= LONGEST_HEADING && /^\p{Lu}/u.test(title) && !/[.,;!]$|: |\t|\|/.test(title);
  if (!isTitle || !following || /^\p{Ll}/u.test(following)) return undefined;
  const depth = number?.[1]?.split(".").length ?? 1;
  if (!/\p{Ll}/u.test(title)) return INFORMAL_HEADING + depth - 1;
  const isProse = following.length > WRAPPED_LINE || following.endsWith(".");
  const opensSection = number
    ? following.startsWith(`${number[1]}.1`) || (isProse && !LIST_ITEM.test(following))
    : isProse || (LIST_ITEM.test(following) && !title.endsWith(":"));
  return opensSection ? INFORMAL_HEADING + depth : undefined;
}
