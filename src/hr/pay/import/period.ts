import type { DateRange } from "../../../common/dates.js";
import { dateTextOf } from "../../../import/cell.js";
import {
  ABOUT_THE_REPORT,
  type DateReader,
  findDates,
  findMonths,
  monthAround,
  parseMonth,
  parseYear,
} from "../../../import/dates.js";
import { BadFile, BadRow, quoted } from "../../../import/findings.js";
import type { Options } from "../../../import/importer.js";
import type { Row } from "../../../import/table.js";
import type { SlipTable } from "./layout.js";
import type { Slip } from "./reconcile.js";

const PAY_DATE = /\b(pay ?day|(pay|payment|check|cheque) date|paid on)\b/i;

/** Gives a function that finds a row's period and pay date: in its cells, else above the header. */
export function payRunReader(
  table: SlipTable,
  dates: DateReader,
  options: Options,
): (row: Row) => Pick<Slip, "period_start" | "period_end" | "pay_date"> {
  const { fields } = table;
  const hasRange = fields.periodStart && fields.periodEnd;
  const shared = hasRange || fields.period ? undefined : periodAbove(table, dates, options);
  const payLine = fields.payDate ? undefined : table.titles.findLast((line) => PAY_DATE.test(line));
  const sharedPayDate = dates.read(
    findDates(payLine?.slice(payLine.search(PAY_DATE)) ?? "")[0] ?? "",
  );
  const byText = new Map<string, DateRange>();

  function inPeriodColumn(row: Row): DateRange {
    const [text, year] = [dateTextOf(table.cell(row, "period")), table.text(row, "year")];
    if (!text) throw new BadRow("The pay period is missing.");
    const known = byText.get(`${text} ${year}`);
    if (known) return known;
    const read = (date: string): string | undefined => dates.read(date, fields.period);
    const period = parseMonth(text, parseYear(year) ?? options.year) ?? rangeIn(text, read);
    if (!period && parseMonth(text, 2000))
      throw new BadRow(`The month ${quoted(text)} has no year. Give --year.`);
    const day = period ? undefined : read(text);
    const found = period ?? (day && monthAround(day));
    if (!found) throw new BadRow("The pay period is missing.");
    byText.set(`${text} ${year}`, found);
    return found;
  }

  return (row) => {
    const { start, end } = hasRange
      ? { start: dates.in(table, row, "periodStart"), end: dates.in(table, row, "periodEnd") }
      : (shared ?? inPeriodColumn(row));
    if (!start || !end) throw new BadRow("The start or the end of the pay period is missing.");
    if (end < start)
      throw new BadRow(`The pay period ends on ${end}, before it starts on ${start}.`);
    const payDate = dates.in(table, row, "payDate") ?? sharedPayDate;
    return { period_start: start, period_end: end, pay_date: payDate ?? "" };
  };
}

function rangeIn(text: string, read: (date: string) => string | undefined): DateRange | undefined {
  const found = findDates(text);
  const [start, end] = found.length === 2 ? found.map((date) => read(date)) : [];
  return start && end ? { start, end } : undefined;
}

function periodAbove(
  { titles, sheet = "" }: SlipTable,
  dates: DateReader,
  options: Options,
): DateRange {
  const lines = titles
    .map((line) => line.replace(ABOUT_THE_REPORT, "").split(PAY_DATE)[0] ?? "")
    .reverse();
  const months = lines.map(findMonths).find((found) => found.length > 0);
  const given = options.period ?? "";
  const period =
    lines.map((line) => rangeIn(line, dates.read)).find(Boolean) ??
    (months?.length === 1 ? months[0] : undefined) ??
    parseMonth(sheet, /^\d+$/.test(sheet) ? undefined : options.year) ??
    parseMonth(given) ??
    rangeIn(given, dates.read);
  if (period) return period;
  throw new BadFile(
    'The file gives no pay period. Give --period 2026-12 or --period "2026-12-14 to 2026-12-27", or take the month of a column with --map "period=Pay Date".',
  );
}
