import ical, { type EventInstance, type ParameterValue, type VEvent } from "node-ical";
import { dateIn, isTimeZone } from "../../hr/clock.js";
import { BadFile, BadRow, quoted } from "../findings.js";
import { eachRow, type Job } from "../job.js";
import { LIMITS } from "../limits.js";
import { textOfFile } from "../source.js";
import { cleanText } from "../table/cell.js";
import { addDays, parseDate } from "../values/dates.js";
import { calendarFlag, type Holiday, isMarkedObservance, isObservance } from "./holiday.js";

type Instance = Pick<EventInstance, "event" | "summary" | "isFullDay" | "start" | "end">;

const YEARS_AHEAD = 5;
const MOST_RULES = 200;
const FURTHEST_EAST_MS = 13 * 3_600_000;
const WHOLE_DAY_MS = 23 * 3_600_000;

const valueOf = (text: ParameterValue | undefined): string =>
  typeof text === "object" ? text.val : (text ?? "");

export async function holidaysInIcs(job: Job): Promise<Holiday[]> {
  const calendar = calendarFlag(job);
  const events = eventsIn(textOfFile(job));
  const year = job.options.year ?? job.now.getUTCFullYear();
  const holidays: Holiday[] = [];
  await eachRow(
    job,
    events.map((event) => ({ row: 0, event })),
    ({ event }) => {
      const title = quoted(cleanText(valueOf(event.summary)));
      if (!(event.start instanceof Date))
        throw new BadRow(`The event ${title} has no valid start date.`);
      if (/FREQ=(HOUR|MINUTE|SECOND)|BY(HOUR|MINUTE|SECOND)/.test(String(event.rrule)))
        throw new BadRow(`The event ${title} repeats within a day. List its dates as events.`);
      // A rule with no end needs a window; a single event is taken whatever its year.
      const [from, to] = event.rrule ? [year - 1, year + YEARS_AHEAD + 1] : [1900, 2100];
      const window = { from: new Date(from, 0, 1), to: new Date(to, 0, 0, 23, 59) };
      const instances = ical.expandRecurringEvent(event, window);
      for (const instance of [...instances, ...extraInstances(event, title)]) {
        const name = cleanText(valueOf(instance.summary)).slice(0, LIMITS.text) || "Holiday";
        const reason = whyNotOff(instance);
        if (reason) job.findings.note(reason, name);
        else holidays.push({ calendar, name, ...spanOf(instance) });
      }
      if (holidays.length > LIMITS.holidays)
        throw new BadFile(`The limit is ${LIMITS.holidays} holidays.`);
    },
  );
  return holidays;
}

function eventsIn(text: string): VEvent[] {
  if (!/END:VCALENDAR\s*$/i.test(text.slice(-1000)))
    throw new BadFile("The calendar is cut off: it has no END:VCALENDAR.");
  if (text.split("RRULE").length > MOST_RULES)
    throw new BadFile(`The limit is ${MOST_RULES} repeating events.`);
  // Spaces on an empty line, or after a keyword or a date, mean nothing, but the parser takes them as part of it.
  const lines = text
    .replace(/\r\n?/g, "\n")
    .replace(/^[ \t]+\n/gm, "")
    .replace(/^(?:BEGIN|END|DT|RRULE|STATUS|EXDATE).*/gm, (line) => line.trimEnd());
  try {
    return Object.values(ical.sync.parseICS(lines)).filter((part) => part?.type === "VEVENT");
  } catch (error) {
    throw new BadFile(`The calendar cannot be read: ${quoted((error as Error).message)}.`);
  }
}

/** The repeats that RDATE lists, which the library leaves as text. */
function extraInstances(event: VEvent, title: string): Instance[] {
  const lines = [event.rdate ?? []].flat() as ParameterValue[];
  const listed = lines.flatMap((line) => valueOf(line).split(","));
  const length = (event.end ?? event.start).getTime() - event.start.getTime();
  return listed.flatMap((text) => {
    const date = event.datetype === "date" && /^\d{8}$/.test(text.trim()) && parseDate(text, "dmy");
    if (!date)
      throw new BadRow(
        `The event ${title} has an RDATE that is not a whole day. Make it an all-day event.`,
      );
    if (event.exdate?.[date]) return [];
    const start = new Date(`${date}T00:00`);
    return {
      event,
      summary: event.summary,
      isFullDay: true,
      start,
      end: new Date(start.getTime() + length),
    };
  });
}

function whyNotOff({ event, isFullDay, start, end }: Instance): string | undefined {
  if (event.status?.toUpperCase() === "CANCELLED") return "Skipped as cancelled";
  // Google's calendars give the type as the description's first line.
  const [firstLine = ""] = valueOf(event.description).split("\n");
  const types = [firstLine.split(" ", 2).join(" "), ...(event.categories ?? [])];
  if (types.some(isObservance) || isMarkedObservance(valueOf(event.summary)))
    return "Skipped as not days off";
  return isFullDay || end.getTime() - start.getTime() >= WHOLE_DAY_MS
    ? undefined
    : "Skipped as shorter than a day";
}

/** The end is exclusive. All-day dates come as the host's midnight, and timed ones in their own zone. */
function spanOf({ start, end, isFullDay, event }: Instance): { first: string; last: string } {
  const zone = isFullDay ? undefined : event.start.tz;
  const dayOf = (instant: Date): string =>
    zone && isTimeZone(zone)
      ? dateIn(zone, instant)
      : new Date(Date.UTC(instant.getFullYear(), instant.getMonth(), instant.getDate()))
          .toISOString()
          .slice(0, 10);
  const isMidnight = isFullDay || dayOf(new Date(start.getTime() - 60_000)) !== dayOf(start);
  // Outlook may write an all-day event as the UTC time of its owner's midnight.
  const isOutlookDay = Reflect.get(event, "MICROSOFT-CDO-ALLDAYEVENT") === "TRUE";
  const first = isMidnight
    ? dayOf(start)
    : dateIn("UTC", new Date(start.getTime() + FURTHEST_EAST_MS));
  const days = Math.max(1, Math.round((end.getTime() - start.getTime()) / 86_400_000));
  if (!isMidnight && !isOutlookDay) {
    throw new BadRow(
      `The event ${quoted(cleanText(valueOf(event.summary)))} does not start at midnight, so its days are unclear. Make it an all-day event.`,
    );
  }
  return { first, last: addDays(first, days - 1) };
}
