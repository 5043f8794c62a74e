import { noChanges, sameRecord } from "../../../import/changes.js";
import { BadFile } from "../../../import/findings.js";
import { assertSize, eachRow, formatOf, type Job } from "../../../import/job.js";
import { LIMITS } from "../../../import/report.js";
import { allRecords, type Changes, type RecordOf } from "../../../import/store.js";
import { wordsOf } from "../../../import/table/cell.js";
import { nameKey } from "../../people/employee.js";
import { rangeAround } from "../holidays.js";
import { holidayStore } from "../store.js";
import { type Coverage, coverageAfter } from "./coverage.js";
import { holidaysInGovUkFeed } from "./from-gov-uk.js";
import { holidaysInTable } from "./from-table.js";
import { daysOf, type Holiday } from "./holiday.js";
import { inRegion } from "./regions.js";

type Day = RecordOf<"holidays">;

const keyOf = (day: Day): string => `${day.calendar_key}\n${day.date}`;

export async function planHolidays(job: Job): Promise<Changes<"holidays">> {
  const { findings, database } = job;
  const theirs = (await allRecords(database, "employees")).map(
    ({ calendar }) => calendar ?? job.company.calendar ?? "",
  );
  const followed = new Set(theirs.map(nameKey));
  const holidays = inRegion(job, speltAlike(await readHolidays(job, followed), new Set(theirs)));
  const days = await daysIn(job, holidays);
  const changes = noChanges("holidays");
  if (findings.problems.length > 0) return changes;
  if (days.size === 0) throw new BadFile("The file holds no holidays.");

  const coverage = await coverageByCalendar(job, holidays);
  const stored = new Map((await allRecords(database, "holidays")).map((day) => [keyOf(day), day]));
  for (const [key, day] of days) {
    const old = stored.get(key);
    const covers = rangeAround(coverage.get(day.calendar_key)!.calendar, day.date);
    const row = {
      ...day,
      covers_from: covers?.start ?? day.date,
      covers_to: covers?.end ?? day.date,
    };
    changes.counts[!old ? "added" : sameRecord(day, old) ? "unchanged" : "updated"]++;
    if (!old || !sameRecord<Day>(row, old)) changes.put.push(row);
    if (day.half) findings.note("Half days", `${day.date} ${day.name} (${day.half} off)`);
    if (!followed.has(day.calendar_key))
      findings.note("Calendars that no employee follows yet", day.calendar);
  }
  for (const [key, day] of stored) {
    if (days.has(key) || !rangeAround(coverage.get(day.calendar_key)?.list ?? [], day.date))
      continue;
    if (job.options.replace) changes.counts.removed = changes.remove.push(day);
    const note = job.options.replace
      ? "Removed"
      : "Not in this file, and kept (--replace removes them)";
    findings.note(note, `${day.calendar} ${day.date}`);
  }
  return changes;
}

async function readHolidays(job: Job, followed: Set<string>): Promise<Holiday[]> {
  assertSize(job.file.bytes.length, LIMITS.calendarBytes);
  const format = formatOf(job.file);
  if (format === "ics") return (await import("./from-ics.js")).holidaysInIcs(job);
  return format === "json" ? holidaysInGovUkFeed(job) : holidaysInTable(job, followed);
}

/** "Pune." is Pune, and "Zurich" is Zürich: a stray mark must not move a day into a calendar of its own. */
function speltAlike(holidays: Holiday[], theirs: Set<string>): Holiday[] {
  const followed = new Set(Array.from(theirs, nameKey));
  const spellings = new Map(Array.from(theirs, (calendar) => [wordsOf(calendar), calendar]));
  return holidays.map((holiday) => {
    if (followed.has(nameKey(holiday.calendar))) return holiday;
    const words = wordsOf(holiday.calendar);
    if (!spellings.has(words)) spellings.set(words, holiday.calendar);
    return { ...holiday, calendar: spellings.get(words)! };
  });
}

/** One row for each day of each calendar. Two holidays on a day share it. */
async function daysIn(job: Job, holidays: readonly Holiday[]): Promise<Map<string, Day>> {
  const days = new Map<string, Day>();
  await eachRow(job, holidays, (holiday) => {
    const { calendar, name, half = null } = holiday;
    for (const date of daysOf(holiday)) {
      const day = { calendar_key: nameKey(calendar), calendar, date, name, half };
      const earlier = days.get(keyOf(day)) ?? day;
      days.set(keyOf(day), earlier);
      if (earlier.half !== half) earlier.half = null;
      if (!earlier.name.includes(name))
        earlier.name = `${earlier.name} / ${name}`.slice(0, LIMITS.text);
    }
    if (days.size > LIMITS.holidays) throw new BadFile(`The limit is ${LIMITS.holidays} holidays.`);
  });
  return days;
}

async function coverageByCalendar(
  job: Job,
  holidays: readonly Holiday[],
): Promise<Map<string, Coverage>> {
  const lists = new Map<string, Holiday[]>();
  for (const holiday of holidays) {
    const list = lists.get(nameKey(holiday.calendar)) ?? [];
    lists.set(nameKey(holiday.calendar), list);
    list.push(holiday);
  }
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
