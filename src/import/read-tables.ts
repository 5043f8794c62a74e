import { type Cell, type Sheet, textOf, wordsOf } from "./cell.js";
import { BadFile, type Findings, listOf, nameOfPlace, quoted } from "./findings.js";
import { type FoundHeader, HEADER_WITHIN_ROWS, HeaderReader, keyIndexes } from "./header.js";
import type { Job } from "./importer.js";
import { readSheets } from "./sheets.js";
import {
  type Body,
  type Header,
  type Layout,
  LIMITS,
  type Row,
  type Table,
  tableOf,
} from "./table.js";

const TOTAL = /^((grand|sub|net)[ -]?)?totals?\b|\b(sub-?)?totals?:?$|^sum:?$/i;
const REMARK =
  /^((generated|printed|exported|created|prepared|approved|checked|verified|authori[sz]ed|signed|run)\b|page \d|(notes?|source|signature|report|records?|rows|count|number of|no\.? of|end of|confidential|currency|company|date)\b|[*©]|# )|:$|: /i;

/**
 * Every table of the layout's kind in a CSV, TSV or XLSX file, or in its `sheets` if they have been
 * read already. There is at least one row.
 */
export async function readTables<F extends string>(
  job: Job,
  layout: Layout<F>,
  sheets?: Sheet[],
): Promise<Table<F>[]> {
  const { findings, options } = job;
  sheets ??= await readSheets(job);
  const reader = new HeaderReader(layout, options.map);
  const tables: Table<F>[] = [];
  const passedOver: { sheet: Sheet; header: Header<F> | undefined; reason: string }[] = [];
  for (const sheet of chosenAmong(sheets, options.sheet)) {
    const header = reader.find(sheet.rows);
    const reason = await objectionTo(job, layout, sheet, header);
    if (reason) passedOver.push({ sheet, header, reason });
    else if (header) tables.push(...sectionsOf(sheet, header, reader, findings));
  }

  const nearest = passedOver.find(({ header }) => header) ?? passedOver[0];
  if (tables.length === 0 && nearest) {
    if (nearest.header && Object.keys(nearest.header.fields).length > 1) show(job, nearest.header);
    throw new BadFile(nearest.reason);
  }
  for (const { sheet } of passedOver) findings.note(`Sheets without ${job.kind}`, sheet.name ?? "");
  for (const table of tables) {
    layout.review?.(table, options);
    show(job, table);
    const [twin] = table.twins;
    if (twin)
      throw new BadFile(`Two columns are named ${quoted(twin.title)}. Rename or delete one.`);
  }
  reader.assertMapped(tables.flatMap(({ columns }) => columns));
  if (tables.every(({ rows }) => rows.length === 0))
    throw new BadFile("There are no rows below the header.");
  return tables.filter(({ rows }) => rows.length > 0);
}

function chosenAmong(all: Sheet[], choice: string | undefined): Sheet[] {
  const wanted = all[0]?.name !== undefined && choice;
  const sheets = wanted ? all.filter(({ name = "" }) => wordsOf(name) === wordsOf(wanted)) : all;
  if (wanted && sheets.length === 0) {
    const names = listOf(all.map(({ name = "" }) => name));
    throw new BadFile(`No sheet is named ${quoted(wanted)}. The workbook has ${names}.`);
  }
  if (sheets.length > LIMITS.sheets) throw new BadFile(`The limit is ${LIMITS.sheets} sheets.`);
  if (sheets.some(({ rows }) => rows.some((row) => row.findLastIndex(Boolean) >= LIMITS.columns))) {
    throw new BadFile(`The limit is ${LIMITS.columns} columns.`);
  }
  return sheets;
}

/** Why a sheet cannot be read as this kind, if it cannot. */
async function objectionTo(
  job: Job,
  layout: Layout,
  sheet: Sheet,
  header?: Header<string>,
): Promise<string | undefined> {
  const { kind, options } = job;
  const lacking = header && layout.lacks(header);
  const isOwn =
    header && ((options.map?.length && !lacking) || layout.isUnmistakable?.(header, layout));
  const other = !isOwn && otherKindOf(sheet, await job.layouts(), layout, header);
  if (other) return `This looks like a file of ${other}, not ${kind}. Import it as ${other}.`;
  if (!header) {
    const fields = Object.keys(layout.aliases).join(", ");
    return `No header for ${kind} was found in the first ${HEADER_WITHIN_ROWS} rows. Name the columns with --map field=Header; the fields are ${fields}.`;
  }
  if (!lacking) return undefined;
  const usual = layout.aliases[lacking]?.split(",")[0];
  return `These are not ${kind}, or the "${usual}" column has another name. Name it with --map "${lacking}=<header>".`;
}

/** What a sheet holds, when that is not what was `asked` for, whose header in it is `own`. */
function otherKindOf(
  { rows }: Sheet,
  layouts: Map<string, Layout>,
  asked: Layout,
  own?: Header<string>,
): string | undefined {
  const ranked = [...layouts].sort(([, a], [, b]) => (b.rank ?? 0) - (a.rank ?? 0));
  for (const [kind, layout] of ranked) {
    const header = layout === asked ? own : new HeaderReader(layout).find(rows);
    if (!header || layout.lacks(header)) continue;
    return layout !== asked && (layout.isUnmistakable?.(header, asked) ?? true) ? kind : undefined;
  }
  return undefined;
}

function show({ findings }: Job, { columns, fields }: Header<string>): void {
  for (const { title } of columns) findings.column(title);
  for (const [field, column] of Object.entries(fields)) findings.column(column?.title ?? "", field);
}

/** Cuts a sheet into a table for each time that its header appears, as in a journal of several months. */
function sectionsOf<F extends string>(
  sheet: Sheet,
  firstHeader: FoundHeader<F>,
  reader: HeaderReader<F>,
  findings: Findings,
): Table<F>[] {
  const { layout } = reader;
  const startsRemark = (text: string): boolean =>
    REMARK.test(text) || !!layout.lines?.remark.test(text);
  const tables: Table<F>[] = [];
  let titles = sheet.rows.slice(0, firstHeader.first).map(lineOf).filter(Boolean);
  for (let header: FoundHeader<F> | undefined = firstHeader; header;) {
    const { columns, first, last }: FoundHeader<F> = header;
    const keys = keyIndexes(layout, header);
    const [key = 0] = keys;
    const keyLabel = sheet.rows[last]?.[key] || sheet.rows[first]?.[key];
    const width = Math.max(sheet.rows[first]?.length ?? 0, sheet.rows[last]?.length ?? 0);
    const lastColumn = columns.at(-1)?.index ?? 0;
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
      } else if (isRemark(filled, columns.length, startsRemark)) {
        titles.push(lineOf(cells));
        const named = lineOf(cells).replace(layout.lines?.aroundHeading ?? /:$/, "");
        if (filled.length === 1 && !startsRemark(named)) heading = named;
        findings.note("Read as headings or footers", nameOfPlace(row));
      } else if (cells.length > width && cells.slice(lastColumn + 1).some(Boolean)) {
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

/** A row with "Total Rewards" in some cell still has an id. */
function isTotal(cells: Cell[], filled: string[], keys: number[]): boolean {
  const subject = keys.map((key) => textOf(cells[key])).find(Boolean);
  return subject ? TOTAL.test(subject) : filled.some((text) => TOTAL.test(text));
}

/** A lone id or date is a row that lacks its values, not a remark. */
function isRemark(filled: string[], columns: number, starts: (text: string) => boolean): boolean {
  const [first = ""] = filled;
  if (filled.length <= Math.max(2, columns / 2) && starts(first)) return true;
  return filled.length === 1 && !/^\S*\d\S*$|^\d+\W\w+\W\d{4}$/.test(first);
}

/** A last row of bare figures is a total, and is then checked as one. */
function moveUnlabelledTotal({ rows, totals }: Body, keys: number[]): void {
  const last = rows.at(-1);
  if (!last || keys.some((key) => last.cells[key])) return;
  const line = lineOf(last.cells);
  if (/\d/.test(line) && !/\p{L}{4}/u.test(line)) totals.push(...rows.splice(-1));
}
