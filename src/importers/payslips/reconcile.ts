import type { Changes, RecordOf } from "../../store/imports.js";
import { type Entry, put } from "../changes.js";
import { BadRow, nameOfPlace } from "../findings.js";
import type { Job } from "../job.js";

export type Slip = RecordOf<"payslips">;

const samePeriod = (a: Slip, b: Slip): boolean =>
  a.period_end === b.period_end && a.period_start === b.period_start;
const sameTotals = (a: Slip, b: Slip): boolean =>
  a.currency === b.currency && a.gross === b.gross && a.net === b.net;
const cannotBeToldApart = (a: Slip, b: Slip): boolean =>
  samePeriod(a, b) && !(a.pay_date && b.pay_date);

/** Sets one employee's slips in the file against their stored ones. */
export function reconcile(
  { findings, options }: Job,
  changes: Changes<"payslips">,
  entries: Entry<Slip>[],
  stored: Slip[],
): void {
  const sameSlip = (a: Slip, b: Slip): boolean =>
    samePeriod(a, b) && a.pay_date !== "" && a.pay_date === b.pay_date;
  const unclaimed = new Set(
    stored.filter((old) => !entries.some(({ record }) => sameSlip(record, old))),
  );
  for (const entry of entries) {
    findings.at(entry, () => {
      const slip = entry.record;
      const what = `the payslip of ${slip.employee_id} for ${slip.period_start} to ${slip.period_end}`;
      const twin = slip.pay_date
        ? undefined
        : entries.find((other) => other !== entry && samePeriod(other.record, slip));
      if (twin) throw new BadRow(`No pay date tells ${what} from the one in ${nameOfPlace(twin)}.`);

      const same = stored.find((old) => sameSlip(slip, old));
      const rivals = same ? [] : [...unclaimed].filter((old) => cannotBeToldApart(slip, old));
      const equal = rivals.find((old) => sameTotals(slip, old));
      if (rivals.length === 0) return put(changes, slip, same);
      if (equal && !options.replace) {
        unclaimed.delete(equal);
        return put(changes, equal, equal);
      }
      if (!options.replace) {
        throw new BadRow(
          `Other totals are stored for ${what}, and no pay date tells the two apart. Give --replace to overwrite the stored slip.`,
        );
      }
      const replaced = equal ? [equal] : rivals;
      const [first] = replaced;
      const payDate = slip.pay_date || (replaced.length === 1 && first?.pay_date) || "";
      for (const old of replaced) unclaimed.delete(old);
      changes.remove.push(...replaced.filter((old) => old.pay_date !== payDate));
      changes.counts.removed += replaced.length - 1;
      put(changes, { ...slip, pay_date: payDate }, first);
    });
  }
}
