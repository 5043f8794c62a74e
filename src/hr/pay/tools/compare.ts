import { z } from "zod";
import { escapeMarkdown } from "../../../common/text.js";
import { ToolError } from "../../../pipeline/result.js";
import { defineTool, type Tool } from "../../../pipeline/tool.js";
import type { Deps } from "../../capability.js";
import { monthInput } from "../../inputs.js";
import {
  formatMoney,
  groupDigits,
  monthName,
  monthsOf,
  type Payslip,
  slipsOfMonth,
  toMajorUnits,
} from "../payslip.js";
import { payslipsOf } from "../store.js";
import { comparePay, type Comparison, effectOnNet } from "../totals.js";

const side = z.object({ slips: z.number(), net: z.string() });

const comparisonOutput = z.object({
  currency: z.string(),
  month: side,
  against: side,
  net_change: z.string(),
  changes: z.array(
    z.object({
      name: z.string(),
      kind: z.enum(["earning", "deduction"]),
      change: z.string(),
      effect_on_net: z.string(),
    }),
  ),
  explanation: z.string(),
});

const output = z.object({
  month: z.string(),
  against: z.string(),
  comparisons: z.array(comparisonOutput).describe("One per currency"),
});

type Output = z.output<typeof output>;

export function comparePayslips({ database }: Deps): Tool<"compare_payslips", Output> {
  return defineTool({
    name: "compare_payslips",
    description:
      "Works out why the employee's net pay differs between two months, component by component. Use when pay is lower, higher or has changed.",
    input: z.strictObject({
      month: monthInput.optional().describe("Default: the latest"),
      against: monthInput.optional().describe("Default: the payslip month before it"),
    }),
    effect: "read",
    group: "pay",
    sensitivity: "personal",
    audited: ["month", "against"],
    output,
    async run(args, { user }) {
      const all = await payslipsOf(database, user.id);
      const current = slipsOfMonth(all, args.month);
      const other = slipsOfMonth(all, args.against ?? monthBefore(current.month, all));
      if (other.month === current.month) {
        throw new ToolError(
          "invalid_arguments",
          `Both sides of the comparison are ${monthName(current.month)}.`,
          "Give two different months, or leave out against.",
        );
      }
      const comparisons = comparePay(other.slips, current.slips).map(show);
      return { month: current.month, against: other.month, comparisons };
    },
    render,
  });
}

function monthBefore(month: string, all: readonly Payslip[]): string {
  const earlier = monthsOf(all).findLast((other) => other < month);
  if (earlier) return earlier;
  throw new ToolError(
    "not_found",
    `There is no payslip before ${monthName(month)} to compare it with.`,
    "Show that month with get_payslip, or offer a payroll ticket.",
  );
}

function show(comparison: Comparison): z.output<typeof comparisonOutput> {
  const { before, after, changes } = comparison;
  const major = (amount: number): string => toMajorUnits(amount, after.currency);
  return {
    currency: after.currency,
    month: { slips: after.slips, net: major(after.net) },
    against: { slips: before.slips, net: major(before.net) },
    net_change: major(after.net - before.net),
    changes: changes.map((change) => ({
      name: change.name,
      kind: change.kind,
      change: major(change.amount),
      effect_on_net: major(effectOnNet(change)),
    })),
    explanation: explain(comparison),
  };
}

function explain({ before, after, changes }: Comparison): string {
  const { currency } = after;
  if (before.slips === 0 || after.slips === 0) {
    return `Only one of the two months was paid in ${currency}, and currencies are not converted.`;
  }
  const size = (amount: number): string => groupDigits(toMajorUnits(Math.abs(amount), currency));
  const list = (some: typeof changes): string =>
    new Intl.ListFormat("en-GB").format(
      some.map(({ name, amount }) => `${name} ${amount > 0 ? "rose" : "fell"} by ${size(amount)}`),
    );
  const net = after.net - before.net;
  const causes = changes.filter((change) => Math.sign(effectOnNet(change)) === Math.sign(net));
  const offsets = changes.filter((change) => !causes.includes(change));
  return [
    // First, because with weekly pay it is the whole reason, and no rate has changed.
    before.slips === after.slips
      ? ""
      : `The number of payslips went from ${before.slips} to ${after.slips}, and these are each month's totals. `,
    net === 0
      ? "Net pay is the same"
      : `Net pay is ${net > 0 ? "up" : "down"} ${size(net)} because ${list(causes)}`,
    offsets.length > 0 ? `, although ${list(offsets)}.` : ".",
  ].join("");
}

function render(result: Output): string {
  return result.comparisons
    .map(
      ({ currency, month, against, explanation }) =>
        `Your net pay is **${formatMoney(month.net, currency)}** for ${monthName(result.month)}, against ${formatMoney(against.net, currency)} for ${monthName(result.against)}. ${escapeMarkdown(explanation)}`,
    )
    .join("\n\n");
}
