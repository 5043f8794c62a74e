import { type Fields, isRecord } from "../common/json.js";
import { clip, escapeMarkdown } from "../common/text.js";
import type { ToolFailure } from "../pipeline/result.js";
import { rendered, type Tool } from "../pipeline/tool.js";
import { FIND_TOOLS } from "../search/selector.js";
import { words } from "../search/terms.js";
import { type Domain, guideOf } from "./domain.js";
import type { Outcome, Scene } from "./thread.js";

const ITEMS_SHOWN = 20;
const TEXT_SHOWN = 4000;
const OTHER_TOOLS_SHOWN = 8;

/** One result as Markdown. A failure's hint is for language models, so only its error is shown. */
export function wordOutcome(
  tool: Tool | undefined,
  { args, result }: Pick<Outcome, "args" | "result">,
  brief?: string,
): string {
  if (!result.ok) return wordFailure(result);
  const { ok: _ok, duplicate, stale, age_seconds: age, truncated, ...fields } = result;
  return [
    duplicate === true && "This was already done, so I did not repeat it.",
    brief ?? rendered(tool, fields, args) ?? wordPlainly(tool, fields),
    stale === true && `_The source is not answering, so this is from ${ageOf(Number(age))} ago._`,
    truncated && "_This is only part of the result. Ask for something narrower to see the rest._",
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The same, but a long result is given as its tool's own summary. */
export function wordAtAGlance(
  tool: Tool | undefined,
  outcome: Pick<Outcome, "args" | "result">,
): string {
  const { args, result } = outcome;
  const summary = result.ok ? rendered(tool, result, args, "summarise") : undefined;
  return wordOutcome(tool, outcome, summary);
}

function wordFailure({ code, error }: ToolFailure): string {
  const text = escapeMarkdown(error);
  if (code === "invalid_arguments") return `I could not use those details: ${text}`;
  if (code === "outcome_unknown") return `${text} Please check before you ask for it again.`;
  const passing = code === "timeout" || code === "unavailable" || code === "rate_limited";
  return passing && !/try again/i.test(error)
    ? `${text} Please try again in a little while.`
    : text;
}

function wordPlainly(tool: Tool | undefined, { hint: _hint, ...fields }: Fields): string {
  const [only, ...more] = Object.entries(fields);
  const unnamed = only && more.length === 0 && /^(result|text|content|value)$/.test(only[0]);
  const value = unnamed ? only[1] : only && fields;
  const body = value === undefined || value === null ? "" : outline(value, "").trim();
  if (tool?.effect !== "write") return body || "There is nothing to show.";
  const name = words(tool.alias ?? tool.name).join(" ");
  // A wrapped API may return its failure instead of throwing it.
  const lead =
    fields.success === false || fields.error
      ? `This is what "${name}" answered:`
      : `Done. I used "${name}".`;
  return body ? `${lead}\n\n${body}` : lead;
}

/** Any JSON as nested lists. A list item that holds only plain values takes one line. */
function outline(value: unknown, indent: string): string {
  if (typeof value === "string") {
    const lines = clip(value, TEXT_SHOWN).trim().split("\n");
    return lines.map(escapeMarkdown).join(`  \n${indent}`) || "none";
  }
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (isPlain(value)) return String(value ?? "none");
  const inner = `${indent}  `;
  const items = Array.isArray(value)
    ? value.map((item) =>
        isRecord(item) && Object.values(item).every(isPlain)
          ? labelled(item, inner).join(", ")
          : outline(item, inner),
      )
    : labelled(value as Fields, inner);
  const hidden = items.splice(ITEMS_SHOWN).length;
  if (hidden > 0) items.push(`and ${hidden} more`);
  return items.map((item) => `\n${indent}- ${item}`).join("") || "none";
}

const isPlain = (value: unknown): boolean => typeof value !== "object" || value === null;

function labelled(fields: Fields, indent: string): string[] {
  return Object.entries(fields).map(([key, value]) => {
    const label = words(key)
      .join(" ")
      .replace(/^./, (letter) => letter.toUpperCase());
    return `${label}: ${outline(value, indent)}`;
  });
}

function ageOf(seconds: number): string {
  const [unit, size] =
    seconds < 90 ? ["second", 1] : seconds < 5400 ? ["minute", 60] : ["hour", 3600];
  return new Intl.NumberFormat("en", { style: "unit", unit, unitDisplay: "long" }).format(
    Math.round(seconds / size),
  );
}

export function titleOf(domain: Domain, tool: Tool): string {
  return guideOf(domain, tool)?.title ?? `use "${words(tool.alias ?? tool.name).join(" ")}"`;
}

/** One line for each group of the caller's tools. */
export function abilitiesOf({ domain, tools }: Scene): string {
  const groups = new Map<string | undefined, string[]>();
  const others: string[] = [];
  for (const tool of tools.filter(({ name }) => name !== FIND_TOOLS)) {
    const title = titleOf(domain, tool);
    if (guideOf(domain, tool)) groups.set(tool.group, [...(groups.get(tool.group) ?? []), title]);
    else others.push(title);
  }
  const hidden = others.splice(OTHER_TOOLS_SHOWN).length;
  if (hidden > 0) others.push(`${hidden} more tools`);
  const list = new Intl.ListFormat("en-GB");
  return [...groups.values(), others]
    .filter((titles) => titles.length > 0)
    .map((titles) => `- ${list.format(titles)}`)
    .join("\n");
}
