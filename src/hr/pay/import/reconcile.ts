import type { Tables } from "../../../db/tables.js";
import { wordsOf } from "../../../import/cell.js";
import { type Changes, type Entry, sameRecord } from "../../../import/changes.js";
import { BadRow, nameOfPlace, nameWithId } from "../../../import/findings.js";
import type { Job } from "../../../import/importer.js";
import type { Person } from "../../people/import/directory.js";
import type { PayComponent } from "../payslip.js";
import { EXTRA } from "./components.js";

export type Slip = Tables["payslips"];

/** A bonus run is seldom this near to the regular one in gross pay, and a correction mostly is. */
const NEAR_GROSS = 0.2;

const samePeriod = (a: Slip, b: Slip): boolean =>
  a.period_end === b.period_end && a.period_start === b.period_start;
const sameSlip = (a: Slip, b: Slip): boolean =>
  samePeriod(a, b) && a.pay_date !== "" && a.pay_date === b.pay_date;
const sameTotals = (a: Slip, b: Slip): boolean =>
  a.currency === b.currency && a.gross === b.gross && a.net === b.net;
const cannotBeToldApart = (a: Slip, b: Slip): boolean =>
  samePeriod(a, b) && !(a.pay_date && b.pay_date);
const periodOf = (slip: Slip): string => `${slip.period_start} to ${slip.period_end}`;
const datesOf = (slip: Slip): string =>
  periodOf(slip) + (slip.pay_date && `, paid on ${slip.pay_date}`);

/** Two periods that only touch, as some systems print them, are not one. */
function coverSameDays(a: Slip, b: Slip): boolean {
  return samePeriod(a, b) || (a.period_start < b.period_end && b.period_start < a.period_end);
}

/** Largest first. */
function earningsOf({ components }: Slip): PayComponent[] {
  return (JSON.parse(components) as PayComponent[])
    .filter(({ kind, amount }) => kind === "earning" && amount !== 0)
    .sort((x, y) => y.amount - x.amount);
}

const isItemised = (slip: Slip): boolean => earningsOf(slip)[0]?.name !== "Gross Pay";

/** Whether one slip pays only extras, such as a bonus, and the other does not. */
function areBonusAndSalary(a: Slip, b: Slip): boolean {
  const [onlyA, onlyB] = [a, b].map((slip) => {
    const earnings = earningsOf(slip);
    return earnings.length > 0 && earnings.every(({ name }) => EXTRA.test(wordsOf(name)));
  });
  return onlyA !== onlyB;
}

/** A thirteenth month's pay has the totals of the twelfth, and is not that slip again. */
function isRepeat(a: Slip, b: Slip): boolean {
  if (!coverSameDays(a, b) || !sameTotals(a, b)) return false;
  return cannotBeToldApart(a, b) || !([a, b].every(isItemised) && areBonusAndSalary(a, b));
}

/** A bonus that is paid on payday has the salary's dates. A slip that holds both loses neither. */
function wouldLose(old: Slip, slip: Slip): boolean {
  if (old.components === slip.components || isRepeat(old, slip)) return false;
  const isKept = earningsOf(slip).some(({ name }) => name === earningsOf(old)[0]?.name);
  return !isKept && areBonusAndSalary(old, slip);
}

/** Whether one slip could be a correction of the other, and not a second run such as a bonus. */
function resemble(a: Slip, b: Slip): boolean {
  if (a.currency !== b.currency || areBonusAndSalary(a, b)) return false;
  const [mainOfA, mainOfB] = [a, b].map((slip) => earningsOf(slip)[0]);
  const sameMain = mainOfA?.name === mainOfB?.name;
  if (!sameMain && [a, b].every(isItemised)) return false;
  const isNear = Math.abs(a.gross - b.gross) <= NEAR_GROSS * Math.max(a.gross, b.gross);
  return isNear || (sameMain && mainOfA?.amount === mainOfB?.amount);
}

