import { escapeMarkdown, oneLine } from "../../common/text.js";
import type { Answer, Found } from "./policy.js";

/** The sentences that answer, each with its source. */
export function quoteExcerpts({ results, excerpts }: Answer): string {
  const quoted = excerpts.map((excerpt, at) => {
    const { source, heading } = results[at]!;
    return `${blockQuote(excerpt)}\n\nSource: ${escapeMarkdown(`${source}, ${heading.split(" › ").at(-1)}`)}`;
  });
  return quoted.join("\n\n");
}

export function quoteBriefly(answer: Answer): string {
  const { results, excerpts } = answer;
  const isAll = results.every(({ text }, at) => oneLine(text) === oneLine(excerpts[at] ?? ""));
  return quoteExcerpts(answer) + (isAll ? "" : '\n\nSay "more" for the rest.');
}

export function quoteInFull(results: readonly Found[]): string {
  return results
    .map(
      ({ source, heading, text }) =>
        `**${escapeMarkdown(heading)}**\n\n${blockQuote(text)}\n\nSource: ${escapeMarkdown(source)}`,
    )
    .join("\n\n");
}

function blockQuote(text: string): string {
  return text
    .split("\n")
    .map((line) => `> ${escapeMarkdown(line)}`.trimEnd())
    .join("\n");
}
