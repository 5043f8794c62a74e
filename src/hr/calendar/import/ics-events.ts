import { stripVTControlCharacters } from "node:util";
import { runInNewContext } from "node:vm";
import ical, { type EventInstance, type ParameterValue, type VEvent } from "node-ical";
import { cleanText } from "../../../import/cell.js";
import { parseDate } from "../../../import/dates.js";
import { BadFile, BadRow, type Place, quoted } from "../../../import/findings.js";

export type Instance = Pick<EventInstance, "event" | "summary" | "isFullDay" | "start" | "end">;

/** An event as it is written, followed by the events that change single repeats of it. */
interface WrittenEvent extends Place {
  name: string;
  text: string;
}

const MOST_RULES = 200;
const RULE_MS = 3000;
/** The library makes keys of property names and UIDs, even of `__proto__`, so it gets only these. */
const NEEDED_LINE =
  /^(SUMMARY|DESCRIPTION|LOCATION|CATEGORIES|STATUS|SEQUENCE|DTSTART|DTEND|DURATION|RRULE|RDATE|EXDATE|RECURRENCE-ID|X-MICROSOFT-CDO-ALLDAYEVENT)[;:].*\n/gm;
const DATED_LINE = /^(DTSTART|DTEND|EXDATE|RDATE|RECURRENCE-ID)\b.*?:([^:]*)$/gm;
const MOMENT = /^(\d{8})(T([01]\d|2[0-3])[0-5]\d[0-5]\dZ?)?$/;
const DURATION = /^\+?P(?=.)(\d{1,3}W)?(\d{1,3}D)?(T(?=.)(\d{1,4}H)?(\d{1,5}M)?(\d{1,7}S)?)?$/;
const WEEKDAY = "(MO|TU|WE|TH|FR|SA|SU)";
const commaList = (item: string): RegExp => new RegExp(`^${item}(,${item}){0,30}$`);

/** The parts of a rule that a holiday can need. The library ignores some others, or never ends. */
const RULE_PARTS: Record<string, RegExp> = {
  FREQ: /^(YEARLY|MONTHLY|WEEKLY|DAILY)$/,
  INTERVAL: /^[1-9]\d?$/,
  COUNT: /^[1-9]\d{0,3}$/,
  UNTIL: MOMENT,
  WKST: commaList(WEEKDAY),
  BYMONTH: commaList("(0?[1-9]|1[0-2])"),
  BYMONTHDAY: commaList("[+-]?(0?[1-9]|[12]\\d|3[01])"),
  BYDAY: commaList(`([+-]?[1-9]\\d?)?${WEEKDAY}`),
  BYYEARDAY: commaList("[+-]?[1-9]\\d{0,2}"),
  BYWEEKNO: commaList("[+-]?[1-9]\\d?"),
  BYSETPOS: commaList("[+-]?[1-9]\\d{0,2}"),
};

export const valueOf = (text: ParameterValue | undefined): string =>
  typeof text === "object" ? String(text.val ?? "") : String(text ?? "");

function propertyIn(text: string, name: string): string | undefined {
  return new RegExp(`^${name}(?:;[^:\\n]*)?:(.*)$`, "m").exec(text)?.[1];
}

/** One line for each property, its name in capitals. Spaces after a keyword or a date mean nothing. */
function unfolded(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, "\n")
    .replace(/[\u2028\u2029]|(?<=.)\u00a0/g, " ")
    .replace(/^[ \t]*\n/gm, "")
    .replace(/\n[ \t]/g, "")
    .replace(/^(DTEND|EXDATE|RDATE|RRULE|DURATION)\b[^:\n]*: *\n/gim, "")
    .split("\n")
    .map((line) =>
      line.trim().replace(/^(BEGIN:.*|END:.*|RRULE.*|[\w-]+)/i, (key) => key.toUpperCase()),
    )
    .join("\n");
}

/**
 * Cuts a calendar into events, so that each is parsed alone and a fault can name it. Given a whole
 * file, the library also keeps only one of the events that share a UID, as copied ones do.
 */