/** Sets one employee's slips in the file against their stored ones. */
export function reconcile(
  { findings, options }: Job,
  changes: Changes<"payslips">,
  { owner, entries, stored }: { owner: Person; entries: Entry<Slip>[]; stored: Slip[] },
): void {
  const unclaimed = new Set(
    stored.filter((old) => !entries.some(({ record }) => sameSlip(record, old))),
  );
  const equalTo = (slip: Slip): Slip | undefined =>
    [...unclaimed].find((old) => isRepeat(slip, old));

  function overwrite(replaced: Slip[], slip: Slip): void {
    for (const old of replaced) {
      unclaimed.delete(old);
      const keepsKey = samePeriod(old, slip) && old.pay_date === slip.pay_date;
      if (!keepsKey) changes.toRemove.push(old);
      const detail = keepsKey ? datesOf(old) : `${datesOf(old)} → ${datesOf(slip)}`;
      if (!sameRecord(old, slip)) findings.person("A stored payslip is replaced", owner, detail);
    }
    changes.counts.removed += replaced.length - 1;
    changes.put(slip, replaced[0]);
  }

  /** The stored slips that a slip under new dates would take the place of. */
  function supersededBy(slip: Slip): Slip[] {
    const equal = equalTo(slip);
    if (equal) return [equal];
    const undated = [...unclaimed].filter((old) => cannotBeToldApart(slip, old));
    if (undated.length > 0 || !options.replace) return undated;
    return [...unclaimed]
      .filter((old) => coverSameDays(slip, old) && resemble(slip, old))
      .sort((a, b) => Math.abs(a.gross - slip.gross) - Math.abs(b.gross - slip.gross))
      .slice(0, 1);
  }

  function settle(slip: Slip): void {
    const same = stored.find((old) => sameSlip(slip, old));
    if (same && !options.replace && wouldLose(same, slip)) {
      throw new BadRow(
        `${nameWithId(owner)} already has a payslip of another kind of pay for ${datesOf(same)}, which this would overwrite. If both were paid, add them up in one row or give this one its own period or pay date. Give --replace to overwrite the stored slip.`,
      );
    }
    if (same) return overwrite([same], slip);
    const superseded = supersededBy(slip);
    const [old] = superseded;
    if (!old) return changes.put(slip);
    if (options.replace) {
      const payDate = slip.pay_date || (superseded.length === 1 ? old.pay_date : "");
      return overwrite(superseded, { ...slip, pay_date: payDate });
    }
    if (sameTotals(slip, old) && cannotBeToldApart(slip, old)) return overwrite([old], old);
    throw new BadRow(
      sameTotals(slip, old)
        ? `${nameWithId(owner)} already has a payslip with these totals, for ${datesOf(old)}. Give --replace to correct its dates. If they were paid twice, put both payslips in one file.`
        : `Other totals are stored for the payslip of ${owner.id} for ${periodOf(slip)}, and no pay date tells the two apart. Give --replace to overwrite the stored slip.`,
    );
  }

  const firstPut = changes.toWrite.length;
  // Slips whose totals are stored go first, so that no other slip claims their place.
  const rank = ({ record }: Entry<Slip>): number => (equalTo(record) ? 0 : 1);
  const ranked = unclaimed.size > 0 ? entries.toSorted((a, b) => rank(a) - rank(b)) : entries;
  for (const entry of ranked) {
    findings.at(entry, () => {
      const slip = entry.record;
      const twin = entries.find(
        (other) => !slip.pay_date && other !== entry && samePeriod(other.record, slip),
      );
      if (!twin) return settle(slip);
      throw new BadRow(
        `No pay date tells the payslip of ${owner.id} for ${periodOf(slip)} from the one in ${nameOfPlace(twin)}.`,
      );
    });
  }

  const others = [...entries.map(({ record }) => record), ...unclaimed];
  for (const slip of changes.toWrite.slice(firstPut)) {
    const isBeside = (other: Slip): boolean =>
      coverSameDays(slip, other) || (slip.pay_date !== "" && slip.pay_date === other.pay_date);
    // The slip is among `others` itself.
    if (others.filter(isBeside).length > 1)
      findings.person(
        "More than one payslip for a period or pay date, all counted",
        owner,
        datesOf(slip),
      );
  }
}
