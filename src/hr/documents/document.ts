import {
  decimalsOf,
  monthName,
  type PayComponent,
  type Payslip,
  toMajorUnits,
} from "../pay/payslip.js";
import { itemise, totalsByCurrency } from "../pay/totals.js";
import type { Employee } from "../people/employee.js";

export interface Row {
  label: string;
  value: string;
  strong?: boolean;
}

export type Block =
  | { type: "heading" | "paragraph" | "note"; text: string }
  /** Amounts are set flush right. */
  | { type: "facts" | "amounts"; rows: Row[] }
  | { type: "new page" };

/** All that a document says, fixed when it is asked for. */
export interface DocumentContent {
  title: string;
  issuer: string | null;
  blocks: Block[];
}

// What the bundled font has, less the scripts that run right to left.
const UNPRINTABLE =
  /[^\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Armenian}\p{sc=Georgian}\p{sc=Common}\p{sc=Inherited}]+|[\u0526-\u052f\u058f\u1c80-\u1dbf\u20bb\u20bc\u20be-\u20cf\ua640-\uab6f\u3000-\u30ff\uff00-\uffef\u{10000}-\u{10ffff}]+/u;

export const MEDIA_TYPES = { pdf: "application/pdf", html: "text/html; charset=utf-8" };

/** Text that a PDF would show as empty boxes or in the wrong order is left to a browser. */
export function formatOf(content: DocumentContent): keyof typeof MEDIA_TYPES {
  return UNPRINTABLE.test(JSON.stringify(content)) ? "html" : "pdf";
}

export const DOCUMENT_KINDS = ["payslip", "employment_letter"] as const;
export const DOCUMENT_STATUSES = ["queued", "running", "ready", "failed"] as const;

export interface NewDocument {
  employee_id: string;
  kind: (typeof DOCUMENT_KINDS)[number];
  month: string | null;
  content: DocumentContent;
}

export interface Document extends NewDocument {
  id: string;
  status: (typeof DOCUMENT_STATUSES)[number];
  /** Random, so that a file left by another database is never taken for this document's. */
  file_key: string;
  created_at: string;
}

export function fileNameOf({ kind, month, content }: NewDocument): string {
  return `${kind === "payslip" ? `payslip-${month}` : "employment-letter"}.${formatOf(content)}`;
}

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
