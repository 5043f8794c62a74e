import { type BalanceField, balanceLayout } from "../../../import/layouts.js";
import { isBlank, textOf } from "../../../import/table/cell.js";
import type { Row, Table } from "../../../import/table/table.js";

/**
 * Gives each row what a grouped report says only once. Where the first row names a person, rows
 * without one are that person's too. Otherwise a leave type with no person heads the rows below it.
 */
export function ungrouped({ rows, fields }: Table<BalanceField>): Row[] {
  const personColumns = balanceLayout.keys.flatMap((key) => fields[key]?.index ?? []);
  const namesPerson = ({ cells }: Row): boolean =>
    personColumns.some((index) => !isBlank(cells[index]));
  const typeOf = ({ cells }: Row): string =>
    textOf(fields.leaveType && cells[fields.leaveType.index]);
  const isByPerson = rows.slice(0, 1).some(namesPerson);
  let head: Row | undefined;
  return rows.flatMap((row) => {
    const isTypeAlone = typeOf(row) !== "" && !namesPerson(row);
    if (isByPerson ? !isTypeAlone : isTypeAlone) {
      head = row;
      return isByPerson ? row : [];
    }
    if (head?.heading !== row.heading) return row;
    if (!isByPerson) return { ...row, heading: typeOf(head) };
    const cells = [...row.cells];
    for (const index of personColumns) cells[index] = head.cells[index] ?? "";
    return { ...row, cells };
  });
}
