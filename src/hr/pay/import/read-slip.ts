import { isBlank } from "../../../import/cell.js";
import { BadRow, listOf, nameOfPlace, unlessBad } from "../../../import/findings.js";
import type { Job } from "../../../import/importer.js";
import type { Column, Row } from "../../../import/table.js";
import type { PayComponent } from "../payslip.js";
import { type AmountReader, amountReader } from "./amounts.js";
import { addUp, type Figures, netOf, settleParts, type Totals } from "./arithmetic.js";
import { candidatesIn, componentName, type Part } from "./components.js";
import type { SlipTable } from "./layout.js";
import type { Slip } from "./reconcile.js";

interface SlipReader {
  /** The columns whose figures are stored. */
  columns: Column[];
  amounts: AmountReader;
  read(row: Row): Pick<Slip, "currency" | "gross" | "deductions" | "net" | "components">;
}

const SAMPLE_ROWS = 30;

/** Works out which columns are earnings and deductions, then reads rows by them. */
export function slipReader({ options, findings }: Job, table: SlipTable): SlipReader {
  const { gross, deductions, net } = table.fields;
  const candidates = candidatesIn(table);
  const totalColumns = [gross, deductions, net].filter((column) => column !== undefined);
  const figureColumns = [...totalColumns, ...candidates.map(({ column }) => column)];
  const amounts = amountReader(table, figureColumns, options);

  function figuresIn(row: Row, currency: string, mayFail: (index: number) => boolean): Figures {
    const listed = candidates.map(({ column }, index) => {
      const read = (): number => amounts.minorUnits(row, column, currency) ?? 0;
      return mayFail(index) ? (unlessBad(read) ?? NaN) : read();
    });
    const netPay = net ? amounts.minorUnits(row, net, currency) : netOf(listed, candidates);
    if (netPay === undefined) throw new BadRow("Net pay is missing.");
    return {
      gross: amounts.minorUnits(row, gross, currency),
      deductions: amounts.minorUnits(row, deductions, currency),
      net: netPay,
      amounts: listed,
      slack: Math.floor(amounts.roundedIn(row, currency) / 2),
    };
  }

  // A rare component is settled by the rows that have it.
  const sampled = new Set(table.rows.slice(0, SAMPLE_ROWS));
  for (const { column } of candidates) {
    const row = table.rows.find(
      ({ cells }) =>
        !isBlank(cells[column.index]) && /[1-9]/.test(JSON.stringify(cells[column.index])),
    );
    if (row) sampled.add(row);
  }
  const sample = [...sampled].flatMap(
    (row) => unlessBad(() => figuresIn(row, amounts.currencyOf(row), () => true)) ?? [],
  );
  const parts = settleParts(candidates, sample);
  const used = candidates.flatMap(({ column }, index) => {
    const part = parts[index] ?? "none";
    return part === "none" ? [] : [{ column, index, part, name: componentName(column) }];
  });
  used.sort((a, b) => Number(b.part === "earning") - Number(a.part === "earning"));
  for (const { column, part } of used)
    findings.column(column.title, part === "credit" ? "deduction" : part);
  const titlesOf = (...wanted: Part[]): string =>
    listOf(used.filter(({ part }) => wanted.includes(part)).map(({ column }) => column.title)) ||
    "none";
  const hasEarnings = parts.includes("earning");
  const hasDeductions = used.some(({ part }) => part !== "earning");

  // No sum is quoted: a column taken for pay by mistake could be an account number.
  const faults: Record<NonNullable<Totals["fault"]>, string> = {
    earnings: `The earnings (${titlesOf("earning")}) do not add up to "${gross?.title}".`,
    deductions: `The deductions (${titlesOf("deduction", "credit")}) do not add up to "${deductions?.title}".`,
    net: `Gross pay less the deductions (${titlesOf("deduction", "credit")}) does not add up to "${net?.title ?? "net pay"}".`,
  };

  return {
    columns: [...new Set([...totalColumns, ...used.map(({ column }) => column)])],
    amounts,
    read(row) {
      const currency = amounts.currencyOf(row);
      const figures = figuresIn(row, currency, (index) => parts[index] === "none");
      if (figures.gross === undefined && !hasEarnings) throw new BadRow("Gross pay is missing.");
      const { fault, ...totals } = addUp(figures, candidates, parts);
      if (fault) throw new BadRow(faults[fault]);
      const components: PayComponent[] = used.map(({ index, part, name }) => ({
        name,
        kind: part === "earning" ? "earning" : "deduction",
        amount: (figures.amounts[index] ?? 0) * (part === "credit" ? -1 : 1),
      }));
      const earned = remainder(components, "earning", totals.gross);
      const deducted = remainder(components, "deduction", totals.deductions);
      const isPartial = hasEarnings && earned.amount > figures.slack;
      if (isPartial)
        findings.note(
          "With no column of base pay, the rest of gross pay is shown as Other Earnings",
          nameOfPlace(row),
        );
      if (hasEarnings)
        components.push({ name: isPartial ? "Other Earnings" : "Rounding", ...earned });
      else components.unshift({ name: "Gross Pay", ...earned });
      components.push({ name: hasDeductions ? "Rounding" : "Deductions", ...deducted });
      return { currency, ...totals, net: figures.net, components: toJson(components) };
    },
  };
}

/** What the listed components of one kind leave of their total. */
function remainder(
  components: PayComponent[],
  kind: PayComponent["kind"],
  total: number,
): Omit<PayComponent, "name"> {
  const listed = components.reduce((sum, each) => sum + (each.kind === kind ? each.amount : 0), 0);
  return { kind, amount: total - listed };
}

/** Joined, because JSON.stringify gives a rope that takes twice the memory, for every slip in a file. */
function toJson(components: PayComponent[]): string {
  const listed = components
    .filter(({ amount }) => amount !== 0)
    .map((each) => JSON.stringify(each));
  return ["[", listed.join(), "]"].join("");
}
