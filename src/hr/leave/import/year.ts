import { BadFile, BadRow, quoted } from "../../../import/findings.js";
import type { Job } from "../../../import/job.js";
import type { BalanceField } from "../../../import/layouts.js";
import { textOf, wordsOf } from "../../../import/table/cell.js";
import type { Row, Table } from "../../../import/table/table.js";
import { yearInTitles } from "../../../import/table/title-year.js";
import type { DateReader } from "../../../import/values/date-reader.js";
import { addDays, yearOf } from "../../../import/values/dates.js";

const ONLY_CALENDAR_YEARS = "Balances are kept by calendar year, from January to December";
/** "2026-27", "FY26/27", or "Apr 2026 to Mar 2027"; not the date 2026-12-31. */
const TWO_YEARS =
  /(?<![\d/.-])(?:20)?(\d\d)(?: ?[-–/] ?|\b.{1,20}\b(?=20\d\d))(?:20)?(\d\d)\b(?![-/.]\d)/g;

function spansTwoYears(text: string): boolean {
  return [...text.matchAll(TWO_YEARS)].some(([, from, to]) => Number(to) === Number(from) + 1);
}

/** Gives a function that finds the calendar year of a row's balances. */
export function yearReader(
  { options, findings }: Job,
  table: Table<BalanceField>,
  { tables, dates }: { tables: Table<BalanceField>[]; dates: DateReader },
): (row: Row) => number {
  const { year, from, to } = table.fields;
  const shared = options.year ?? yearInTitles([table]) ?? yearInTitles(tables);
  if (!year && !(from && to) && !shared)
    throw new BadFile("The file has no Year column. Give the leave year with --year.");
  const periods = table.others
    .filter(({ title }) => /\b(year|period|fy|cycle)$/.test(wordsOf(title)))
    .map(({ index }) => textOf(table.rows[0]?.cells[index]));
  for (const text of [...table.titles, ...periods].filter(spansTwoYears))
    findings.note(`${ONLY_CALENDAR_YEARS}, although the file says`, quoted(text));

  const refusal = (what: string, label = ""): BadRow =>
    new BadRow(
      `${what} is not a calendar year. ${ONLY_CALENDAR_YEARS}. To keep it as one, give --year with --map "ignore=${label}".`,
    );
  return (row) => {
    const [start, end] =
      from && to ? [dates.in(table, row, "from"), dates.in(table, row, "to")] : [];
    const isInOneYear = start?.slice(0, 4) === end?.slice(0, 4);
    if (start && end && !isInOneYear && end <= addDays(start, 366))
      throw refusal(`${start} to ${end}`, to?.label);
    const text = table.text(row, "year");
    if (text && !yearOf(text)) throw refusal(quoted(text), year?.label);
    const found = yearOf(text) ?? shared ?? (isInOneYear && yearOf(start?.slice(0, 4) ?? ""));
    if (!found) throw new BadRow("The year is missing. Fill it in, or give --year.");
    return found;
  };
}
