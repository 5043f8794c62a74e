import { z } from "zod";
import { escapeMarkdown } from "../../common/text.js";
import { ToolError } from "../../pipeline/result.js";
import { defineTool, type Tool } from "../../pipeline/tool.js";
import type { Deps } from "../capability.js";
import type { PolicyLibrary } from "./library.js";
import type { Found } from "./policy-index.js";

function noAnswer(why: string): ToolError {
  const hint = "Do not guess: say so, and offer to ask HR with raise_ticket (category policy).";
  return new ToolError("not_found", why, hint);
}

const output = z.object({
  results: z.array(z.object({ source: z.string(), heading: z.string(), text: z.string() })),
});

export function searchPolicies(
  library: PolicyLibrary,
  semantic: Deps["semantic"],
): Tool<"search_policies", z.output<typeof output>> {
  return defineTool({
    name: "search_policies",
    description:
      "Search the handbook for rules, entitlements, benefits and procedures. Not for the employee's own balance, payslips or holiday dates.",
    input: z.strictObject({
      query: z.string().trim().min(2).max(1000).describe("The question, or its key words"),
    }),
    output,
    effect: "read",
    group: "policy",
    audited: [],
    // The first search waits for the index, whose building gives way to every other request.
    timeoutMs: 60_000,
    async run({ query }, { user }) {
      const search = await library.indexFor(user.profile.country);
      if (!search) throw noAnswer("HR has not loaded any policies that apply to you.");
      const byMeaning = await semantic();
      const results = await search(query, await byMeaning?.(search.texts, query));
      if (results.length === 0) throw noAnswer("I found nothing in the handbook about that.");
      return { results };
    },
    render: ({ results }) => renderPassages(results),
  });
}

/** Quotes the two best passages, and points to the rest. */
function renderPassages(results: readonly Found[]): string {
  const cite = ({ source }: Found): string => `Source: ${escapeMarkdown(source)}`;
  const quoted = results.slice(0, 2).map((found) => {
    const lines = found.text.split("\n").map((line) => `> ${escapeMarkdown(line)}`.trimEnd());
    return `**${escapeMarkdown(found.heading)}**\n\n${lines.join("\n")}\n\n${cite(found)}`;
  });
  const further = results
    .slice(2)
    .map((found) => `See also: ${escapeMarkdown(found.heading)}. ${cite(found)}`);
  return [...quoted, ...further].join("\n\n");
}
