import { addOnce, type Entry, noChanges, put } from "../../../import/changes.js";
import { BadFile, quoted } from "../../../import/findings.js";
import { eachRow, type Job } from "../../../import/job.js";
import { allRecords, type Changes, type RecordOf } from "../../../import/store.js";
import { nameKey } from "../../people/employee.js";
import { readBalances, type StatedBalance } from "./read-balances.js";
import { typeSpeller } from "./types.js";

type Balance = RecordOf<"balances">;

/** Beyond these, a figure is more often a slip than a long service. */
const USUAL = { days: { least: -30, most: 120 }, hours: { least: -240, most: 960 }, yearsAway: 2 };

const amountOf = ({ thousandths, unit }: Balance): string => `${thousandths / 1000} ${unit}`;

export async function planBalances(job: Job): Promise<Changes<"balances">> {
  const { findings } = job;
  const stated = await readBalances(job);
  const before = await allRecords(job.database, "balances");
  const storedOf = new Map<string, Balance[]>();
  for (const each of before)
    storedOf.set(each.employee_id, [...(storedOf.get(each.employee_id) ?? []), each]);
  const known = new Set(before.map(({ leave_type_key }) => leave_type_key));
  const spell = typeSpeller(
    before.map(({ leave_type }) => leave_type),
    stated.map(({ type }) => type),
  );
  const entries = new Map<string, Entry<Balance>>();
  const changes = noChanges("balances");

  await eachRow(job, stated, (cell) => {
    const { owner, year, thousandths } = cell;
    const own = storedOf.get(owner.id) ?? [];
    const type = spell(
      cell.type,
      own.map(({ leave_type }) => leave_type),
    );
    const typeKey = nameKey(type);
    const ofType = own.filter(({ leave_type_key }) => leave_type_key === typeKey);
    const old = ofType.find((each) => each.year === year);
    if (thousandths === undefined) return noteNoFigure(job, cell, old);

    const record: Balance = {
      employee_id: owner.id,
      leave_type_key: typeKey,
      leave_type: old?.leave_type ?? type,
      year,
      thousandths,
      unit: cell.unit ?? (old ?? ofType.at(-1))?.unit ?? "days",
    };
    const key = [owner.id, year, typeKey].join("\n");
    if (!entries.has(key)) put(changes, record, old);
    addOnce(
      entries,
      key,
      { ...cell, record },
      `The ${year} ${type} balance of ${owner.id}`,
      findings,
    );
    if (known.size > 0 && !known.has(typeKey)) findings.note("New leave types", quoted(type));
    noteFigure(job, cell, record, old);
  });
  if (entries.size === 0 && findings.problems.length === 0)
    throw new BadFile("Every balance in the file is blank, or a word such as n/a.");
  return changes;
}

/** A blank is usual in the column of a type that not everyone has. */
function noteNoFigure({ findings }: Job, cell: StatedBalance, old: Balance | undefined): void {
  const { owner, type, year, written, isAlone } = cell;
  const detail = `${type} ${year} is ${written ? quoted(written) : "blank"}`;
  if (old)
    findings.person(
      "No figure, so the stored balance stays",
      owner,
      `${detail}, and stays ${amountOf(old)}`,
    );
  else if (isAlone || /\p{L}/u.test(written))
    findings.person("No figure, so no balance is set", owner, detail);
}

function noteFigure(
  { findings, now }: Job,
  { owner, type }: StatedBalance,
  record: Balance,
  old: Balance | undefined,
): void {
  const { leave_type, year, thousandths, unit } = record;
  const what = `${leave_type} ${year}`;
  const note = (heading: string, detail = `${what}: ${amountOf(record)}`): void =>
    findings.person(heading, owner, detail);
  if (thousandths > USUAL[unit].most * 1000 || thousandths < USUAL[unit].least * 1000)
    note("Check these unusual balances");
  if (Math.abs(year - now.getUTCFullYear()) > USUAL.yearsAway)
    note("Check the year of these balances, which is far from this one");
  if (nameKey(type) !== record.leave_type_key)
    note("Read as a known leave type", `${quoted(type)} as ${quoted(leave_type)}`);
  if (old && amountOf(old) !== amountOf(record))
    note("Balance changed", `${what}: ${amountOf(old)} → ${amountOf(record)}`);
}