export function readCalendar(file: string): { events: WrittenEvent[]; timeZone?: string } {
  const calendar = unfolded(file);
  if (!calendar.trimEnd().endsWith("END:VCALENDAR"))
    throw new BadFile("The calendar is cut off: it has no END:VCALENDAR.");
  const blocks = calendar.split(/^BEGIN:VEVENT$/m).slice(1);
  if (blocks.length !== calendar.split(/^END:VEVENT$/m).length - 1 && blocks.every(isEnded))
    throw new BadFile("The calendar has an event with no BEGIN:VEVENT.");
  const byUid = new Map<string, { sequence: number; texts: string[]; changes: string[] }>();
  for (const [index, block] of blocks.entries()) {
    if (!isEnded(block)) throw new BadFile(`The event ${quoted(nameIn(block))} has no END:VEVENT.`);
    const body = block.split(/^END:VEVENT$/m)[0]!.replace(/^BEGIN:VALARM$[^]*^END:VALARM\n/m, "");
    const text = `BEGIN:VEVENT\nUID:1\n${body.match(NEEDED_LINE)?.join("") ?? ""}END:VEVENT\n`;
    const uid = propertyIn(body, "UID") || `\n${index}`;
    const sequence = Number(propertyIn(text, "SEQUENCE")) || 0;
    const group = byUid.get(uid) ?? { sequence: -1, texts: [], changes: [] };
    byUid.set(uid, group);
    if (propertyIn(text, "RECURRENCE-ID")) group.changes.push(text);
    else if (sequence > group.sequence) Object.assign(group, { sequence, texts: [text] });
    else if (sequence === group.sequence) group.texts.push(text);
  }
  const events = [...byUid.values()].flatMap(({ texts, changes }) =>
    texts.some(hasRule)
      ? texts.map((text) => (hasRule(text) ? text + changes.join("") : text))
      : [...(changes.length === 1 && texts.length === 1 ? [] : texts), ...changes.map(detached)],
  );
  if (events.filter(hasRule).length > MOST_RULES)
    throw new BadFile(`The limit is ${MOST_RULES} repeating events.`);
  const timeZone = propertyIn(calendar, "X-WR-TIMEZONE");
  return { events: events.map((text) => ({ name: nameIn(text), text })), timeZone };
}

const isEnded = (block: string): boolean => /^END:VEVENT$/m.test(block);
const hasRule = (text: string): boolean => /^RRULE\b/m.test(text);
const detached = (text: string): string => text.replace(/^RECURRENCE-ID\b.*\n/m, "");

function nameIn(text: string): string {
  const [summary, start = ""] = [propertyIn(text, "SUMMARY"), propertyIn(text, "DTSTART")];
  return cleanText(summary?.replaceAll("\\", "") || `with no name ${start}`);
}

/** Each time that an event happens. One that repeats is listed for `years` only. */
export function instancesOf(
  { name, text }: WrittenEvent,
  years: { first: number; last: number },
): Instance[] {
  const title = `The event ${quoted(name)}`;
  const fault = faultIn(text);
  if (fault) throw new BadRow(`${title} ${fault}.`);
  const read = (): Instance[] => {
    const calendar = `BEGIN:VCALENDAR\n${withDayPinned(text)}END:VCALENDAR\n`;
    const parts = Object.values(ical.sync.parseICS(calendar));
    const event = parts.find((part) => part?.type === "VEVENT") as VEvent;
    const [first, last] = event.rrule ? [years.first, years.last] : [1900, 2099];
    const window = { from: new Date(first, 0, 1), to: new Date(last, 11, 31, 23, 59) };
    return [...ical.expandRecurringEvent(event, window), ...extraInstances(event)];
  };
  try {
    // The library can search for a minute for a date that no year has, and only this can stop it.
    return hasRule(text) ? runInNewContext("read()", { read }, { timeout: RULE_MS }) : read();
  } catch (error) {
    if (!hasRule(text))
      throw new BadRow(`${title} cannot be read (${quoted((error as Error).message)}).`);
    throw new BadFile(`${title} repeats by a rule that gives no dates. List its dates as events.`);
  }
}

