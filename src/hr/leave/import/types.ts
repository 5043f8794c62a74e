import { distance } from "fastest-levenshtein";
import { BadFile } from "../../../import/findings.js";
import { LIMITS } from "../../../import/report.js";
import { wordsOf } from "../../../import/table/cell.js";
import { nameKey } from "../../people/employee.js";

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
export function typeSpeller(
  stored: string[],
  inFile: string[],
): (type: string, own: readonly string[]) => string {
  const counts = new Map<string, number>();
  for (const type of inFile) counts.set(type, (counts.get(type) ?? 0) + 1);
  if (counts.size > LIMITS.leaveTypes)
    throw new BadFile(
      `The limit is ${LIMITS.leaveTypes} leave types. Is the right column read as the type?`,
    );
  const known = [...new Set(stored)];
  const spellings = new Map<string, string>();
  for (const [type] of [...counts].sort(([, a], [, b]) => b - a)) {
    const isKnown = known.some((each) => nameKey(each) === nameKey(type));
    const spelling = isKnown ? undefined : known.find((each) => isMisspelt(type, each));
    if (spelling) spellings.set(type, spelling);
    else known.push(type);
  }
  return (type, own) => {
    const spelt = spellings.get(type) ?? type;
    if (own.some((each) => nameKey(each) === nameKey(spelt))) return spelt;
    // One country's "Sick" need not be another's "Sick Leave", but one person has only one of them.
    return own.find((each) => stemOf(each) === stemOf(spelt)) ?? spelt;
  };
}
