import type { VEvent } from "node-ical";
import { addDays, dateOf, isTimeZone } from "../../../common/dates.js";
import { cleanText } from "../../../import/cell.js";
import { countryCode } from "../../../import/codes.js";
import { BadRow, quoted } from "../../../import/findings.js";
import { eachRow, type Job } from "../../../import/importer.js";
import { textOfFile } from "../../../import/sheets.js";
import { LIMITS } from "../../../import/table.js";
import type { CompanySettings } from "../../people/settings.js";
import {
  assertFewEnough,
  calendarFlag,
  type Closure,
  halfBetween,
  halfSaid,
  isObservance,
  type Reach,
  type Span,
} from "./closure.js";
import { type Instance, instancesOf, readCalendar, valueOf } from "./ics-events.js";
import { isRegional, placesInName, reachOf } from "./regions.js";

const YEARS_AHEAD = 5;
const HOUR_MS = 3_600_000;
const FURTHEST_EAST_HOURS = 13;
const WHOLE_DAY_HOURS = 23;
const LONGEST_TYPE = 50;

export async function holidaysInIcs(job: Job<{ company: CompanySettings }>): Promise<Closure[]> {
  const { findings, options } = job;
  const { events, timeZone } = readCalendar(textOfFile(job));
  const year = options.year ?? job.now.getUTCFullYear();
  const localZone = timeZone && isTimeZone(timeZone) ? timeZone : job.settings.company.timeZone;
  const holidays: Omit<Closure, "calendar">[] = [];
  await eachRow(job, events, (written) => {
    const instances = instancesOf(written, { first: year - 1, last: year + YEARS_AHEAD });
    if (instances.length === 0)
      findings.note(`No date from ${year - 1} to ${year + YEARS_AHEAD}`, written.name);
    for (const instance of instances) {
      const { event } = instance;
      const name = cleanText(valueOf(instance.summary)).slice(0, LIMITS.text) || "Holiday";
      const types = typesOf(event);
      if (valueOf(event.status).toUpperCase() === "CANCELLED") {
        findings.note("Skipped as cancelled", name);
      } else if (isObservance(name, types)) {
        findings.note("Skipped as not days off", name);
      } else {
        const span = spanOf(instance, { name, localZone, half: halfSaid(name, types) });
        const reach = reachOfEvent(event, name, types);
        if (span) holidays.push({ name, ...span, reach, repeats: /^RRULE/m.test(written.text) });
        else findings.note("Skipped as neither a whole day nor half of one", name);
      }
    }
    assertFewEnough(holidays.length);
  });
  const calendar = calendarFlag(job);
  return holidays.map((holiday) => ({ ...holiday, calendar }));
}

/** Feeds give a holiday's type as a category, or as the first words of its description. */
function typesOf(event: VEvent): string[] {
  const [lead = ""] = valueOf(event.description)
    .trim()
    .split(/\n| [-–] |[.:] /, 1);
  const type = lead.length <= LONGEST_TYPE ? lead : lead.split(" ", 2).join(" ");
  return [type, ...(event.categories ?? []).map(String)];
}

function reachOfEvent(event: VEvent, name: string, types: readonly string[]): Reach | undefined {
  const description = valueOf(event.description).trim().slice(0, 2000);
  const [, kind = "", listed = ""] = /^(\p{L}+ [Hh]oliday) in (\p{Lu}.*)/u.exec(description) ?? [];
  const isMarked = isRegional(name, [...types, kind]);
  if (!isMarked && (!listed || countryCode(listed.replace(/\.$/, "")))) return undefined;
  const location = valueOf(event.location).slice(0, 2000);
  const named = [listed, location].flatMap((text) => reachOf(text)?.places ?? []);
  return { places: [...named, ...placesInName(name)] };
}

/** The end is exclusive. Nothing for a meeting. */
function spanOf(
  { start, end, isFullDay, event }: Instance,
  { name, localZone, half }: { name: string; localZone: string; half: Closure["half"] },
): Span | undefined {
  const title = `The event ${quoted(name)}`;
  const hours = (end.getTime() - start.getTime()) / HOUR_MS;
  if (hours < 0) throw new BadRow(`${title} ends before it starts.`);
  // All-day dates and times with no zone come in the host's.
  const zone =
    isFullDay || !event.start.tz || !isTimeZone(event.start.tz) ? undefined : event.start.tz;
  const isUtc = zone !== undefined && /^(Etc\/)?UTC$/.test(zone);
  const local = clockIn(isUtc ? localZone : zone, start);
  if (!isFullDay && hours < WHOLE_DAY_HOURS) {
    const off = halfBetween(local.hour, local.hour + hours) ?? half;
    return off && { first: local.date, last: local.date, half: off };
  }
  const midnight = [clockIn(zone, start), local].find(({ hour }) => isFullDay || hour === 0);
  // Outlook may write an all-day event as the UTC time of its owner's midnight.
  if (!midnight && Reflect.get(event, "MICROSOFT-CDO-ALLDAYEVENT") !== "TRUE")
    throw new BadRow(
      `${title} does not start at midnight, so its days are unclear. Make it an all-day event.`,
    );
  const { date } =
    midnight ?? clockIn("UTC", new Date(start.getTime() + FURTHEST_EAST_HOURS * HOUR_MS));
  const days = Math.min(Math.max(1, Math.round(hours / 24)), 366);
  return { first: date, last: addDays(date, days - 1), half };
}

/** The date and the hour in a zone, or in the host's. */
function clockIn(timeZone: string | undefined, instant: Date): { date: string; hour: number } {
  const shown = timeZone ? new Date(instant.toLocaleString("en-US", { timeZone })) : instant;
  return {
    date: dateOf(shown.getFullYear(), shown.getMonth() + 1, shown.getDate()),
    hour: shown.getHours() + shown.getMinutes() / 60,
  };
}
