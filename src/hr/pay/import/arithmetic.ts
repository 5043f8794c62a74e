import type { Candidate, Part } from "./components.js";

/** One row in minor units. `amounts` follows the candidates; NaN is a cell that is no amount. */
export interface Figures {
  gross: number | undefined;
  deductions: number | undefined;
  net: number;
  amounts: number[];
  /** How far a sum may be out because a workbook's figures were rounded one by one. */
  slack: number;
}

export interface Totals {
  gross: number;
  deductions: number;
  fault: "earnings" | "deductions" | "net" | undefined;
}

const MOST_DEPARTURES = 3;
const MOST_ADDITIONS = 30_000_000;

/** Adds a row up with each candidate in the given part, and names the first sum that fails. */
export function addUp(figures: Figures, candidates: Candidate[], parts: Part[]): Totals {
  const sums = { earning: 0, deduction: 0, credit: 0, none: 0, tax: 0, loan: 0 };
  for (const [index, part] of parts.entries()) {
    const amount = figures.amounts[index] ?? 0;
    sums[part] += amount;
    const apart = candidates[index]?.apart;
    if (apart && part === "deduction") sums[apart] += amount;
  }
  const gross = figures.gross ?? sums.earning;
  const deductions = gross - figures.net;
  const totals = (fault?: Totals["fault"]): Totals => ({ gross, deductions, fault });
  const agree = (a: number, b: number): boolean => Math.abs(a - b) <= figures.slack;
  const isListed = (part: Part): boolean =>
    parts.includes(part) || candidates.some((each) => each.parts[0] === part);

  if (isListed("earning") && !agree(sums.earning, gross)) {
    // A file that lists overtime but has no column for base pay does not claim to add up.
    const listsOnlyExtras = candidates.every(
      (each, index) => each.isExtra || (each.parts[0] !== "earning" && parts[index] !== "earning"),
    );
    if (!listsOnlyExtras || !(sums.earning < gross)) return totals("earnings");
  }
  if (!isListed("deduction") && !parts.includes("credit")) {
    // With no gross pay to check them by, any columns of numbers would pass for earnings.
    const isUnchecked = figures.gross === undefined && candidates.length > 1;
    return totals(deductions < 0 || (isUnchecked && deductions > 0) ? "net" : undefined);
  }
  const stated = figures.deductions;
  const accepted = [
    sums.deduction - sums.credit,
    ...[0, sums.tax, sums.loan].map((apart) => sums.deduction - apart),
  ];
  if (stated !== undefined && !accepted.some((sum) => agree(Math.abs(sum), Math.abs(stated))))
    return totals("deductions");
  return totals(agree(sums.deduction - sums.credit, deductions) ? undefined : "net");
}

/** For a file that states no net pay, and so gives each component's part. Deductions may be printed negative. */
export function netOf(amounts: number[], candidates: Candidate[]): number {
  const sumOf = (part: Part): number =>
    amounts.reduce(
      (sum, amount, index) => sum + (candidates[index]?.parts[0] === part ? amount : 0),
      0,
    );
  return sumOf("earning") - Math.abs(sumOf("deduction"));
}

/** The parts under which the most sample rows add up, with the fewest departures from the likeliest. */
export function settleParts(candidates: Candidate[], sample: Figures[]): Part[] {
  const likeliest = candidates.map(({ parts }) => parts[0] ?? "none");
  // Some systems print every deduction as a negative number.
  const signed = likeliest.map((part) => (part === "deduction" ? "credit" : part));
  const isSigned = sample.every(({ amounts }) =>
    likeliest.every((part, index) => part !== "deduction" || (amounts[index] ?? 0) <= 0),
  );
  let best = { parts: likeliest, passing: 0 };
  let budget = MOST_ADDITIONS;
  for (let departures = 0; departures <= MOST_DEPARTURES; departures++) {
    for (const start of isSigned ? [likeliest, signed] : [likeliest]) {
      for (const parts of variations(candidates, start, departures, 0)) {
        const passing = sample.filter((row) => !addUp(row, candidates, parts).fault).length;
        if (passing > best.passing) best = { parts, passing };
        budget -= sample.length * parts.length * 10;
        if (passing === sample.length || budget < 0) return best.parts;
      }
    }
  }
  return best.parts;
}

function* variations(
  candidates: Candidate[],
  parts: Part[],
  departures: number,
  from: number,
): Generator<Part[]> {
  if (departures === 0) return yield parts;
  for (let index = from; index < candidates.length; index++) {
    for (const part of candidates[index]?.parts.slice(1) ?? []) {
      yield* variations(candidates, parts.with(index, part), departures - 1, index + 1);
    }
  }
}
