import { NOT_OF_THIS_SLIP, type PayslipField } from "../layouts.js";
import { anyOf, isBlank, textOf, wordsOf } from "../table/cell.js";
import type { Column } from "../table/columns.js";
import type { Table } from "../table/table.js";
import { isCurrencySign } from "../values/currency.js";
import { figureOf } from "../values/numbers.js";

/** A `credit` is paid on top of gross, and is kept as a negative deduction. */
export type Part = "earning" | "deduction" | "credit" | "none";

/** A column of figures, and the parts that it could play in a slip, the likeliest first. */
export interface Candidate {
  column: Column;
  parts: Part[];
  /** Systems differ on whether their total of deductions includes these. */
  apart: "tax" | "loan" | undefined;
}

const NEVER_PAY =
  anyOf(`id, no, number, num, #, code, pan, uan, ssn, nino, tin, aadhaa?r, social security number, iban,
  ifsc, routing, a c, acct, bank account, account$, bank$, phone$, mobile$, zip, pin, date, dob, doj, age, grade, %, percent,
  rate, hours?, hrs, days, units, qty, balance, taxable, cost, check amount, direct deposit`);
const SUBTOTAL = anyOf(
  "(sub ?)?totals?, gross, net, taxes, deductions, earnings, allowances, contributions",
);
const CREDIT = anyOf("reimbursements?, expenses, refunds?");
const LOAN = anyOf("loans?, advances?, recovery");
const TAX = anyOf(
  "tax, taxes, tds, paye, withholding, social security, medicare, fica, sdi, ni, nic, national insurance",
);
const DEDUCTION =
  anyOf(`deductions?, e?pf, vpf, provident, esic?, pt, lwf, pension, 401 ?k, 403 ?b, roth, insurance,
  dental, vision, hsa, fsa, garnishment, union, repayment`);
const EARNING =
  anyOf(`basic, base, salary, wages?, regular, hra, da, lta, allowances?, bonus, overtime, commission,
  incentives?, arrears, conveyance, tips, earnings?`);
const LOOKED_AT = 200;

/** The columns that may hold pay, by their names, their headings and their side of gross pay. */
export function candidatesIn(table: Table<PayslipField>): Candidate[] {
  const { gross, net, deductions } = table.fields;
  const isMirrored = gross && net && net.index < gross.index;
  const candidates: Candidate[] = [];
  let previous: Part = "earning";
  for (const column of table.others) {
    const beforeGross = gross && column.index < gross.index !== isMirrored;
    const side = !gross ? previous : beforeGross ? "earning" : "deduction";
    const parts = partsOf(table, column, side);
    if (parts.length === 0) continue;
    if (parts[0] === "deduction") previous = "deduction";
    const words = wordsOf(column.label);
    candidates.push({
      column,
      parts,
      apart: LOAN.test(words) ? "loan" : TAX.test(words) ? "tax" : undefined,
    });
  }
  const isItemised = candidates.some(
    ({ parts, apart }) => parts[0] === "deduction" && apart !== "loan",
  );
  if (deductions && !isItemised)
    candidates.push({ column: deductions, parts: ["deduction", "none"], apart: undefined });
  return candidates;
}

function partsOf(table: Table<PayslipField>, column: Column, side: Part): Part[] {
  const { mappedTo } = column;
  if (mappedTo) return mappedTo === "earning" || mappedTo === "deduction" ? [mappedTo] : [];
  const [label, group] = [wordsOf(column.label), wordsOf(column.group)];
  const isPay = /\b(allowance|amount|pay)$/.test(label) && !label.startsWith("check");
  if (NOT_OF_THIS_SLIP.test(`${group} ${label}`) && !/\ballowance$/.test(label)) return [];
  if ((NEVER_PAY.test(label) && !isPay) || /\b(hours|days|attendance)\b/.test(group)) return [];

  const named = kindOf(label);
  const headed = kindOf(group);
  if (!holdsFigures(table, column, named !== undefined)) return [];
  const kind = headed ?? named ?? side;
  if (SUBTOTAL.test(label) && !/^(other|misc)/.test(label)) return ["none", kind];
  if (CREDIT.test(label))
    return side === "earning" ? ["earning", "credit", "none"] : ["credit", "none", "earning"];
  // A column known to be pay is never left out to make a slip add up.
  if (named) return [...new Set([kind, named, side])];
  return [kind, kind === "earning" ? "deduction" : "earning", "none"];
}

function kindOf(words: string): Part | undefined {
  if (/\ballowances?$/.test(words)) return "earning";
  if ([DEDUCTION, TAX, LOAN].some((pattern) => pattern.test(words))) return "deduction";
  return EARNING.test(words) ? "earning" : undefined;
}

/** One figure is enough in a column known to be pay, so that its other cells are reported. */
function holdsFigures({ rows }: Table<PayslipField>, { index }: Column, isKnown: boolean): boolean {
  let [filled, figures] = [0, 0];
  for (const { cells } of rows) {
    if (isBlank(cells[index])) continue;
    const figure = figureOf(textOf(cells[index]));
    if (figure && (!figure.unit || isCurrencySign(figure.unit))) figures++;
    if (++filled === LOOKED_AT) break;
  }
  return figures > (isKnown ? 0 : filled / 2);
}

/** "Regular (Amount)" is shown to an employee as "Regular". */
export function componentName({ label }: Column): string {
  return label.replace(/ ?\(([^()]*)\)$/, (whole, inner: string) =>
    /^(amount|employee)$/i.test(inner) || isCurrencySign(inner) ? "" : whole,
  );
}
