import {
  decimalsOf,
  monthName,
  type PayComponent,
  type Payslip,
  toMajorUnits,
} from "../pay/payslip.js";
import { itemise, totalsByCurrency } from "../pay/totals.js";
import type { Employee } from "../people/employee.js";
import type { Block, DocumentContent, Row } from "./document.js";

/** A page for each slip of the month. */
export function payslipContent(
  employee: Employee,
  month: string,
  slips: readonly Payslip[],
  issuer: string | null,
): DocumentContent {
  const pages = slips.flatMap((slip, index): Block[] => [
    ...(index > 0 ? [{ type: "new page" } as const] : []),
    facts({
      Employee: employee.name,
      "Employee ID": employee.id,
      Payslip: slips.length > 1 ? `${index + 1} of ${slips.length}` : null,
      Period: `${longDate(slip.periodStart)} to ${longDate(slip.periodEnd)}`,
      "Pay date": slip.payDate && longDate(slip.payDate),
      Currency: slip.currency,
    }),
    ...figures(slip),
  ]);
  const totals: Block[] = [
    { type: "heading", text: `All ${slips.length} payslips` },
    {
      type: "amounts",
      rows: totalsByCurrency(slips).map(({ currency, net }) =>
        amountRow(`Net pay in ${currency}`, net, currency, true),
      ),
    },
  ];
  return {
    title: `Payslip for ${monthName(month)}`,
    issuer,
    blocks: [...pages, ...(slips.length > 1 ? totals : [])],
  };
}

function figures(slip: Payslip): Block[] {
  const { currency } = slip;
  const section = (kind: PayComponent["kind"], totalName: string, total: number): Block => ({
    type: "amounts",
    rows: [
      ...itemise(slip)
        .filter((component) => component.kind === kind)
        .map(({ name, amount }) => amountRow(name, amount, currency, false)),
      amountRow(totalName, total, currency, true),
    ],
  });
  return [
    { type: "heading", text: "Earnings" },
    section("earning", "Gross pay", slip.gross),
    { type: "heading", text: "Deductions" },
    section("deduction", "Total deductions", slip.deductions),
    { type: "amounts", rows: [amountRow("Net pay", slip.net, currency, true)] },
  ];
}

function amountRow(label: string, amount: number, currency: string, strong: boolean): Row {
  const format = new Intl.NumberFormat("en", {
    style: "currency",
    currency,
    minimumFractionDigits: decimalsOf(currency),
  });
  return { label, value: format.format(toMajorUnits(amount, currency) as `${number}`), strong };
}

/** It states only what is on record, and no pay. */
export function employmentLetterContent(
  employee: Employee,
  today: string,
  issuer: string | null,
): DocumentContent {
  const { name, hireDate, leavingDate } = employee;
  return {
    title: "Confirmation of employment",
    issuer,
    blocks: [
      { type: "paragraph", text: longDate(today) },
      { type: "paragraph", text: "To whom it may concern," },
      {
        type: "paragraph",
        text: `This is to confirm that ${name} is currently employed by ${issuer ?? "us"}.`,
      },
      facts({
        "Employee ID": employee.id,
        "Job title": employee.jobTitle,
        Department: employee.department,
        "Start date": hireDate && longDate(hireDate),
        "Last day": leavingDate && longDate(leavingDate),
      }),
      { type: "paragraph", text: "Human Resources" },
      {
        type: "note",
        text: "Made from HR records at the employee's request, and not signed. To verify it, contact Human Resources.",
      },
    ],
  };
}

/** "2022-04-18" is "18 April 2022". */
function longDate(date: string): string {
  return new Date(date).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}

/** The facts that are known. */
function facts(values: Record<string, string | null>): Block {
  const rows = Object.entries(values).flatMap(([label, value]) => (value ? { label, value } : []));
  return { type: "facts", rows };
}
