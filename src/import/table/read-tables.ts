import { BadFile, listOf, quoted } from "../findings.js";
import { formatOf, type Job } from "../job.js";
import { otherKindOf } from "../layouts.js";
import { LIMITS } from "../report.js";
import { type Sheet, wordsOf } from "./cell.js";
import { assertMapped, type Header, type Layout } from "./columns.js";
import { readCsv } from "./csv.js";
import { HEADER_WITHIN_ROWS, headerReader } from "./header.js";
import { sectionsOf } from "./sections.js";
import type { Table } from "./table.js";
import { readWorkbook } from "./xlsx.js";

const MOST_SHEETS = 200;

/**
 * Every table of the layout's kind in a CSV, TSV or XLSX file. There is at least one row.
 * `review` may correct a table's fields from its values, before the mapping is reported.
 */
export async function readTables<F extends string>(
  job: Job,
  layout: Layout<F>,
  review?: (table: Table<F>) => void,
): Promise<Table<F>[]> {
  return tablesIn(job, await readSheets(job, layout), layout, review);
}

/** As `readTables`, for a caller that needs the other sheets too. */
export function tablesIn<F extends string>(
  job: Job,
  sheets: Sheet[],
  layout: Layout<F>,
  review?: (table: Table<F>) => void,
): Table<F>[] {
  const { findings, options } = job;
  const reader = headerReader(layout, options.map);
  const tables: Table<F>[] = [];
  const passedOver: { sheet: Sheet; header: Header<F> | undefined; reason: string }[] = [];
  for (const sheet of chosenAmong(sheets, options.sheet)) {
    const header = reader.find(sheet.rows);
    const reason = objectionTo(sheet, header, layout, options.map);
    if (reason) passedOver.push({ sheet, header, reason });
    else if (header) tables.push(...sectionsOf(sheet, header, { layout, reader, findings }));
  }

  const nearest = passedOver.find(({ header }) => header) ?? passedOver[0];
  if (tables.length === 0 && nearest) {
    if (nearest.header && Object.keys(nearest.header.fields).length > 1) show(job, nearest.header);
    throw new BadFile(nearest.reason);
  }
  for (const { sheet } of passedOver)
    findings.note(`Sheets without ${layout.kind}`, sheet.name ?? "");
  for (const table of tables) {
    review?.(table);
    show(job, table);
    const [twin] = table.twins;
    if (twin)
      throw new BadFile(`Two columns are named ${quoted(twin.title)}. Rename or delete one.`);
  }
  assertMapped(
    tables.flatMap(({ columns }) => columns),
    layout,
    options.map,
  );
  if (tables.every(({ rows }) => rows.length === 0))
    throw new BadFile("There are no rows below the header.");
  return tables.filter(({ rows }) => rows.length > 0);
}

export async function readSheets(job: Job, { kind }: Layout<string>): Promise<Sheet[]> {
  const format = formatOf(job.file);
  if (format === "ics" || format === "json") {
    throw new BadFile(
      `${format.toUpperCase()} is read only for holidays. Give ${kind} as CSV, TSV or XLSX.`,
    );
  }
  return format === "xlsx" ? readWorkbook(job.file.bytes) : [await readCsv(job)];
}

function chosenAmong(all: Sheet[], choice: string | undefined): Sheet[] {
  const wanted = all[0]?.name !== undefined && choice;
  const sheets = wanted ? all.filter(({ name = "" }) => wordsOf(name) === wordsOf(wanted)) : all;
  if (wanted && sheets.length === 0) {
    const names = listOf(all.map(({ name = "" }) => name));
    throw new BadFile(`No sheet is named ${quoted(wanted)}. The workbook has ${names}.`);
  }
  if (sheets.length > MOST_SHEETS) throw new BadFile(`The limit is ${MOST_SHEETS} sheets.`);
  if (sheets.some(({ rows }) => rows.some((row) => row.findLastIndex(Boolean) >= LIMITS.columns))) {
    throw new BadFile(`The limit is ${LIMITS.columns} columns.`);
  }
  return sheets;
}

/** Why a sheet cannot be read as this kind, if it cannot. */
function objectionTo<F extends string>(
  sheet: Sheet,
  header: Header<F> | undefined,
  layout: Layout<F>,
  map: string[] | undefined,
): string | undefined {
  const other = otherKindOf(layout.kind, (each) =>
    each.kind === layout.kind
      ? (header as Header<string> | undefined)
      : headerReader(each).find(sheet.rows),
  );
  const lacking = header && layout.lacks(header);
  if (other && (lacking || !header || !map?.length)) {
    return `This looks like a file of ${other}, not ${layout.kind}. Import it as ${other}.`;
  }
  if (!header) {
    const fields = Object.keys(layout.aliases).join(", ");
    return `No header for ${layout.kind} was found in the first ${HEADER_WITHIN_ROWS} rows. Name the columns with --map field=Header; the fields are ${fields}.`;
  }
  if (!lacking) return undefined;
  const usual = layout.aliases[lacking as F].split(",")[0];
  return `These are not ${layout.kind}, or the "${usual}" column has another name. Name it with --map "${lacking}=<header>".`;
}

function show<F extends string>({ findings }: Job, { columns, fields }: Header<F>): void {
  for (const { title } of columns) findings.column(title);
  for (const field of Object.keys(fields) as F[])
    findings.column(fields[field]?.title ?? "", field);
}
