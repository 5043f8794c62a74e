import { Scale, Wallet } from "lucide-react";
import type { ReactNode } from "react";
import type { ToolOutputs } from "../../hr/index.js";
import type { Capability } from "../capability.js";
import { formatDay, formatDays, formatMoney, formatMonth } from "../lib/format.js";
import { useTool } from "../lib/tools.js";
import { Card, Table } from "../ui/layout.js";
import "./pay.css";

export const pay: Capability = {
  cards: { get_payslip: Payslip, compare_payslips: Comparison, get_year_to_date: YearToDate },
  suggestions: [
    { icon: Wallet, question: "Show my latest payslip" },
    { icon: Scale, question: "Why did my pay change last month?" },
  ],
};

type Figures = ToolOutputs["get_year_to_date"]["totals"][number];

function Payslip({ month, slips }: ToolOutputs["get_payslip"]): ReactNode {
  // A first payslip has nothing to be compared with, and then this shows nothing.
  const { data: comparison } = useTool("compare_payslips", { month }, { revalidateOnFocus: false });
  return (
    <Card title={`Payslip, ${formatMonth(month)}`} icon={Wallet}>
      {slips.map((slip, at) => (
        <Statement key={at} figures={slip}>
          {formatDays(slip.period_start, slip.period_end)}
          {slip.pay_date && ` · pay date ${formatDay(slip.pay_date)}`}
        </Statement>
      ))}
      {comparison && (
        <div className="well">
          <Changes {...comparison} />
        </div>
      )}
    </Card>
  );
}

function YearToDate({ tax_year, totals }: ToolOutputs["get_year_to_date"]): ReactNode {
  return (
    <Card title="Pay so far in the tax year" icon={Wallet}>
      {totals.map((figures) => (
        <Statement key={figures.currency} figures={figures}>
          {formatDays(tax_year.start, tax_year.end)}
        </Statement>
      ))}
    </Card>
  );
}

function Comparison(comparison: ToolOutputs["compare_payslips"]): ReactNode {
  return (
    <Card title={`Your pay in ${formatMonth(comparison.month)}`} icon={Scale}>
      <Changes {...comparison} />
    </Card>
  );
}

function Statement({ figures, children }: { figures: Figures; children: ReactNode }): ReactNode {
  const line = (name: string, amount: string, key?: number): ReactNode => (
    <tr key={key}>
      <th scope="row">{name}</th>
      <td>{formatMoney(amount, figures.currency)}</td>
    </tr>
  );
  const side = (title: string, lines: Figures["earnings"], total: ReactNode): ReactNode => (
    <table className="figures">
      <caption>{title}</caption>
      <tbody>{lines.map(({ name, amount }, at) => line(name, amount, at))}</tbody>
      <tfoot>{total}</tfoot>
    </table>
  );
  return (
    <>
      <div>
        <p>
          <span className="figure">{formatMoney(figures.net, figures.currency)}</span>{" "}
          <span className="muted">net pay</span>
        </p>
        <small>{children}</small>
      </div>
      <div className="statement">
        {side("Earnings", figures.earnings, line("Gross", figures.gross))}
        {side("Deductions", figures.deductions, line("Total", figures.total_deductions))}
      </div>
    </>
  );
}

function Changes({ against, comparisons }: ToolOutputs["compare_payslips"]): ReactNode {
  return comparisons.map(({ currency, net_change, changes }) => {
    const effect = (amount: string): ReactNode => (
      <span className={Number(amount) < 0 ? "loss" : Number(amount) > 0 ? "gain" : undefined}>
        {formatMoney(amount, currency, true)}
      </span>
    );
    return (
      <Table
        key={currency}
        className="figures"
        heads={[`Changed against ${formatMonth(against)}`, "Effect on net"]}
        rows={changes.map(({ name, change, effect_on_net }) => [
          <>
            {name} <small>{Number(change) > 0 ? "rose" : "fell"}</small>
          </>,
          effect(effect_on_net),
        ])}
        foot={[changes.length > 0 ? "Net pay" : "Nothing changed", effect(net_change)]}
      />
    );
  });
}
