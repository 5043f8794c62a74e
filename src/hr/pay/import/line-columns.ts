import { wordsOf } from "../../../import/table/cell.js";
import type { Column, Header } from "../../../import/table/columns.js";

export interface LineColumns {
  component: Column;
  type: Column | undefined;
  amount: Column;
}

const COMPONENT =
  /^((salary|pay|payroll) )?(component|element|item|head)( name| description)?$|^(pay code|wage type)$/;
const TYPE =
  /^((component|element|item|line|pay) )?(type|category|classification|kind)$|^earnings? deductions?$/;
const AMOUNT = /^(current )?(amount|value)( [a-z]{3})?$/;

/** The columns of a file that has a row for each component of a slip, if it is such a file. */
export function lineColumnsOf({ others, fields }: Header<"net">): LineColumns | undefined {
  const find = (role: string, header: RegExp): Column | undefined =>
    others.find(({ mappedTo }) => mappedTo === role) ??
    others.find(({ mappedTo, title }) => !mappedTo && header.test(wordsOf(title)));
  const component =
    find("component", COMPONENT) ?? (fields.net ? undefined : find("component", /^description$/));
  const amount = find("amount", AMOUNT);
  return component && amount && { component, amount, type: find("componentType", TYPE) };
}
