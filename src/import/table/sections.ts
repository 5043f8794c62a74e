import { BadFile, type Findings, nameOfPlace } from "../findings.js";
import { LIMITS } from "../report.js";
import { type Cell, type Sheet, textOf } from "./cell.js";
import type { Layout } from "./columns.js";
import type { FoundHeader, HeaderReader } from "./header.js";
import { type Body, type Row, type Table, tableOf } from "./table.js";

const TOTAL = /^((grand|sub|net)[ -]?)?totals?\b|\b(sub-?)?totals?:?$|^sum:?$/i;
const REMARK =
  /^((generated|printed|exported|created|prepared|approved|checked|verified|authori[sz]ed|signed|run)\b|page \d|(notes?|source|signature|report|records?|rows|count|headcount|number of|no\.? of|end of|confidential|currency|company|date|pay(roll)? (period|day|date))\b|[*©]|# )|:$|: /i;

/** Cuts a sheet into a table for each time that its header appears, as in a journal of pay runs. */
export function sectionsOf<F extends string>(
  sheet: Sheet,
  firstHeader: FoundHeader<F>,
  { layout, reader, findings }: { layout: Layout<F>; reader: HeaderReader<F>; findings: Findings },
): Table<F>[] {
  const tables: Table<F>[] = [];
  let titles = sheet.rows.slice(0, firstHeader.first).map(lineOf).filter(Boolean);
  for (let header: FoundHeader<F> | undefined = firstHeader; header;) {
    const { fields, columns, first, last }: FoundHeader<F> = header;
    const keys = layout.keys.flatMap((key) => fields[key]?.index ?? []);
    const [key = 0] = keys;
    const keyLabel = sheet.rows[last]?.[key] || sheet.rows[first]?.[key];
    const width = Math.max(sheet.rows[first]?.length ?? 0, sheet.rows[last]?.length ?? 0);
    const body: Body = { sheet: sheet.name, titles, rows: [], totals: [] };
    tables.push(tableOf(header, body));
    if (tables.length > LIMITS.tables)
      throw new BadFile(`The header repeats over ${LIMITS.tables} times.`);
    [header, titles] = [undefined, []];

    let heading = "";
    for (let index = last + 1; index < sheet.rows.length && !header; index++) {
      const cells = sheet.rows[index] ?? [];
      const filled = cells.filter(Boolean).map(textOf);
      if (filled.length === 0) continue;
      const row: Row = { sheet: sheet.name, row: index + 1, cells, heading };
      if (cells[key] === keyLabel && filled.length > 1) {
        header = reader.at(sheet.rows, index);
      } else if (isTotal(cells, filled, keys)) {
        body.totals.push(row);
      } else if (isRemark(filled, columns.length)) {
        titles.push(lineOf(cells));
        const named = lineOf(cells).replace(/^leave type ?: ?|:$/i, "");
        if (filled.length === 1 && !REMARK.test(named)) heading = named;
        findings.note("Read as headings or footers", nameOfPlace(row));
      } else if (
        cells.length > width &&
        cells.slice((columns.at(-1)?.index ?? 0) + 1).some(Boolean)
      ) {
        findings.problem(
          row,
          "The row has more cells than the header. Put quotes around a value that holds the separator.",
        );
      } else {
        body.rows.push(row);
        titles = [];
      }
    }
    moveUnlabelledTotal(body, keys);
  }
  return tables;
}

function lineOf(cells: Cell[]): string {
  return cells.filter(Boolean).map(textOf).join(" ");
}

/** A person in the "Total Rewards" department still has an id. */
function isTotal(cells: Cell[], filled: string[], keys: number[]): boolean {
  const subject = keys.map((key) => textOf(cells[key])).find(Boolean);
  return subject ? TOTAL.test(subject) : filled.some((text) => TOTAL.test(text));
}

/** A lone id or date is a row that lacks its values, not a remark. */
function isRemark([first = "", ...rest]: string[], columns: number): boolean {
  if (rest.length + 1 <= Math.max(2, columns / 2) && REMARK.test(first)) return true;
  return rest.length === 0 && !/^\S*\d\S*$|^\d+\W\w+\W\d{4}$/.test(first);
}

/** A last row of bare figures is a total, and is then checked as one. */
function moveUnlabelledTotal({ rows, totals }: Body, keys: number[]): void {
  const last = rows.at(-1);
  if (!last || keys.some((key) => last.cells[key])) return;
  const line = lineOf(last.cells);
  if (/\d/.test(line) && !/\p{L}{4}/u.test(line)) totals.push(...rows.splice(-1));
}
