import { BadFile, BadRow, quoted } from "../findings.js";
import type { Options } from "../options.js";
import { dateTextOf, textOf } from "../table/cell.js";
import type { Column } from "../table/columns.js";
import type { Row, Table } from "../table/table.js";
import { type DateOrder, datesIn, isEmptyDate, orderOf, parseDate } from "./dates.js";

export interface DateReader {
  /** Nothing for an empty date. Without a column, the text is from above the header. */
  read(text: string, column?: Column): string | undefined;
  in<F extends string>(table: Table<F>, row: Row, field: F): string | undefined;
}

/** Whether 03/04 is March or April is settled by the flag, else its column, else the whole file. */
export function dateReader(tables: Table<never>[], options: Options): DateReader {
  const proven = new Map<string | undefined, Set<DateOrder>>();
  const parsed = new Map<Column | undefined, Map<string, string | undefined>>();

  /** The orders that the columns of one title prove, or with no title the whole file. */
  function ordersIn(title?: string): Set<DateOrder> {
    let orders = proven.get(title);
    if (orders) return orders;
    const texts = new Set<string>();
    for (const { columns, rows, titles } of tables) {
      if (!title) for (const date of titles.flatMap(datesIn)) texts.add(date);
      for (const { index } of columns.filter((column) => !title || column.title === title)) {
        for (const { cells } of rows) {
          const text = textOf(cells[index]);
          // Two-digit years elsewhere in the file could be sort codes, so they prove nothing.
          if (title || /\d[-/.]\d+[-/.]\d{4}/.test(text)) texts.add(text);
        }
      }
    }
    const found = [...texts].flatMap((text) => [text, ...datesIn(text)].map(orderOf));
    orders = new Set(found.filter((order) => order === "dmy" || order === "mdy"));
    proven.set(title, orders);
    return orders;
  }

  function orderFor(text: string, where: string, column?: Column): DateOrder {
    const own = orderOf(text);
    if (options.dateOrder || !own) return options.dateOrder ?? "dmy";
    const inColumn = ordersIn(column?.title);
    const [order, rival] = inColumn.size > 0 ? inColumn : ordersIn();
    if (order && !rival) return order;
    if (!order && own !== "either") return own;
    const why = rival
      ? "cannot be read, because the file has both day-first and month-first dates"
      : "is ambiguous: it could be day first or month first";
    throw new BadFile(
      `The date ${quoted(text)} in ${where} ${why}. Give --date-order dmy or --date-order mdy.`,
    );
  }

  function parse(text: string, column?: Column): string | undefined {
    if (!text || isEmptyDate(text)) return undefined;
    const where = column ? `"${column.title}"` : "the title";
    const date = parseDate(text, orderFor(text, where, column), options.year);
    if (date) return date;
    const order = options.dateOrder && orderOf(text) ? ` in the order ${options.dateOrder}` : "";
    const advice = parseDate(text, "dmy", 2000) && !order ? " Give its year with --year." : "";
    throw new BadRow(`${quoted(text)} in ${where} is not a date${order}.${advice}`);
  }

  function read(text: string, column?: Column): string | undefined {
    const known = parsed.get(column) ?? new Map<string, string | undefined>();
    if (!known.has(text)) parsed.set(column, known.set(text, parse(text, column)));
    return known.get(text);
  }

  return {
    read,
    in: (table, row, field) => read(dateTextOf(table.cell(row, field)), table.fields[field]),
  };
}
