import { z } from "zod";
import { escapeMarkdown } from "../../common/text.js";
import { ToolError } from "../../pipeline/result.js";
import { defineTool, type Tool } from "../../pipeline/tool.js";
import type { PolicyLibrary } from "./library.js";
import type { Found, PolicyIndex } from "./policy-index.js";

const OFFER_TICKET =
  "Do not guess: say so, and offer to ask HR with raise_ticket (category policy).";

/** Each passage's cosine to the question, or undefined when no endpoint gives it. */
export type Similarity = (
  texts: PolicyIndex["texts"],
  question: string,
) => Promise<Float32Array | undefined>;

const output = z.object({
  results: z.array(z.object({ source: z.string(), heading: z.string(), text: z.string() })),
});

export function searchPolicies(
  library: PolicyLibrary,
  similarity: Similarity,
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
      if (!search) {
        throw new ToolError(
          "not_found",
          "HR has not loaded any policies that apply to you.",
          OFFER_TICKET,
        );
      }
      const results = await search(query, await similarity(search.texts, query));
      if (results.length === 0) {
        throw new ToolError(
          "not_found",
          "I found nothing in the handbook about that.",
          OFFER_TICKET,
        );
      }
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
