import { Argument, type Command } from "commander";
import type { ImportKind } from "../app/imports/index.js";
import type { ImportOptions, ImportProgress } from "../import/report.js";

const PROGRESS_EVERY_MS = 1000;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export async function addImportCommand(program: Command, argv: string[]): Promise<void> {
  const kind = new Argument("<kind>");
  // The capabilities name the kinds, and no other command's start should load them for that.
  if (argv.includes("import")) kind.choices((await import("../app/imports/index.js")).IMPORT_KINDS);
  program
    .command("import")
    .description("load a file from your HR system, whole or not at all")
    .addArgument(kind)
    .argument("<path>", "CSV, TSV or XLSX; ICS or gov.uk JSON for holidays; a folder for policies")
    .option("--dry-run", "check the file and show what would change")
    .option("--json", "print the report as JSON")
    .option("--year <year>", "the year of balances or dates that have none")
    .option("--calendar <name>", "the calendar of holidays or employees that have none")
    .option(
      "--region <names>",
      "also take the holidays that only these states or towns keep: comma-separated, a holiday's name, or all",
    )
    .option("--currency <code>", "the currency of payslips that state none")
    .option("--country <country>", "the country of policies, or of employees that have none")
    .option("--date-order <order>", "dmy or mdy, for dates such as 03/04/2027")
    .option("--map <field=Header>", "read a column as a field; repeatable", collect)
    .option(
      "--same-person <ids>",
      "these ids, or all, are the stored people although their names differ; repeatable",
      collect,
    )
    .option(
      "--replace",
      "mark employees who are not in the file as left; correct stored payslips; remove holidays no longer listed; remove that country's other policies",
    )
    .option(
      "--period <month>",
      "the pay period of payslips that state none, such as 2026-12; the months that a holiday list covers",
    )
    .option("--leave-type <name>", "the leave type of balances that have none")
    .option("--decimal <mark>", "point or comma, for numbers such as 1.234")
    .option("--sheet <name>", "read only this sheet of a workbook")
    .option("--encoding <name>", "for text that is not UTF-8, such as windows-1252")
    .action(runImport);
}

async function runImport(
  kind: ImportKind,
  path: string,
  options: ImportOptions & { json?: boolean },
): Promise<void> {
  const { loadConfig } = await import("../app/config.js");
  const { importPath } = await import("../app/imports/index.js");
  const given = { kind, options, onProgress: progressPrinter() };
  const { report, ok, text } = await importPath(loadConfig(), path, given);
  if (options.json) console.log(JSON.stringify(report, null, 2));
  else (ok ? console.log : console.error)(text);
  if (!ok) process.exitCode = 1;
}

/** A line a second, so a small file prints none. */
function progressPrinter(): (progress: ImportProgress) => void {
  let printedAt = Date.now();
  return ({ stage, done }) => {
    if (Date.now() - printedAt < PROGRESS_EVERY_MS) return;
    printedAt = Date.now();
    console.error(`${stage} ${Math.floor(done * 100)}%`);
  };
}
