import { BadRow } from "../findings.js";
import type { HolidayField } from "../layouts.js";
import type { Row, Table } from "../table/table.js";
import type { DateReader } from "../values/date-reader.js";
import { addDays, datesIn } from "../values/dates.js";

const DAYS_OF_ONE_MONTH =
  /^(\d\d?)(?:st|nd|rd|th)? ?(?:[-–]|to) ?(\d\d?)(?:st|nd|rd|th)?( \p{L}{3}.*)$/u;
const MIDNIGHT = /^(12:00(:00)? ?am|0?0:00(:00)?)$/i;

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
  const isExclusive = end > first && MIDNIGHT.test(table.text(row, "endTime"));
  return { first, last: isExclusive ? addDays(end, -1) : end };
}

/** Both ends of "28-29 Oct 2027" or "24 Dec 2027 to 27 Dec 2027"; none for one date. */
function endsOf(text: string): string[] {
  const [, from, to, month] = DAYS_OF_ONE_MONTH.exec(text) ?? [];
  if (month) return [`${from}${month}`, `${to}${month}`];
  const ends = text.split(/ (?:[-–]|to) /);
  return ends.length === 2 && datesIn(text).length === 2 ? ends : [];
}
