import { nameKey } from "../../hr/people/employee.js";
import { BadFile, BadRow } from "../findings.js";
import { eachRow, type Job } from "../job.js";
import { type HolidayField, holidayLayout } from "../layouts.js";
import { LIMITS } from "../limits.js";
import { isBlank, textOf, wordsOf } from "../table/cell.js";
import { readTables } from "../table/read-tables.js";
import type { Row, Table } from "../table/table.js";
import { yearInTitles } from "../table/title-year.js";
import { dateReader } from "../values/date-reader.js";
import { calendarFlag, type Holiday, isMarkedObservance, isObservance } from "./holiday.js";
import { spanIn } from "./span.js";

const OPTIONAL_LIST =
  /^(list of )?(optional|restricted|floating|floater)( holidays?( list)?)?( for)?( \d+)?$/;
const NO = /^(no?|false|0|na|working|[✗✘❌×])$/i;
const EVERYWHERE = /^all( locations| offices)?$/i;

/** `followed` holds the keys of the calendars that employees follow. */
export async function holidaysInTable(job: Job, followed: Set<string>): Promise<Holiday[]> {
  const { options, findings } = job;
  const tables = await readTables(job, holidayLayout);
  assertOneCalendar(tables);
  const dates = dateReader(tables, { ...options, year: options.year ?? yearInTitles(tables) });
  const holidays: Holiday[] = [];
  for (const table of tables) {
    const isKeptHere = officeFilter(job, table);
    await eachRow(job, table.rows, (row) => {
      const name = table.text(row, "name");
      if (!name) throw new BadRow("The name is missing.");
      if (isOptional(table, row) || !isKeptHere(row))
        return findings.note("Skipped as not days off", name);
      const span = spanIn(table, row, dates);
      const written = table.fields.calendar
        ? table.text(row, "calendar") || options.calendar
        : calendarFlag(job);
      if (!written) throw new BadRow("The calendar is missing.");
      for (const calendar of calendarsIn(written, followed))
        holidays.push({ ...row, calendar, name, ...span });
    });
  }
  return spreadOverCalendars(holidays, job);
}

/** Sheets named by year are one calendar; sheets named by office are not. */
function assertOneCalendar(tables: Table<HolidayField>[]): void {
  const unnamed = tables
    .filter(({ fields, sheet }) => !fields.calendar && !headsOptionalDays(sheet))
    .map(({ sheet = "" }) => sheet.replace(/\d/g, ""));
  if (new Set(unnamed).size <= 1) return;
  throw new BadFile(
    "The sheets may be different calendars. Import each with --sheet and --calendar.",
  );
}

function headsOptionalDays(heading = ""): boolean {
  return OPTIONAL_LIST.test(wordsOf(heading.replace(/\(.*\)/, "")));
}

function isOptional(table: Table<HolidayField>, row: Row): boolean {
  const remarks = table.others
    .filter(({ label }) => /remark|note|comment/i.test(label))
    .map(({ index }) => textOf(row.cells[index]));
  const flag = table.text(row, "optional");
  return (
    (flag !== "" && !NO.test(flag)) ||
    isObservance(table.text(row, "type")) ||
    isMarkedObservance(table.text(row, "name")) ||
    [row.heading || table.titles.at(-1), table.sheet, ...remarks].some(headsOptionalDays)
  );
}

/** In a list with a column of ticks for each office, `--calendar` picks the column. */
function officeFilter(
  { options, findings }: Job,
  { others, rows }: Table<HolidayField>,
): (row: Row) => boolean {
  const office = others.find(({ label }) => wordsOf(label) === wordsOf(options.calendar ?? ""));
  if (!office || !options.calendar) return () => true;
  findings.column(office.title, "calendar");
  const markIn = ({ cells }: Row): string => textOf(cells[office.index]);
  const isSet = (mark: string): boolean => !isBlank(mark) && !NO.test(mark) && !isObservance(mark);
  const isX = (mark: string): boolean => /^x$/i.test(mark);
  // An X is a tick on its own, and a cross beside other ticks.
  const hasTicks = rows.map(markIn).some((mark) => isSet(mark) && !isX(mark));
  return (row) => isSet(markIn(row)) && !(hasTicks && isX(markIn(row)));
}

/** "Pune, Mumbai" is two calendars if employees follow either. */
function calendarsIn(text: string, followed: Set<string>): string[] {
  const parts = text.split(/ ?[,;/&] ?/).filter(Boolean);
  const isList = !followed.has(nameKey(text)) && parts.some((part) => followed.has(nameKey(part)));
  return isList ? parts : [text];
}

/** A holiday for "All" goes into every calendar that the file or `--calendar` names. */
function spreadOverCalendars(holidays: Holiday[], { options }: Job): Holiday[] {
  const named = new Set([...holidays.map(({ calendar }) => calendar), options.calendar ?? "All"]);
  const calendars = [...named].filter((calendar) => !EVERYWHERE.test(calendar));
  const shared = holidays.filter(({ calendar }) => EVERYWHERE.test(calendar));
  if (shared.length * calendars.length > LIMITS.holidays)
    throw new BadFile(`The limit is ${LIMITS.holidays} holidays.`);
  return holidays.flatMap((holiday) =>
    EVERYWHERE.test(holiday.calendar) && calendars.length > 0
      ? calendars.map((calendar) => ({ ...holiday, calendar }))
      : holiday,
  );
}
