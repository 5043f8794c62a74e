import { assertNoError, type Cell, isBlank, textOf } from "./cell.js";
import { BadRow, type Place } from "./findings.js";
import type { ImportOptions } from "./report.js";

export const LIMITS = {
  rows: 1_000_000,
  columns: 500,
  cells: 20_000_000,
  sheets: 200,
  /** Sheets, and sections that repeat the header. */
  tables: 2000,
  /** Characters in a name, an id or any other text that is stored. */
  text: 200,
};

/** How one kind of table is recognised. */
export interface Layout<F extends string = string> {
  /** Each field's headers, best first, between commas. Case, punctuation and accents do not count. */
  aliases: Record<F, string>;
  /** The fields that say whom or what a row is about, best first. */
  keys: readonly F[];
  /** What `--map` may call any number of columns, besides `ignore`. */
  roles?: readonly string[];
  /** Words that keep a column from being a field, whatever else it is called. */
  unwanted?: RegExp;
  /** For lines between the rows: more ways for a remark to start, and what to take off a heading. */
  lines?: { remark: RegExp; aroundHeading: RegExp };
  /** Formats other than tables that its importer reads. */
  otherFormats?: readonly string[];
  /** A sheet that fits several layouts is taken for the one of highest rank. Default: 0. */
  rank?: number;
  /** The field without which the file cannot be read, if one is missing. */
  lacks(header: Header<F>): string | undefined;
  /** May correct a table's fields from its values, before the mapping is reported. */
  review?(table: Table<F>, options: ImportOptions): void;
  /** For a layout that other kinds of file fit too: whether this one cannot be of the kind `asked`. */
  isUnmistakable?(header: Header<F>, asked: Layout): boolean;
}

export interface Column {
  index: number;
  label: string;
  /** The merged heading above the label, in a header of two rows. */
  group: string;
  /** Group and label, as the report shows them. */
  title: string;
  /** The field or role that `--map` gave it. */
  mappedTo?: string;
}

export interface Header<F extends string> {
  columns: Column[];
  fields: { [field in F]?: Column };
  /** Columns that are neither a field nor ignored by `--map`. */
  others: Column[];
  /** Columns that are named just as the one chosen for a field is. */
  twins: Column[];
}

export interface Row extends Place {
  row: number;
  cells: Cell[];
  /** The nearest row above that holds one heading alone, such as the name of a group. */
  heading: string;
}

/** What stands above and below one header. */
export interface Body {
  sheet: string | undefined;
  /** The lines above the header. */
  titles: string[];
  rows: Row[];
  totals: Row[];
}

export interface Table<F extends string> extends Body, Header<F> {
  /** Empty when the column is absent or the cell is blank. */
  cell(row: Row, field: F): Cell;
  text(row: Row, field: F): string;
}

export function tableOf<F extends string>(header: Header<F>, body: Body): Table<F> {
  function cell(row: Row, field: F): Cell {
    const column = header.fields[field];
    const value = column && row.cells[column.index];
    if (!value || isBlank(value)) return "";
    if (textOf(value).length > LIMITS.text) {
      throw new BadRow(`"${column.title}" is longer than ${LIMITS.text} characters.`);
    }
    assertNoError(value, column.title);
    return value;
  }
  return { ...header, ...body, cell, text: (row, field) => textOf(cell(row, field)) };
}

/** A cell as it stands, with none of the checks of `Table.text`. */
export function textAt({ cells }: Row, column: Column | undefined): string {
  return textOf(column && cells[column.index]);
}
