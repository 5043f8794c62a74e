import { distance } from "fastest-levenshtein";
import { tally } from "../../../common/text.js";
import type { Tables } from "../../../db/tables.js";
import { wordsOf } from "../../../import/cell.js";
import {
  addOnce,
  addTo,
  allRecords,
  Changes,
  type Entry,
  type Plan,
} from "../../../import/changes.js";
import { BadFile, quoted } from "../../../import/findings.js";
import { eachRow, type Job } from "../../../import/importer.js";
import { tableImporter } from "../../../import/table-importer.js";
import { nameKey } from "../../people/employee.js";
import { assertEmployees } from "../../people/import/directory.js";
import { balanceLayout } from "./layout.js";
import { readBalances, type StatedBalance } from "./read-balances.js";

type Balance = Tables["balances"];

/** Beyond these, a figure is more often a slip than a long service. */
const USUAL = { days: { least: -30, most: 120 }, hours: { least: -240, most: 960 }, yearsAway: 2 };
const MOST_TYPES = 500;

const amountOf = ({ thousandths, unit }: Balance): string => `${thousandths / 1000} ${unit}`;

export const importer = tableImporter({
  layout: balanceLayout,
  assertReady: assertEmployees,
  plan,
});

async function plan(job: Job): Promise<Plan> {
  const { findings } = job;
  const stated = await readBalances(job);
  const before = await allRecords(job, "balances");
  const storedOf = new Map<string, Balance[]>();
  for (const each of before) addTo(storedOf, each.employee_id, each);
  const known = new Set(before.map(({ leave_type_key }) => leave_type_key));
  const spell = typeSpeller(before, stated);
  const entries = new Map<string, Entry<Balance>>();
  const changes = new Changes("balances", ["employee_id", "year", "leave_type_key"]);

  await eachRow(job, stated, (cell) => {
    const { owner, year, thousandths } = cell;
    const own = storedOf.get(owner.id) ?? [];
    const type = spell(cell.type, own);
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
    if (!entries.has(key)) changes.put(record, old);
    const what = `The ${year} ${type} balance of ${owner.id}`;
    addOnce(entries, key, { ...cell, record }, what, findings);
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

/** "Sick", "sick-leave" and "Sick Leaves" come to the same. */
const stemOf = (type: string): string => wordsOf(type).replace(/\bleaves?\b| /g, "");

/** "Earnd" is a slip for "Earned". "Paternity" is none for "Maternity", nor "Plan B" for "Plan A". */
function isSlipFor(a: string, b: string): boolean {
  const length = Math.max(a.length, b.length);
  if (length < 4 || a[0] !== b[0] || /\d/.test(a + b)) return false;
  const swapped = [...a].map(
    (_, at) => a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2),
  );
  return distance(a, b) <= (length < 9 ? 1 : 2) || swapped.includes(b);
}

function isMisspelt(type: string, known: string): boolean {
  const [a, b] = [wordsOf(type).split(" "), wordsOf(known).split(" ")];
  if (a.join("") === b.join("")) return true;
  return (
    a.length === b.length && a.every((word, at) => word === b[at] || isSlipFor(word, b[at] ?? ""))
  );
}

/**
 * Gives a function that finds the name under which a type is kept, so that a near miss is never
 * added beside it. Among near misses that only the file has, the commonest spelling wins.
 */
function typeSpeller(
  stored: Balance[],
  stated: StatedBalance[],
): (type: string, own: Balance[]) => string {
  const counts = tally(stated.map(({ type }) => type));
  if (counts.size > MOST_TYPES)
    throw new BadFile(
      `The limit is ${MOST_TYPES} leave types. Is the right column read as the type?`,
    );
  const known = [...new Set(stored.map(({ leave_type }) => leave_type))];
  const spellings = new Map<string, string>();
  for (const type of counts.keys()) {
    const isKnown = known.some((each) => nameKey(each) === nameKey(type));
    const spelling = isKnown ? undefined : known.find((each) => isMisspelt(type, each));
    if (spelling) spellings.set(type, spelling);
    else known.push(type);
  }
  return (type, own) => {
    const spelt = spellings.get(type) ?? type;
    if (own.some(({ leave_type }) => nameKey(leave_type) === nameKey(spelt))) return spelt;
    // One country's "Sick" need not be another's "Sick Leave", but one person has only one of them.
    return own.find(({ leave_type }) => stemOf(leave_type) === stemOf(spelt))?.leave_type ?? spelt;
  };
}
