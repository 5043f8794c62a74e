// A handbook's source is often a site's, with notes and drafts that the published page never shows.

/** The whole file is marked as not for readers. */
export class Draft extends Error {}

/** The message says what is wrong, after the file's name. */
export class BadMarkup extends Error {}

const FRONT_MATTER =
  /^\s*(?:---[ \t]*\n(?=(?:\s*#.*\n)*\s*["']?[\w -]+["']?:)[^]*?\n(?:---|\.\.\.)|\+\+\+[ \t]*\n[^]*?\n\+\+\+|\{\s*"[^]*?\n\})[ \t]*(?:\n|$)/;
const UNPUBLISHED = new RegExp(
  String.raw`^[{ ]{0,2}["']?(?:(?:draft|is_?draft|unpublished|private)["']? *[:=] *["']?(?:true|yes|on|1)` +
    String.raw`|(?:published?|public)["']? *[:=] *["']?(?:false|no|off|0)` +
    String.raw`|(?:status|state)["']? *[:=] *["']?(?:draft|unpublished))\b`,
  "im",
);

/** A tag of Liquid or Jinja, or a shortcode of Hugo. */
const tag = (inside: string): string =>
  String.raw`\{(?:\{<|\{?%)[-+]?\s*${inside}\s*[-+]?(?:>\}|%\}?)\}`;
const COMMENT = String.raw`(?:comment|draft|hidden)\b[^{}]{0,200}?`;

/** The patterns that mark one kind of hidden text. */
interface Hidden {
  start: string;
  end: string;
  /** Starts a block within it that has the same kind of end. */
  nested?: string;
  /** Starts the part of it that is shown. */
  otherwise?: string;
  /** With no end, its start is ordinary text. */
  mayBeText?: true;
}

const HIDDEN: Hidden[] = [
  { start: tag(COMMENT), end: tag(String.raw`(?:end|\/ ?)${COMMENT}`), nested: tag(COMMENT) },
  {
    start: tag("(?:if (?:false|0|nil)|unless true)"),
    end: tag("end(?:if|unless)"),
    nested: tag(String.raw`(?:if|unless)\b[^{}]{0,200}?`),
    otherwise: tag(String.raw`(?:else|els?if\b[^{}]{0,200}?)`),
  },
  { start: String.raw`\{%-?\s*#`, end: String.raw`%\}` },
  { start: "<!--", end: "--!?>" },
  // Not a heading's anchor, such as {#leave}.
  { start: String.raw`\{#(?![\w:.-]+(?: [^#{}\n]*)?\})`, end: String.raw`#\}` },
  { start: String.raw`\{\{?-? ?\/\*`, end: String.raw`\*\/\s*-?\}\}?` },
  { start: String.raw`\{\{!--`, end: String.raw`--\}\}` },
  { start: String.raw`\{\{!`, end: String.raw`\}\}` },
  { start: String.raw`\{::comment\}`, end: String.raw`\{:\/(?:comment)?\}` },
  { start: String.raw`(?<![\d%])%%`, end: "%%", mayBeText: true },
  { start: String.raw`^\[(?:\/\/|comment)\]: *(?:#|<>)`, end: "$" },
];
/** Code has braces and marks of its own. */
const CODE = [
  "^ *```[^]*?^ *```",
  "^ *~~~[^]*?^ *~~~",
  "(?<!`)`[^`\\n]+`",
  String.raw`<script\b[^]*?<\/script>`,
  String.raw`<style\b[^]*?<\/style>`,
].join("|");

const TAG = new RegExp(`${CODE}|${tag(String.raw`(\/?[\w-]+)([^{}]{0,500}?)`)}`, "gm");
/** Their arguments are code or paths, and not words for the reader. */
const CONTROL =
  /^(end.*|\/.*|if|unless|els?e?if|else|case|when|for|assign|set|capture|include.*|import|from|extends|render|block|macro|with|raw|highlight|link|post_url|ref|relref|load|liquid)$/;
const ARGUMENT = /(?:([\w-]+)\s*[=:]\s*(?!\/))?(?:"([^"]*)"|'([^']*)'|“([^”]*)”|(\S+))/g;
const SHOWN_ATTRIBUTE =
  /^(title|caption|text|label|name|summary|heading|content|channel|email|url)$/;

/** The source without what its published page would hide. Throws `Draft` or `BadMarkup`. */
export function published(source: string): string {
  const text = source.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  const [frontMatter = ""] = FRONT_MATTER.exec(text) ?? [];
  if (UNPUBLISHED.test(frontMatter)) throw new Draft();
  return withoutHidden(text.slice(frontMatter.length)).replace(
    TAG,
    (code, name?: string, args = "") => (name === undefined ? code : wordsInTag(name, args)),
  );
}

function withoutHidden(text: string): string {
  const starts = new RegExp([CODE, ...HIDDEN.map(({ start }) => `(${start})`)].join("|"), "gim");
  let [shown, from] = ["", 0];
  for (let found; (found = starts.exec(text));) {
    const kind = HIDDEN[found.slice(1).findIndex((group) => group !== undefined)];
    if (!kind) continue;
    const end = endOf(kind, text, starts.lastIndex);
    if (end === undefined && kind.mayBeText) continue;
    // To hide the rest would lose policies, and to show it would publish a draft.
    if (end === undefined)
      throw new BadMarkup(`has ${found[0].slice(0, 40)} with no end. Close the comment`);
    shown += text.slice(from, found.index);
    from = starts.lastIndex = end;
  }
  return shown + text.slice(from);
}

function endOf({ end, nested, otherwise }: Hidden, text: string, from: number): number | undefined {
  const marks = [`(${end})`, nested && `(${nested})`, otherwise];
  const next = new RegExp(marks.filter(Boolean).join("|"), "gim");
  next.lastIndex = from;
  let depth = 1;
  for (let found; (found = next.exec(text));) {
    const [, closes, opens] = found;
    if (opens) depth++;
    else if (depth === 1) return next.lastIndex;
    else if (closes) depth--;
  }
  return undefined;
}

/** `{% slack_channel "travel" %}` stands for "travel". */
function wordsInTag(name: string, args: string): string {
  if (CONTROL.test(name)) return "";
  return Array.from(args.matchAll(ARGUMENT))
    .filter(([, attribute]) => !attribute || SHOWN_ATTRIBUTE.test(attribute))
    .map(([, , ...values]) => values.find((value) => value !== undefined))
    .filter((value) => value !== "/")
    .join(" ");
}
