import Turndown from "turndown";

/** The little of the DOM that the rules below use. */
interface Element {
  nodeName: string;
  innerHTML: string;
  rows?: ArrayLike<Element>;
  cells?: ArrayLike<Element>;
  getAttribute(name: string): string | null;
  querySelector(selector: string): Element | null;
}

const NOT_CONTENT = /^(TITLE|SCRIPT|STYLE|NOSCRIPT|TEMPLATE|NAV|IFRAME|SVG|IMG|DEL|S|STRIKE)$/i;

const HIDING_STYLE = /\b(display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all)\b/i;
const HIDING_CLASS = /^(hidden|d-none|is-hidden)$/;

class Converter extends Turndown {
  /** Left alone, these two would be read again as struck-out text or a tag. */
  override escape(text: string): string {
    return super.escape(text).replace(/[~<]/g, "\\$&");
  }
}

/** The content of a page as Markdown. Nothing in it is run or fetched. */
export function toMarkdown(html: string): string {
  const turndown = new Converter({ headingStyle: "atx", codeBlockStyle: "fenced" });
  turndown.addRule("tables", {
    // A table that holds headings or other tables is there for layout.
    filter: (node: Element) =>
      node.nodeName === "TABLE" && !node.querySelector("table, h1, h2, h3"),
    replacement: (_, table: Element) => toTable(table, turndown),
  });
  turndown.addRule("not content", {
    filter: (node: Element) => NOT_CONTENT.test(node.nodeName) || isHidden(node),
    replacement: () => "",
  });
  return turndown.turndown(html);
}

function isHidden(node: Element): boolean {
  return (
    node.getAttribute("hidden") !== null ||
    HIDING_STYLE.test(node.getAttribute("style") ?? "") ||
    HIDING_CLASS.test(node.getAttribute("class") ?? "")
  );
}

function toTable(table: Element, turndown: Turndown): string {
  const toCell = ({ innerHTML }: Element): string =>
    turndown.turndown(innerHTML).replace(/\s+/g, " ").replaceAll("|", "\\|");
  const rows = Array.from(table.rows ?? [])
    .filter((row) => !isHidden(row))
    .map((row) => Array.from(row.cells ?? [], (cell) => (isHidden(cell) ? "" : toCell(cell))));
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const [header = [], ...body] = rows;
  const lines = [
    Array.from({ length: width }, (_, column) => header[column] ?? ""),
    Array<string>(width).fill("-"),
    ...body,
  ];
  return `\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n\n`;
}
