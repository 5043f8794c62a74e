import { z } from "zod";
import { ToolError } from "../../pipeline/result.js";
import { defineTool, type Tool } from "../../pipeline/tool.js";
import type { PolicyLibrary } from "./library.js";
import { quoteExcerpts, quoteInFull } from "./quoting.js";

function noAnswer(why: string): ToolError {
  const hint = "Do not guess: say so, and offer to ask HR with raise_ticket (category policy).";
  return new ToolError("not_found", why, hint);
}

const output = z.object({
  results: z.array(z.object({ source: z.string(), heading: z.string(), text: z.string() })),
  excerpts: z.array(z.string()),
});

export function searchPolicies(
  library: PolicyLibrary,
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
      const answer = await search(query);
      if (!answer) throw noAnswer("I found nothing in the handbook about that.");
      return answer;
    },
    render: ({ results }) => quoteInFull(results),
    summarise: quoteExcerpts,
  });
}
