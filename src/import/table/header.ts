import { LIMITS } from "../report.js";
import { currencyCode } from "../values/currency.js";
import { type Cell, isBlank, textOf } from "./cell.js";
import { type Column, columnMatcher, type Header, type Layout } from "./columns.js";

export const HEADER_WITHIN_ROWS = 50;

const WORD_BREAK = /_|(?<=[a-z]{2})(?=[A-Z\d])|(?<=[A-Za-z\d])(?<!Mc)(?=[A-Z][a-z]{2})/;

export interface FoundHeader<F extends string> extends Header<F> {
  /** The indexes of its first and last row, which differ in a header of two rows. */
  first: number;
  last: number;
}

export interface HeaderReader<F extends string> {
  /** The row near the top that names the most fields. */
  find(rows: Cell[][]): FoundHeader<F> | undefined;
  at(rows: Cell[][], index: number): FoundHeader<F>;
}

export function headerReader<F extends string>(layout: Layout<F>, map?: string[]): HeaderReader<F> {
  const match = columnMatcher(layout, map);

  function at(rows: Cell[][], index: number): FoundHeader<F> {
    const [above = [], row = [], below = []] = [rows[index - 1], rows[index], rows[index + 1]];
    const single = match(columnsOf([], row));
    const keys = layout.keys.flatMap((key) => single.fields[key]?.index ?? []);
    const continuesBelow =
      keys.length > 0 &&
      labelsIn(below).length > 1 &&
      labelsIn(below).some((column) => !row[column] || isUnit(textOf(below[column]))) &&
      keys.every((key) => !below[key] || below[key] === row[key] || isUnit(textOf(below[key])));
    if (continuesBelow) return { ...match(columnsOf(row, below)), first: index, last: index + 1 };
    // A title starts at the table's left edge; a lone group heading stands further in.
    const isGroupRow = labelsIn(above).some((column) => column > row.findIndex(Boolean));
    if (isGroupRow && !textOf(above.find(Boolean)).endsWith(":")) {
      return { ...match(columnsOf(above, row)), first: index - 1, last: index };
    }
    return { ...single, first: index, last: index };
  }

  return {
    at,
    find(rows) {
      const scores = rows.slice(0, HEADER_WITHIN_ROWS).map((row) => {
        const columns = columnsOf([], row);
        const named = Object.keys(match(columns).fields).length;
        return named > 0 && columns.length > 1 ? named + columns.length / LIMITS.columns : 0;
      });
      const best = Math.max(0, ...scores);
      return best > 0 ? at(rows, scores.indexOf(best)) : undefined;
    },
  };
}

/** The indexes of a row's labels; none if it holds a figure, a date or an address. */
function labelsIn(row: Cell[]): number[] {
  const isData = row.some((cell) => /^\P{L}*\d\P{L}*$|\d{4}|@/u.test(textOf(cell)));
  return isData ? [] : row.flatMap((cell, index) => (cell ? [index] : []));
}

function isUnit(label: string): boolean {
  return (
    /^([([].*[)\]]|days|hours|hrs|amount|-)$/i.test(label) ||
    (/^[A-Z]{3}$/.test(label) && !!currencyCode(label))
  );
}

/** `daysWorked` and `days_worked` are "Days Worked". "DoJ" and "McLean" stay as they are. */
function withSpaces(label: string): string {
  return label.replace(/^[\w.]+(?= ?\(|$)/, (name) => {
    const words = name.split(WORD_BREAK).filter(Boolean);
    if (words.length < 2) return name;
    return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(" ");
  });
}

/** A merged cell holds its text only at its top left, so a group runs on to the next heading. */
function columnsOf(top: Cell[], bottom: Cell[]): Column[] {
  const columns: Column[] = [];
  let heading = "";
  for (
    let index = 0;
    index < Math.min(Math.max(top.length, bottom.length), LIMITS.columns);
    index++
  ) {
    const [upper, lower] = [
      withSpaces(textOf(top[index])),
      isBlank(bottom[index]) ? "" : withSpaces(textOf(bottom[index])),
    ];
    heading = lower && lower !== upper ? upper || heading : "";
    const isQualifier = heading && isUnit(lower);
    const label = isQualifier ? `${heading} (${lower.replace(/[()[\]]/g, "")})` : lower || upper;
    const group = isQualifier ? "" : heading;
    if (label) columns.push({ index, label, group, title: group ? `${group} / ${label}` : label });
  }
  return columns;
}
