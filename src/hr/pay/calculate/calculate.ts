import { z } from "zod";
import { once } from "../../../common/async.js";
import { escapeMarkdown } from "../../../common/text.js";
import { ToolError } from "../../../pipeline/result.js";
import { defineTool, type Tool } from "../../../pipeline/tool.js";
import { groupDigits } from "../payslip.js";
import { compile } from "./compile.js";
import { decimalPrelude, openSandbox } from "./sandbox.js";

const output = z.object({
  result: z.string(),
  rounded: z.boolean().describe("The exact value has more than 10 decimal places"),
});

type Output = z.output<typeof output>;

// One for the process: a compiled expression holds no assignment, so it leaves nothing behind.
const sandbox = once(async () => openSandbox(await decimalPrelude()));

export function calculate(): Tool<"calculate", Output> {
  return defineTool({
    name: "calculate",
    description:
      "Exact arithmetic on figures already fetched: + - * / ^ ( ), 15%, round(x, places), floor, ceil, trunc, abs, sqrt, pow, min, max, sum, avg. Use instead of working a sum out yourself. Not for dates.",
    input: z.strictObject({
      expression: z
        .string()
        .min(1)
        .max(1000)
        .meta({ examples: ["round(142000 / 30 * 3, 2)"] }),
    }),
    effect: "read",
    group: "pay",
    rateLimit: { calls: 60, perSeconds: 60 },
    audited: [],
    output,
    async run({ expression }) {
      const code = `answer(${compile(expression)})`;
      const outcome = (await sandbox())(code);
      if ("value" in outcome) return outcome.value as Output;
      const reason = "error" in outcome ? outcome.error : "It needs too much time or memory.";
      throw new ToolError(
        "rejected",
        `That cannot be worked out. ${reason}`,
        "Check the figures, or split it into simpler steps.",
      );
    },
    render: ({ result, rounded }, { expression }) =>
      `${escapeMarkdown(expression)} ${rounded ? "≈" : "="} **${groupDigits(result)}**`,
  });
}
