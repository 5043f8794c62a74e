import ical, { type EventInstance, type ParameterValue, type VEvent } from "node-ical";
import { dateIn, isTimeZone } from "../../hr/clock.js";
import { BadFile, BadRow, quoted } from "../findings.js";
import { eachRow, type Job } from "../job.js";
import { LIMITS } from "../limits.js";
import { textOfFile } from "../source.js";
import { cleanText } from "../table/cell.js";
import { addDays } from "../values/dates.js";
import { calendarFlag, type Holiday, isObservance } from "./holiday.js";

const YEARS_AHEAD = 5;
const MOST_RULES = 200;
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
      if (
        event.rdate ||
        /FREQ=(HOUR|MINUTE|SECOND)|BY(HOUR|MINUTE|SECOND)/.test(String(event.rrule))
      ) {
        throw new BadRow(
          `The event ${title} repeats by RDATE or within a day. List its dates as events.`,
        );
      }
      // A rule with no end needs a window; a single event is taken whatever its year.
      const [from, to] = event.rrule ? [year - 1, year + YEARS_AHEAD + 1] : [1900, 2100];
      const window = { from: new Date(from, 0, 1), to: new Date(to, 0, 0, 23, 59) };
      for (const instance of ical.expandRecurringEvent(event, window)) {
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

function whyNotOff({ event, isFullDay, start, end }: EventInstance): string | undefined {
  if (event.status?.toUpperCase() === "CANCELLED") return "Skipped as cancelled";
  // Google's calendars give the type as the description's first line.
  const [firstLine = ""] = valueOf(event.description).split("\n");
  const types = [
    firstLine.split(" ", 2).join(" "),
    ...(event.categories ?? []),
    /\((.*)\)/.exec(valueOf(event.summary))?.[1] ?? "",
  ];
  if (types.some(isObservance)) return "Skipped as not days off";
  return isFullDay || end.getTime() - start.getTime() >= WHOLE_DAY_MS
    ? undefined
    : "Skipped as shorter than a day";
}

/** The end is exclusive. All-day dates come as the host's midnight, and timed ones in their own zone. */
function spanOf({ start, end, isFullDay, event }: EventInstance): { first: string; last: string } {
  const zone = isFullDay ? undefined : event.start.tz;
  const dayOf = (instant: Date): string =>
    zone && isTimeZone(zone)
      ? dateIn(zone, instant)
      : new Date(Date.UTC(instant.getFullYear(), instant.getMonth(), instant.getDate()))
          .toISOString()
          .slice(0, 10);
  const first = dayOf(start);
  const days = Math.max(1, Math.round((end.getTime() - start.getTime()) / 86_400_000));
  const startsAtMidnight = isFullDay || dayOf(new Date(start.getTime() - 60_000)) !== first;
  if (!startsAtMidnight) {
    throw new BadRow(
      `The event ${quoted(cleanText(valueOf(event.summary)))} does not start at midnight, so its days are unclear. Make it an all-day event.`,
    );
  }
  return { first, last: addDays(first, days - 1) };
}