/** Left to itself, the library moves a repeat from the 31st to a shorter month's end, and stays there. */
function withDayPinned(text: string): string {
  const [, month, day] = /^\d{4}(\d\d)(29|3\d)/.exec(propertyIn(text, "DTSTART") ?? "") ?? [];
  return text.replace(/^RRULE.*FREQ=(YEARLY|MONTHLY).*$/m, (rule, frequency) => {
    if (!day || /BY(?!MONTH=)/.test(rule)) return rule;
    const inMonth = frequency === "YEARLY" && !rule.includes("BYMONTH") ? `;BYMONTH=${month}` : "";
    return `${rule.replace(/;$/, "")};BYMONTHDAY=${day}${inMonth}`;
  });
}

/** The library reads 30 February as 2 March, and leaves what it cannot read as text. */
function faultIn(text: string): string | undefined {
  const start = propertyIn(text, "DTSTART");
  if (start === undefined) return "has no start date";
  if (!hasRule(text) && /^(?!19|20)\d{8}/.test(start)) return `is in the year ${start.slice(0, 4)}`;
  for (const [, name, values = ""] of text.matchAll(DATED_LINE)) {
    const bad = values.split(",").find((value) => !isMoment(value.trim()));
    if (bad !== undefined)
      return `has ${quoted(bad)} as its ${name}, which is not a date (YYYYMMDD)`;
    if (name === "RDATE" && /(^|,)(?!19|20)\d/.test(values))
      return "has an RDATE in another century";
    if (name === "RDATE" && (start + values).includes("T"))
      return "has an RDATE that is not a whole day. Make it an all-day event";
  }
  const duration = propertyIn(text, "DURATION");
  if (duration && !DURATION.test(duration))
    return `has ${quoted(duration)} as its DURATION, which is not a length such as P1D`;
  const rules = Array.from(text.matchAll(/^RRULE\b.*?:(.*)$/gm), ([, rule = ""]) => rule);
  if (rules.length > 1) return "has two rules. Make it two events";
  return rules[0] === undefined ? undefined : faultInRule(rules[0]);
}

function faultInRule(rule: string): string | undefined {
  const pairs = rule
    .split(";")
    .filter(Boolean)
    .map((part) => part.split("="));
  const bad = pairs.find(([name = "", value = ""]) => !RULE_PARTS[name]?.test(value));
  const { FREQ, UNTIL, BYMONTH, BYMONTHDAY } = Object.fromEntries(pairs) as Record<string, string>;
  if (bad || !FREQ || (UNTIL && !isMoment(UNTIL)))
    return `repeats by a rule that cannot be used (${quoted(bad?.join("=") ?? rule)}). List its dates as events`;
  if (!BYMONTH || !BYMONTHDAY) return undefined;
  const longest = Math.max(
    ...BYMONTH.split(",").map((month) => new Date(2000, Number(month), 0).getDate()),
  );
  const exists = BYMONTHDAY.split(",").some((day) => Math.abs(Number(day)) <= longest);
  return exists ? undefined : `repeats on day ${BYMONTHDAY} of month ${BYMONTH}, which no year has`;
}

function isMoment(text: string): boolean {
  const day = MOMENT.exec(text)?.[1];
  // Rules may start in 1601 or end in 9999, so a year with the same February stands in.
  const year = 2000 + (Number(day?.slice(0, 4)) % 4);
  return day !== undefined && parseDate(`${year}${day.slice(4)}`, "dmy") !== undefined;
}

/** The repeats that RDATE lists, which the library leaves as text. */
function extraInstances(event: VEvent): Instance[] {
  const lines = [event.rdate ?? []].flat() as ParameterValue[];
  const length = (event.end ?? event.start).getTime() - event.start.getTime();
  return lines
    .flatMap((line) => valueOf(line).split(","))
    .map((text) => text.trim().replace(/(\d{4})(\d\d)(\d\d)/, "$1-$2-$3"))
    .filter((date) => !event.exdate?.[date])
    .map((date) => {
      const start = new Date(`${date}T00:00`);
      const end = new Date(start.getTime() + length);
      return { event, summary: event.summary, isFullDay: true, start, end };
    });
}
