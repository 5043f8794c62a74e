import { dateOf, type DateRange, datesIn, daysBetween, yearOf } from "../../../common/dates.js";
import type { Tables } from "../../../db/tables.js";
import { wordsOf } from "../../../import/cell.js";
import { addTo, allRecords, Changes, type Plan, sameRecord } from "../../../import/changes.js";
import { findDates, findMonths, parseDate, parseYear } from "../../../import/dates.js";
import { BadFile, BadRow, quoted } from "../../../import/findings.js";
import { eachRow, type Job } from "../../../import/importer.js";
import { assertSize, formatOf } from "../../../import/sheets.js";
import { LIMITS } from "../../../import/table.js";
import { tableImporter } from "../../../import/table-importer.js";
import { nameKey } from "../../people/employee.js";
import type { CompanySettings } from "../../people/settings.js";
import { coverageOf, joined, rangeAround } from "../holidays.js";
import { holidayStore } from "../schedule.js";
import { assertFewEnough, type Closure } from "./closure.js";
import { holidaysInGovUkFeed } from "./from-gov-uk.js";
import { holidaysInTable } from "./from-table.js";
import { holidayLayout } from "./layout.js";
import { inRegion } from "./regions.js";

type Day = Tables["holidays"];
type CompanyJob = Job<{ company: CompanySettings }>;

const LARGEST_FILE_MB = 2;
const LONGEST_DAYS = 62;

const dayKey = (day: Day): string => `${day.calendar_key}\n${day.date}`;

export const importer = tableImporter({ layout: holidayLayout, plan });

async function plan(job: CompanyJob): Promise<Plan> {
  const { findings, options, settings } = job;
  const employees = await allRecords(job, "employees");
  const theirs = new Set(employees.map((one) => one.calendar ?? settings.company.calendar ?? ""));
  const followed = new Set(Array.from(theirs, nameKey));
  const holidays = inRegion(job, speltAlike(await readHolidays(job, followed), theirs, followed));
  const days = await daysIn(job, holidays);
  const changes = new Changes("holidays", ["calendar_key", "date"]);
  if (findings.problems.length > 0) return changes;
  if (days.size === 0) throw new BadFile("The file holds no holidays.");

  const coverage = await coverageByCalendar(job, holidays);
  const stored = new Map((await allRecords(job, "holidays")).map((day) => [dayKey(day), day]));
  for (const [key, day] of days) {
    const old = stored.get(key);
    const { start = day.date, end = day.date } =
      rangeAround(coverage.get(day.calendar_key)!.calendar, day.date) ?? {};
    const row = { ...day, covers_from: start, covers_to: end };
    changes.counts[!old ? "added" : sameRecord(day, old) ? "unchanged" : "updated"]++;
    if (!old || !sameRecord<Day>(row, old)) changes.toWrite.push(row);
    if (day.half) findings.note("Half days", `${day.date} ${day.name} (${day.half} off)`);
    if (!followed.has(day.calendar_key))
      findings.note("Calendars that no employee follows yet", day.calendar);
  }
  for (const [key, day] of stored) {
    if (days.has(key) || !rangeAround(coverage.get(day.calendar_key)?.list ?? [], day.date))
      continue;
    if (options.replace) changes.counts.removed = changes.toRemove.push(day);
    const note = options.replace
      ? "Removed"
      : "Not in this file, and kept (--replace removes them)";
    findings.note(note, `${day.calendar} ${day.date}`);
  }
  return changes;
}

async function readHolidays(job: CompanyJob, followed: Set<string>): Promise<Closure[]> {
  assertSize(job.file.bytes, LARGEST_FILE_MB);
  const format = formatOf(job.file);
  if (format === "ics") return (await import("./from-ics.js")).holidaysInIcs(job);
  return format === "json" ? holidaysInGovUkFeed(job) : holidaysInTable(job, followed);
}

/** "Pune." is Pune, and "Zurich" is Zürich: a stray mark must not move a day into a calendar of its own. */
function speltAlike(holidays: Closure[], theirs: Set<string>, followed: Set<string>): Closure[] {
  const spellings = new Map(Array.from(theirs, (calendar) => [wordsOf(calendar), calendar]));
  return holidays.map((holiday) => {
    if (followed.has(nameKey(holiday.calendar))) return holiday;
    const words = wordsOf(holiday.calendar);
    if (!spellings.has(words)) spellings.set(words, holiday.calendar);
    return { ...holiday, calendar: spellings.get(words)! };
  });
}

