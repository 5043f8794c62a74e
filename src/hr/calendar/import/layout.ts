import { addDays } from "../../../common/dates.js";
import { wordsOf } from "../../../import/cell.js";
import { type DateReader, findDates } from "../../../import/dates.js";
import { BadRow } from "../../../import/findings.js";
import type { Layout, Row, Table } from "../../../import/table.js";
import { REPORT_LINES } from "../../people/import/layout.js";
import type { Span } from "./closure.js";

const OBSERVED = "observed date, date observed, observed on, observed";

const HOLIDAY = {
  date: `holiday date, date of holiday, date, dates, day and date, day date, date and day, date day,
    actual date, start date, from date, from, start, ${OBSERVED}`,
  observed: OBSERVED,
  end: "end date, to date, to, end, until",
  startTime: "start time, from time, time from, closes at, closing time",
  endTime: "end time, to time, time to",
  name: `holiday name, name of holiday, name of the holiday, holiday, holidays, bank holiday,
    public holiday, name, occasion, festival, festival name, occasion festival, title, event,
    event name, subject, summary, holiday description, description, particulars`,
  calendar:
    "calendar, holiday calendar, holiday list, calendar name, location, locations, office, region",
  type: "holiday type, type of holiday, type, types, category",
  optional:
    "is optional, optional, is restricted, restricted, restricted holiday, optional holiday",
  half: `half day, is half day, half, half day holiday, half day type, full half day, full day half day,
    full or half day, day type, day part, part of day, session, duration, length, days, no of days,
    number of days`,
  regions: `regions, states, state, counties, provinces, province, cantons, canton, subdivisions,
    subdivision, states territories, applicable states, observed in, applicable in`,
  nationwide: "nationwide, is nationwide, global, is global, national, is national",
};

type HolidayField = keyof typeof HOLIDAY;
export type HolidayTable = Table<HolidayField>;

export const holidayLayout: Layout<HolidayField> = {
  aliases: HOLIDAY,
  keys: ["date"],
  lines: REPORT_LINES,
  otherFormats: ["ics", "json"],
  // A list of staff has names and dates too.
  rank: -2,
  lacks: ({ fields }) => (!fields.date ? "date" : !fields.name ? "name" : undefined),
  review({ fields }, options) {
    // A Region column names calendars, unless one calendar is being made for some of the regions.
    const isAsked = options.region && options.calendar && !fields.regions;
    if (!isAsked || wordsOf(fields.calendar?.label ?? "") !== "region") return;
    fields.regions = fields.calendar;
    delete fields.calendar;
  },
};

const DAYS_OF_ONE_MONTH =
  /^(\d\d?)(?:st|nd|rd|th)? ?(?:[-–]|to) ?(\d\d?)(?:st|nd|rd|th)?( \p{L}{3}.*)$/u;
const TIME = /^(\d\d?)(?:[:.](\d\d))?(?::\d\d)? ?(?:([ap])\.?m\.?)?$/i;

/** The first and the last day off that a row gives. */
export function spanIn(table: HolidayTable, row: Row, dates: DateReader): Span {
  const field = /\d/.test(table.text(row, "observed")) ? "observed" : "date";
  const [from, to] = endsOf(table.text(row, field)).map((text) =>
    dates.read(text, table.fields[field]),
  );
  const first = from ?? dates.in(table, row, field);
  if (!first) throw new BadRow("The date is missing.");
  const end = to ?? (field === "date" ? dates.in(table, row, "end") : undefined) ?? first;
  // Outlook's CSV ends an all-day event at the next midnight.
  const isExclusive = end > first && hourIn(table, row, "endTime") === 0;
  return { first, last: isExclusive ? addDays(end, -1) : end };
}

/** Both ends of "28-29 Oct 2027" or "24 Dec 2027 to 27 Dec 2027"; none for one date. */
function endsOf(text: string): string[] {
  const [, from, to, month] = DAYS_OF_ONE_MONTH.exec(text) ?? [];
  if (month) return [`${from}${month}`, `${to}${month}`];
  const ends = text.split(/ (?:[-–]|to) /);
  return ends.length === 2 && findDates(text).length === 2 ? ends : [];
}

/** The time of day in hours: 13.5 for "1:30 PM". */
export function hourIn(table: HolidayTable, row: Row, field: HolidayField): number | undefined {
  const cell = table.cell(row, field);
  // A workbook keeps a time as a part of a day.
  if (typeof cell === "object" && Number(cell.number) < 1)
    return Math.round(Number(cell.number) * 24 * 60) / 60;
  const text = table.text(row, field).replace(/^[\d-]{10}[T ](\d\d:\d\d).*/, "$1");
  const [, hour, minute = 0, side] = TIME.exec(text.replace(/^(12 )?noon$/i, "12")) ?? [];
  if (!hour) return undefined;
  const hours = side ? (Number(hour) % 12) + (/p/i.test(side) ? 12 : 0) : Number(hour);
  return hours + Number(minute) / 60;
}
