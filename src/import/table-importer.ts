import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { HelpdeskError } from "../common/errors.js";
import { lastNumber, nextId } from "../db/counters.js";
import { cleanText } from "./cell.js";
import type { Plan } from "./changes.js";
import { countryCode, currencyCode } from "./codes.js";
import { type DateOrder, parseYear } from "./dates.js";
import { BadFile, describePerson, Findings, nameOfPlace, quoted } from "./findings.js";
import type { Importer, ImportRequest, Job, Options, SourceFile } from "./importer.js";
import type { DecimalMark } from "./numbers.js";
import type { ImportList, ImportOptions, ImportReport } from "./report.js";
import { assertSize } from "./sheets.js";
import type { Layout } from "./table.js";

/** What is particular to one kind of table. */
interface TableImport {
  layout: Layout;
  /** Throws `BadFile` if what the rows refer to has not been imported yet. */
  assertReady?(request: ImportRequest): Promise<void>;
  /** Reads the file and sets it against the stored records. Problems go to `job.findings`. */
  plan(job: Job): Promise<Plan>;
}

const LARGEST_FILE_MB = 150;
const ATTEMPTS = 10;
/** It rises with each import, so that a check made before another import is seen to be stale. */
const SERIES = "IMPORT";
const PRINTED_OF_A_LIST = 25;

export function tableImporter(table: TableImport): Importer<SourceFile, ImportReport> {
  return {
    layout: table.layout,
    read: async (source) => (typeof source === "string" ? fileAt(source) : source),
    run: (file, request) => run(table, file, request),
    summarize: (report) => ({ ok: report.ok, text: describeReport(report) }),
  };
}

async function fileAt(path: string): Promise<SourceFile> {
  try {
    return { name: basename(path), bytes: await readFile(path) };
  } catch (cause) {
    throw new BadFile(`${path} cannot be read: ${(cause as Error).message}`);
  }
}

/** Checks the whole file outside any transaction, and again if another import got in first. */
async function run(
  table: TableImport,
  file: SourceFile,
  request: ImportRequest,
): Promise<ImportReport> {
  const { database, options, audit } = request;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const importsBefore = await lastNumber(database, SERIES);
    const { report, plan } = await database.patiently(() => check(table, file, request));
    if (options.dryRun) return report;
    if (!plan) return audit(false, { problems: report.problems.length }).then(() => report);
    const write = async (): Promise<boolean> => {
      await database.lock("import");
      if ((await lastNumber(database, SERIES)) !== importsBefore) return false;
      await nextId(database, SERIES);
      await plan.write(request);
      await audit(true, plan.counts);
      return true;
    };
    if (await database.transaction(write, { patient: true })) return { ...report, written: true };
  }
  throw new HelpdeskError(
    "busy",
    "Other imports kept changing the records, so nothing was imported. Try again.",
  );
}

/** There is a plan only if the file has no problem. */
async function check(
  table: TableImport,
  file: SourceFile,
  request: ImportRequest,
): Promise<{ report: ImportReport; plan?: Plan }> {
  const findings = new Findings();
  const refusals: { message: string }[] = [];
  let plan: Plan | undefined;
  try {
    if (file.bytes.length === 0) throw new BadFile("The file is empty.");
    assertSize(file.bytes, LARGEST_FILE_MB);
    await table.assertReady?.(request);
    plan = await table.plan({ ...request, file, findings, options: checkOptions(request.options) });
  } catch (error) {
    if (!(error instanceof BadFile)) throw error;
    refusals.push({ message: error.message });
  }
  const found = findings.summary();
  const problems = [...found.problems, ...refusals];
  const report = { kind: request.kind, fileName: file.name, ok: false, written: false, ...found };
  if (plan && problems.length === 0)
    return { report: { ...report, ok: true, counts: plan.counts }, plan };
  const counts = { added: 0, updated: 0, unchanged: 0, removed: 0 };
  return { report: { ...report, problems, lists: [], notes: [], counts } };
}

/** The report as lines for a terminal. */
function describeReport(report: ImportReport): string {
  const { kind, fileName, mapping, ignored, lists, notes, problems, counts } = report;
  const width = Math.max(0, ...mapping.map(({ column }) => column.length));
  const outcome = report.ok
    ? `${report.written ? "Imported" : "Dry run: would import"} ${kind} from ${fileName}: ` +
      `${counts.added} added, ${counts.updated} updated, ${counts.unchanged} unchanged` +
      `${counts.removed > 0 ? `, ${counts.removed} removed` : ""}.`
    : `${fileName} was refused, and nothing was imported.`;
  return [
    ...mapping.map(({ column, field }) => `  ${column.padEnd(width)}  → ${field}`),
    ...(ignored.length > 0 ? [`Ignored columns: ${ignored.join(", ")}.`] : []),
    ...lists.flatMap(describeList),
    ...notes.slice(lists.length),
    ...problems.map((problem) =>
      [nameOfPlace(problem), problem.message].filter(Boolean).join(": "),
    ),
    outcome,
  ].join("\n");
}

function describeList({ heading, people }: ImportList): string[] {
  const more = people.length - PRINTED_OF_A_LIST;
  return [
    `${heading}: ${people.length}`,
    ...people.slice(0, PRINTED_OF_A_LIST).map((person) => `  ${describePerson(person)}`),
    ...(more > 0 ? [`  and ${more} more, whom --json lists`] : []),
  ];
}

function checkOptions(given: ImportOptions): Options {
  return {
    ...given,
    samePerson: (given.samePerson ?? []).flatMap((ids) => ids.split(",").map(cleanText)),
    calendar: cleanText(given.calendar ?? "") || undefined,
    year: flag("--year", given.year, parseYear, "a year such as 2027"),
    currency: flag("--currency", given.currency, currencyCode, "an ISO code such as INR"),
    country: flag("--country", given.country, countryCode, "a country such as IN or India"),
    dateOrder: flag("--date-order", given.dateOrder, dateOrder, "dmy or mdy"),
    decimal: flag("--decimal", given.decimal, decimalMark, "point or comma"),
  };
}

function flag<T>(
  name: string,
  value: string | number | undefined,
  read: (text: string) => T | undefined,
  expected: string,
): T | undefined {
  const text = String(value ?? "").trim();
  if (!text) return undefined;
  const result = read(text);
  if (result === undefined) throw new BadFile(`${name} takes ${expected}, not ${quoted(text)}.`);
  return result;
}

function dateOrder(text: string): DateOrder | undefined {
  if (/^(dmy|day-?first|dd?\Wmm?\Wy+)$/i.test(text)) return "dmy";
  return /^(mdy|month-?first|mm?\Wdd?\Wy+)$/i.test(text) ? "mdy" : undefined;
}

function decimalMark(text: string): DecimalMark | undefined {
  if (/^(point|dot|\.)$/i.test(text)) return ".";
  return /^(comma|,)$/i.test(text) ? "," : undefined;
}
