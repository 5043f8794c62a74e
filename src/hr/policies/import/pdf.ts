import { extractTextItems, getDocumentProxy, type StructuredTextItem } from "unpdf";
import { tally } from "../../../common/text.js";
import type { Block } from "./passages.js";
import { blocksOfLines, type Line } from "./plain-text.js";

interface PrintedLine {
  text: string;
  size: number;
  y: number;
}

const HEADING_SCALE = 1.08;
const LONGEST_HEADING = 120;
/** A gap between lines of more than this many times the usual one parts paragraphs. */
const PARAGRAPH_GAP = 1.25;
const PAGE_NUMBER = /page \d+|\d+( ?(of|\/) ?\d+)?\W{0,2}$/gi;

/** A PDF marks no headings, so they are known by their larger type. */
export async function readPdf(bytes: Uint8Array): Promise<Block[]> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  const printed = withoutRunningLines((await extractTextItems(pdf)).items.map(linesOf)).flat();
  const [bodySize = 0] = tally(
    printed.map(({ size }) => size),
    (line) => printed[line]!.text.length,
  ).keys();
  const sizes = [...new Set(printed.map(({ size }) => size))].sort((a, b) => b - a);
  const gaps = printed.map(({ y }, index) => Math.round((printed[index - 1]?.y ?? y) - y));
  const [commonestGap = 0] = tally(gaps.filter((gap) => gap > 0)).keys();
  const usualGap = Math.min(commonestGap, 2 * bodySize);

  const lines: Line[] = [];
  printed.forEach(({ text, size }, index) => {
    const isHeading = size >= bodySize * HEADING_SCALE && text.length <= LONGEST_HEADING;
    const level = isHeading ? Math.min(sizes.indexOf(size) + 1, 6) : undefined;
    const gap = gaps[index]!;
    const last = lines.at(-1);
    if (level && last?.level === level && gap > 0 && gap < 1.5 * size) {
      last.text += ` ${text}`;
      return;
    }
    const newPage = gap < 0 && /[.!?]$/.test(last?.text ?? "");
    if (newPage || gap > usualGap * PARAGRAPH_GAP) lines.push({ text: "" });
    lines.push({ text, level });
  });
  return blocksOfLines(lines);
}

function linesOf(items: readonly StructuredTextItem[]): PrintedLine[] {
  const lines: PrintedLine[] = [];
  let end = 0;
  for (const { str, fontSize, x, y, width } of items.filter((item) => item.str.trim())) {
    const line = lines.at(-1);
    const size = Math.round(fontSize * 2) / 2;
    if (!line || Math.abs(line.y - y) > line.size / 2) {
      lines.push({ text: str, size, y });
    } else {
      const gap = (x - end) / fontSize;
      line.text += (gap > 2 && line.text.length > 4 ? " | " : gap > 0.1 ? " " : "") + str;
      if (str.length > line.text.length / 2) line.size = size;
    }
    end = x + width;
  }
  return lines;
}

/** Drops headers, footers and page numbers: what most pages repeat at the same height. */
function withoutRunningLines(pages: PrintedLine[][]): PrintedLine[][] {
  const placed = ({ text, y }: PrintedLine): string =>
    `${Math.round(y)} ${text.replace(PAGE_NUMBER, "")}`;
  const atEdges = pages.flatMap((page) => [...page.slice(0, 2), ...page.slice(2).slice(-2)]);
  const counts = tally(atEdges.map(placed));
  const most = Math.max(1, pages.length / 2);
  return pages.map((page) => page.filter((line) => (counts.get(placed(line)) ?? 0) <= most));
}
