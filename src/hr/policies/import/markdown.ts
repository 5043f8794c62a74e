import { lexer, type MarkedToken, parse, type Token, type Tokens } from "marked";
import { type Block, INFORMAL_HEADING } from "./passages.js";

/** GitHub once took `##Salary` for a heading, and handbooks still have it. `#hiring` is a channel. */
const UNSPACED_HEADING = /^(#{2,6}(?=\p{L})|#(?=\p{Lu}))/gmu;
const HTML = /<[a-z!/]|&#?\w+;/i;
const LONGEST_BOLD_HEADING = 100;

/** Reads a Markdown file as its author's viewer would show it. */
export async function readMarkdown(text: string): Promise<Block[]> {
  const markdown = text.replace(UNSPACED_HEADING, "$1 ");
  return HTML.test(markdown) ? readHtml(parse(markdown, { async: false })) : blocksOf(markdown);
}

export async function readHtml(html: string): Promise<Block[]> {
  const { toMarkdown } = await import("./html.js");
  return blocksOf(toMarkdown(html));
}

function blocksOf(markdown: string): Block[] {
  return (lexer(markdown) as MarkedToken[]).map((token): Block => {
    const text = textOf(token);
    if (token.type === "heading") return { text, level: token.depth };
    if (token.type === "table") return { text, header: rowOf(token.header) };
    return isBoldLine(token) ? { text, level: INFORMAL_HEADING } : { text };
  });
}

/** Many authors make a heading by setting a short line in bold. */
function isBoldLine(token: MarkedToken): boolean {
  if (token.type !== "paragraph" || token.text.length > LONGEST_BOLD_HEADING) return false;
  return token.tokens.every(({ type }) => type === "strong") && !/[.!]\**$|: \S/.test(token.text);
}

function textOf(token: MarkedToken): string {
  switch (token.type) {
    case "list":
      return token.items
        .map((item, index) => {
          const marker = token.ordered ? `${Number(token.start) + index}.` : "•";
          return `${marker} ${joined(item.tokens, "\n").trim()}`;
        })
        .join("\n");
    case "table":
      return [token.header, ...token.rows].map(rowOf).filter(Boolean).join("\n");
    case "blockquote":
      return joined(token.tokens, "\n");
    case "link": {
      const label = joined(token.tokens);
      const leadsOut = /^https?:/.test(token.href) && !token.href.includes(label);
      return leadsOut ? `${label} (${token.href})` : label;
    }
    case "br":
      return "\n";
    // Struck-out text is a rule that no longer holds.
    case "del":
    case "image":
      return "";
    default:
      if ("tokens" in token && token.tokens) return joined(token.tokens);
      return "text" in token ? token.text : "";
  }
}

function joined(tokens: Token[], separator = ""): string {
  return (tokens as MarkedToken[]).map(textOf).filter(Boolean).join(separator);
}

function rowOf(cells: Tokens.TableCell[]): string {
  const texts = cells.map((cell) => joined(cell.tokens));
  return texts.some(Boolean) ? texts.join(" | ") : "";
}
