import { anyOf, isBlank, textOf, wordsOf } from "../../../import/cell.js";
import { isCurrencySign } from "../../../import/codes.js";
import { figureOf } from "../../../import/numbers.js";
import type { Column } from "../../../import/table.js";
import { NOT_OF_THIS_SLIP, type SlipTable } from "./layout.js";

/** A `credit` is paid on top of gross, and is kept as a negative deduction. */
export type Part = "earning" | "deduction" | "credit" | "none";

/** A column of figures, and the parts that it could play in a slip, the likeliest first. */
export interface Candidate {
  column: Column;
  parts: Part[];
  /** Systems differ on whether their total of deductions includes these. */
  apart?: "tax" | "loan";
  /** Paid on top of base pay, as overtime is. */
  isExtra?: boolean;
}

const NEVER_PAY =
  anyOf(`id, no, number, num, \\w*#, code, refs?, reference, tax file, utr, beneficiary, pan, uan, ssn, nino, tin, aadhaa?r, social security number, iban,
  ifsc, routing, a c, acct, bank account, account$, bank$, phone$, mobile$, zip, pin, date, dob, doj, age, grade, %, percent,
  rate, hours?, hrs, days, units, qty, balance, taxable, cost, check amount, direct deposit`);
const BASE_OF_A_LEVY =
  anyOf(`(taxable|pensionable|ni ?able|qualifying) (pay|earnings|salary|wages|income),
  (e?pf|eps|esic?|medicare|social security|fica|ss) (wages?|earnings|salary)`);
const SUBTOTAL = anyOf("(sub ?)?totals?, gross, net");
const SEVERAL = anyOf("taxes, deductions, earnings, allowances, contributions");
const CONTRACTED = anyOf("fixed, master, standard, full, monthly, actual");
const CREDIT = anyOf("reimbursements?, expenses, refunds?");
const ROUNDING = anyOf("round(ed|ing)? ?off, rounding");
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
export const EXTRA = anyOf(
  "overtime, bonus, commission, incentives?, arrears, tips, 13th, thirteenth",
);
const LOOKED_AT = 200;

/** The columns that may hold pay, by their names, their headings and their side of gross pay. */
export function candidatesIn(table: SlipTable): Candidate[] {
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
      isExtra: EXTRA.test(words),
    });
  }
  const isItemised = candidates.some(
    ({ parts, apart }) => parts[0] === "deduction" && apart !== "loan",
  );
  if (deductions && !isItemised)
    candidates.push({ column: deductions, parts: ["deduction", "none"] });
  else if (deductions && /^deductions$/i.test(deductions.label))
    candidates.push({ column: deductions, parts: ["none", "deduction"] });
  return candidates.map((candidate) => asLineIfAlone(candidate, candidates));
}

/** "Employee Taxes" is a subtotal beside other deductions, and a line of the slip without them. */
function asLineIfAlone(candidate: Candidate, all: Candidate[]): Candidate {
  const [likeliest, kind] = candidate.parts;
  const words = wordsOf(candidate.column.label);
  if (likeliest !== "none" || !kind || !SEVERAL.test(words) || SUBTOTAL.test(words))
    return candidate;
  return all.some(({ parts }) => parts[0] === kind)
    ? candidate
    : { ...candidate, parts: [kind, "none"] };
}

function partsOf(table: SlipTable, column: Column, side: Part): Part[] {
  const { mappedTo } = column;
  if (mappedTo) return mappedTo === "earning" || mappedTo === "deduction" ? [mappedTo] : [];
  const [label, group] = [wordsOf(column.label), wordsOf(column.group)];
  const isPay = /\b(allowance|amount|pay)$/.test(label) && !label.startsWith("check");
  if (NOT_OF_THIS_SLIP.test(`${group} ${label}`) && !/\ballowance$/.test(label)) return [];
  if ((NEVER_PAY.test(label) && !isPay) || /\b(hours|days|attendance)\b/.test(group)) return [];
  if (BASE_OF_A_LEVY.test(label) || holdsIdentifiers(table, column)) return [];

  const named = kindOf(label);
  const headed = kindOf(group);
  if (!holdsFigures(table, column, named !== undefined)) return [];
  const kind = headed ?? named ?? side;
  if (SEVERAL.test(label) && !SUBTOTAL.test(label) && kindOf(label.replace(SEVERAL, "")))
    return [kind, "none"];
  if ((SUBTOTAL.test(label) || SEVERAL.test(label)) && !/^(other|misc)/.test(label))
    return ["none", kind];
  // A wage register shows the contract's figures beside those earned in the month.
  if (
    CONTRACTED.test(`${group} ${label}`) &&
    table.columns.some(({ title }) => /\bearned\b(?! leave)/i.test(title))
  )
    return ["none", kind];
  if (ROUNDING.test(label)) return ["credit", "deduction", "earning", "none"];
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
function holdsFigures({ rows }: SlipTable, { index }: Column, isKnown: boolean): boolean {
  let [filled, figures] = [0, 0];
  for (const { cells } of rows) {
    if (isBlank(cells[index])) continue;
    const figure = figureOf(textOf(cells[index]));
    if (figure && (!figure.unit || isCurrencySign(figure.unit))) figures++;
    if (++filled === LOOKED_AT) break;
  }
  return figures > (isKnown ? 0 : filled / 2);
}

/** Whatever its header says, a long run of digits that dwarfs net pay is an account or a tax id. */
function holdsIdentifiers({ rows, fields: { net } }: SlipTable, { index }: Column): boolean {
  const filled = rows.slice(0, LOOKED_AT).filter(({ cells }) => !isBlank(cells[index]));
  const identifiers = filled.filter(({ cells }) => {
    const text = textOf(cells[index]);
    const netDigits = textOf(net && cells[net.index]).replace(/[.,]\d\d?$|\.\d{4,}$|\D/g, "");
    return /^\d{8,}$/.test(text) && text.length > netDigits.length + 2;
  });
  return identifiers.length > filled.length / 2;
}

/** "Regular (Amount)" is shown to an employee as "Regular". */
export function componentName({ label }: Column): string {
  return label.replace(/ ?\(([^()]*)\)$/, (whole, inner: string) =>
    /^(amount|employee)$/i.test(inner) || isCurrencySign(inner) ? "" : whole,
  );
}
