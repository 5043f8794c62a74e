import Turndown from "turndown";

/** The little of the DOM that the rules below use. */
interface Element {
  nodeName: string;
  innerHTML: string;
  rows: ArrayLike<{ cells: ArrayLike<Element> }>;
  hasAttribute(name: string): boolean;
  querySelector(selector: string): Element | null;
}

const NOT_CONTENT = /^(TITLE|SCRIPT|STYLE|NOSCRIPT|TEMPLATE|NAV|IFRAME|SVG|IMG|DEL|S|STRIKE)$/i;

/** The content of a page as Markdown. Nothing in it is run or fetched. */
export function toMarkdown(html: string): string {
  const turndown = new Turndown({ headingStyle: "atx", codeBlockStyle: "fenced" });
  const escape = turndown.escape.bind(turndown);
  turndown.escape = (text) => escape(text).replace(/[~<]/g, "\\$&");
  turndown.addRule("tables", {
    // A table that holds headings or other tables is there for layout.
    filter: (node: Element) =>
      node.nodeName === "TABLE" && !node.querySelector("table, h1, h2, h3"),
    replacement: (_, table: Element) => toTable(table, turndown),
  });
  turndown.addRule("not content", {
    filter: (node: Element) => NOT_CONTENT.test(node.nodeName) || node.hasAttribute("hidden"),
    replacement: () => "",
  });
  return turndown.turndown(html);
}

function toTable(table: Element, turndown: Turndown): string {
  const toCell = ({ innerHTML }: Element): string =>
    turndown.turndown(innerHTML).replace(/\s+/g, " ").replaceAll("|", "\\|");
  const rows = Array.from(table.rows, (row) => Array.from(row.cells, toCell));
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const [header = [], ...body] = rows;
  const lines = [
    Array.from({ length: width }, (_, column) => header[column] ?? ""),
    Array<string>(width).fill("-"),
    ...body,
  ];
  return `\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n\n`;
}
