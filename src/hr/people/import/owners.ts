import { BadRow, type Place, quoted } from "../../../import/findings.js";
import type { Job } from "../../../import/job.js";
import { isSaidToBeSame } from "../../../import/options.js";
import { allRecords } from "../../../import/store.js";
import { textOf } from "../../../import/table/cell.js";
import type { Row, Table } from "../../../import/table/table.js";
import { Directory, nameAndId, nameIn, type Person, type PersonField } from "./directory.js";
import { areInOtherScripts, isNearer, type Likeness, likeness } from "./names.js";

export interface Owners {
  /** The person whom a row of balances or pay is about. */
  of(table: Table<PersonField>, row: Row): Person;
  /** Once every row is read, refuses those whose name says that they are someone else's. */
  checkNames(): void;
}

/** A sheet that was sorted by one column alone would give people each other's pay. */
export async function ownersOfRows({ database, findings, options }: Job): Promise<Owners> {
  const people = new Directory<Person>(await allRecords(database, "employees"));
  /** The first row with each name that the file gives a person. */
  const namesOf = new Map<Person, Map<string, Place>>();

  /** Someone whom the name fits better. */
  function rivalOf(name: string, fit: Likeness): Person | undefined {
    const namesakes = people.named(name);
    // Without their middle name, one employee may be called just as another is, who has a row too.
    if (fit === "variant") return namesakes.find((other) => !namesOf.get(other)?.has(name));
    return (
      namesakes[0] ??
      people.sharingAWordOf(name).find((other) => isNearer(likeness(name, other.name), fit))
    );
  }

  function checkName(owner: Person, name: string, place: Place): void {
    const fit = likeness(name, owner.name);
    if (fit === "same") return;
    const isConfirmed = isSaidToBeSame(options, owner.id);
    const rival = isConfirmed ? undefined : rivalOf(name, fit);
    const isUnrelated = fit === "unrelated" && !areInOtherScripts(name, owner.name);
    if (rival || (isUnrelated && !isConfirmed)) {
      const whose = rival ? `that of ${rival.id}, ${rival.name}` : quoted(name);
      findings.problem(
        place,
        `Employee ${owner.id} is ${owner.name}, but the row's name is ${whose}. Correct the id, or if it is right, give --same-person ${owner.id}.`,
        { id: owner.id, stored: owner.name, given: name },
      );
    } else findings.person("Named differently in this file", owner, name);
  }

  return {
    of(table, row) {
      const [id, email, written] = [
        table.cell(row, "id"),
        table.text(row, "email"),
        nameIn(table, row),
      ];
      if (!id && !email && !written) throw new BadRow("The row names no employee.");
      const owner = people.find(id || email || written, written);
      const [holder] = email.toLowerCase() === owner.email ? [] : people.withEmail(email);
      if (holder) {
        throw new BadRow(
          `Employee ${owner.id} is ${owner.name}, but the row's email is that of ${holder.id}, ${holder.name}.`,
        );
      }
      const name = written === owner.name ? written : bareName(written || textOf(id), owner);
      const names = namesOf.get(owner) ?? new Map<string, Place>();
      if (name && !names.has(name))
        namesOf.set(owner, names.set(name, { sheet: row.sheet, row: row.row }));
      return owner;
    },
    checkNames() {
      for (const [owner, names] of namesOf) {
        for (const [name, place] of names) checkName(owner, name, place);
      }
    },
  };
}

/** What is left of "Anjali Menon (012)" or "012 - Anjali Menon" without the id. An id or an address is no name. */
function bareName(text: string, { id }: Person): string {
  if (text === id || /^\S*[\d@]\S*$/.test(text)) return "";
  const words = nameAndId(text).name.split(" ");
  return words.filter((word) => word !== id && word !== "-").join(" ");
}