/** One row for each day of each calendar. Two holidays on a day share it. */
async function daysIn(job: Job, holidays: Closure[]): Promise<Map<string, Day>> {
  const days = new Map<string, Day>();
  await eachRow(job, holidays, (holiday) => {
    const { calendar, name, first, last, half = null } = holiday;
    if (last < first) throw new BadRow(`${name} ends before it starts.`);
    if (daysBetween(first, last) >= LONGEST_DAYS)
      throw new BadRow(`${name} lasts over ${LONGEST_DAYS} days.`);
    for (const date of datesIn({ start: first, end: last })) {
      const day = { calendar_key: nameKey(calendar), calendar, date, name, half };
      const earlier = days.get(dayKey(day)) ?? day;
      days.set(dayKey(day), earlier);
      if (earlier.half !== half) earlier.half = null;
      if (!earlier.name.includes(name))
        earlier.name = `${earlier.name} / ${name}`.slice(0, LIMITS.text);
    }
    assertFewEnough(days.size);
  });
  return days;
}

async function coverageByCalendar(job: Job, holidays: Closure[]): Promise<Map<string, Coverage>> {
  const lists = new Map<string, Closure[]>();
  for (const holiday of holidays) addTo(lists, nameKey(holiday.calendar), holiday);
  const coverage = new Map<string, Coverage>();
  for (const [key, list] of lists) {
    const { calendar } = list[0]!;
    const after = coverageAfter(job, list, await holidayStore(job.database).covered(calendar));
    coverage.set(key, after);
    job.findings.note(
      "Each calendar covers these dates, and others are unknown (--period says what a list covers)",
      `${calendar} ${after.calendar.map(({ start, end }) => `${start} to ${end}`).join(" and ")}`,
    );
  }
  return coverage;
}

interface Coverage {
  /** What the list speaks for, and so where `--replace` may remove days. */
  list: DateRange[];
  /** What the calendar covers once the list is added to it. */
  calendar: DateRange[];
}

/** `holidays` are one calendar's, and `before` is what it covers so far. */
function coverageAfter(job: Job, holidays: Closure[], before: DateRange[]): Coverage {
  const dates = holidays.flatMap(({ first, last }) => [first, last]);
  const given = periodGiven(job);
  if (given && !dates.some((date) => rangeAround([given], date)))
    throw new BadFile(`${holidays[0]?.calendar} has no holiday within --period.`);
  const list = given ? [given] : withoutBareRules(job, holidays, coverageOf(dates));
  // One more day for a year that ends in March does not make the rest of that year known.
  const isAddition =
    !given && !job.options.replace && dates.every((date) => rangeAround(before, date));
  return { list, calendar: joined(isAddition ? before : [...before, ...list]) };
}

/** A rule gives Christmas for ever, but Easter is listed year by year, and stops. */
function withoutBareRules(job: Job, holidays: Closure[], all: DateRange[]): DateRange[] {
  const listed = holidays.filter(({ repeats }) => !repeats).map(({ last }) => last);
  const lastYear = yearOf(listed.toSorted().at(-1) ?? "");
  if (listed.length === holidays.length || lastYear < job.now.getUTCFullYear()) return all;
  const end = coverageOf(listed).at(-1)!.end;
  return all
    .filter(({ start }) => start <= end)
    .map((range) => (range.end > end ? { ...range, end } : range));
}

/** "2027", "2027-04 to 2028-03", or two dates. */
function periodGiven({ options }: Job): DateRange | undefined {
  const text = options.period?.trim();
  if (!text) return undefined;
  const days = findDates(text).flatMap((date) => parseDate(date, options.dateOrder ?? "dmy") ?? []);
  const years = text.split(/ ?(?:[-–]|to) ?/).map(parseYear);
  const [first, last = first] = years.every((year) => year !== undefined)
    ? years.map((year) => ({ start: dateOf(year, 1, 1), end: dateOf(year, 12, 31) }))
    : [...days.map((day) => ({ start: day, end: day })), ...findMonths(text)];
  if (first && last && first.start < last.end && (last !== first || years.length === 1))
    return { start: first.start, end: last.end };
  throw new BadFile(
    `--period takes the dates that the list covers, such as 2027 or "2027-04 to 2028-03", not ${quoted(text)}.`,
  );
}
