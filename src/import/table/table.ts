import { BadRow, type Place } from "../findings.js";
import { LIMITS } from "../report.js";
import { assertNoError, type Cell, isBlank, textOf } from "./cell.js";
import type { Column, Header } from "./columns.js";

export interface Row extends Place {
  row: number;
  cells: Cell[];
  /** The nearest row above that holds one heading alone, such as a leave type. */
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

export interface Table<F extends string> extends Body, Omit<Header<never>, "fields"> {
  fields: { [field in F]?: Column };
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
