import { isBlank, keyOf, wordsOf } from "../../../import/cell.js";
import { dateReader, yearInTitles } from "../../../import/dates.js";
import { BadFile, BadRow } from "../../../import/findings.js";
import { eachRow, type Job } from "../../../import/importer.js";
import { readTables } from "../../../import/read-tables.js";
import { type Row, textAt } from "../../../import/table.js";
import { nameKey } from "../../people/employee.js";
import { REPORT_LINES } from "../../people/import/layout.js";
import type { Half } from "../work-week.js";
import {
  assertFewEnough,
  calendarFlag,
  type Closure,
  halfBetween,
  halfSaid,
  isObservance,
  type Reach,
} from "./closure.js";
import { holidayLayout, type HolidayTable, hourIn, spanIn } from "./layout.js";
import { isEverywhere, isRegional, placesInName, reachOf } from "./regions.js";

const OPTIONAL_LIST =
  /^(list of )?(optional|restricted|floating|floater)( holidays?( list)?)?( for)?( \d+)?$/;
const OWN_REGION = "Regional days, taken as the calendar's own";
const NO = /^(no?|false|0|na|working|[✗✘❌×])$/i;
const YES = /^(y(es)?|true|x|[✓✔✅])$/i;

/** `followed` holds the keys of the calendars that employees follow. */
export async function holidaysInTable(job: Job, followed: Set<string>): Promise<Closure[]> {
  const { options, findings } = job;
  const tables = await readTables(job, holidayLayout);
  assertOneCalendar(tables);
  const year = options.year ?? yearInTitles(tables, REPORT_LINES.namesTheYear);
  const dates = dateReader(tables, { ...options, year });
  const holidays: Closure[] = [];
  for (const table of tables) {
    const isKeptHere = officeFilter(job, table);
    await eachRow(job, table.rows, (row) => {
      const name = table.text(row, "name");
      if (!name) throw new BadRow("The name is missing.");
      if (isOptional(table, row) || !isKeptHere(row))
        return findings.note("Skipped as not days off", name);
      const span = spanIn(table, row, dates);
      const half = halfOff(table, row, span.first === span.last);
      if (half === "neither") return findings.note("Skipped as shorter than half a day", name);
      const reach = reachIn(table, row);
      if (!reach && isRegional(name, [table.text(row, "type")])) findings.note(OWN_REGION, name);
      const written = table.fields.calendar
        ? table.text(row, "calendar") || options.calendar
        : calendarFlag(job);
      if (!written) throw new BadRow("The calendar is missing.");
      for (const calendar of calendarsIn(written, followed))
        holidays.push({ ...row, calendar, name, ...span, half, reach });
    });
  }
  const isPublicList = tables.some(
    ({ fields }) => !fields.calendar && (fields.regions ?? fields.nationwide),
  );
  const spread = spreadOverCalendars(holidays, job, followed);
  return options.region ? spread : withOwnRegions(job, spread, isPublicList);
}

/** Sheets named by year are one calendar; sheets named by office are not. */
function assertOneCalendar(tables: HolidayTable[]): void {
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

function remarksOn({ others }: HolidayTable, row: Row): string[] {
  return others
    .filter(({ title }) => /remark|note|comment|\bdays\W?$/i.test(title))
    .map((column) => textAt(row, column));
}

function halfOff(table: HolidayTable, row: Row, isOneDay: boolean): Half | "neither" | undefined {
  const [from = 0, to] = [hourIn(table, row, "startTime"), hourIn(table, row, "endTime")];
  const hours = to || 24;
  if (!isOneDay && from >= 11)
    throw new BadRow("The closure starts in the middle of a day. Give that day a row of its own.");
  const byTime = isOneDay ? halfBetween(from, hours) : undefined;
  const flag = table.text(row, "half");
  // "Yes" or 1 under "Half day" says so; under "Days" or "Full or half day" it does not.
  const isFlagged =
    /^(is )?half/i.test(table.fields.half?.label ?? "") && (YES.test(flag) || flag === "1");
  const notes = [table.text(row, "type"), isFlagged ? "half day" : flag, ...remarksOn(table, row)];
  const isShort = isOneDay && (from > 14 || (hours > from && hours - from < 4));
  return byTime ?? halfSaid(table.text(row, "name"), notes) ?? (isShort ? "neither" : undefined);
}

/** A type of "Regional" with no place is how a company marks a day of its own office. */
function reachIn(table: HolidayTable, row: Row): Reach | undefined {
  const [name, nationwide] = [table.text(row, "name"), table.text(row, "nationwide")];
  if (YES.test(nationwide)) return undefined;
  // A list of states is often longer than a field may be.
  const listed = textAt(row, table.fields.regions);
  if (!isBlank(listed)) return reachOf(listed);
  const places = placesInName(name);
  const isMarked = NO.test(nationwide) || isRegional(name, [table.text(row, "type")]);
  return isRegional(name, []) || (isMarked && places.length > 0) ? { places } : undefined;
}

/** A company's list for one office may say which state that is in, and all of its days are kept. */
function withOwnRegions(job: Job, holidays: Closure[], isPublicList: boolean): Closure[] {
  const places = new Map<string, Set<string>>();
  for (const { calendar, reach } of holidays) {
    const named = places.get(calendar) ?? new Set();
    places.set(calendar, reach || isPublicList ? named.add(String(reach?.places)) : named);
  }
  return holidays.map((holiday) => {
    if (!holiday.reach || places.get(holiday.calendar)?.size !== 1) return holiday;
    job.findings.note(OWN_REGION, holiday.name);
    return { ...holiday, reach: undefined };
  });
}

function isOptional(table: HolidayTable, row: Row): boolean {
  const remarks = remarksOn(table, row);
  const flag = table.text(row, "optional");
  return (
    (flag !== "" && !NO.test(flag)) ||
    isObservance(table.text(row, "name"), [table.text(row, "type")]) ||
    [row.heading || table.titles.at(-1), table.sheet, ...remarks].some(headsOptionalDays)
  );
}

/** In a list with a column of ticks for each office, `--calendar` picks the column. */
function officeFilter(
  { options, findings }: Job,
  { others, rows }: HolidayTable,
): (row: Row) => boolean {
  const office = others.find(({ label }) => keyOf(label) === keyOf(options.calendar ?? ""));
  if (!office || !options.calendar) return () => true;
  findings.column(office.title, "calendar");
  const markIn = (row: Row): string => textAt(row, office);
  const isSet = (mark: string): boolean =>
    !isBlank(mark) && !NO.test(mark) && !isObservance("", [mark]);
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
function spreadOverCalendars(
  holidays: Closure[],
  { options }: Job,
  followed: Set<string>,
): Closure[] {
  const isShared = (calendar: string): boolean =>
    isEverywhere(calendar) &&
    (/^all\b/i.test(calendar) ||
      !(followed.has(nameKey(calendar)) || calendar === options.calendar));
  const named = new Set([...holidays.map(({ calendar }) => calendar), options.calendar ?? "All"]);
  const calendars = [...named].filter((calendar) => !isShared(calendar));
  const shared = holidays.filter(({ calendar }) => isShared(calendar));
  assertFewEnough(shared.length * calendars.length);
  return holidays.flatMap((holiday) =>
    isShared(holiday.calendar) && calendars.length > 0
      ? calendars.map((calendar) => ({ ...holiday, calendar }))
      : holiday,
  );
}
