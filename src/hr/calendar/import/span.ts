import { BadRow } from "../../../import/findings.js";
import type { Row, Table } from "../../../import/table/table.js";
import type { DateReader } from "../../../import/values/date-reader.js";
import { addDays, datesIn } from "../../../import/values/dates.js";
import type { HolidayField } from "./layout.js";

const DAYS_OF_ONE_MONTH =
  /^(\d\d?)(?:st|nd|rd|th)? ?(?:[-–]|to) ?(\d\d?)(?:st|nd|rd|th)?( \p{L}{3}.*)$/u;
const TIME = /^(\d\d?)(?:[:.](\d\d))?(?::\d\d)? ?(?:([ap])\.?m\.?)?$/i;

/** The first and the last day off that a row gives. */
export function spanIn(
  table: Table<HolidayField>,
  row: Row,
  dates: DateReader,
): { first: string; last: string } {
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
  return ends.length === 2 && datesIn(text).length === 2 ? ends : [];
}

/** The time of day in hours: 13.5 for "1:30 PM". */
export function hourIn(
  table: Table<HolidayField>,
  row: Row,
  field: "startTime" | "endTime",
): number | undefined {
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
