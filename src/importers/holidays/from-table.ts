import { BadFile, BadRow } from "../findings.js";
import { eachRow, type Job } from "../job.js";
import { holidayLayout } from "../layouts.js";
import { readTables } from "../table/read-tables.js";
import { dateReader } from "../values/date-reader.js";
import { calendarFlag, type Holiday, isObservance } from "./holiday.js";

export async function holidaysInTable(job: Job): Promise<Holiday[]> {
  const tables = await readTables(job, holidayLayout);
  // Sheets named by year are one calendar; sheets named by office are not.
  const unnamed = tables
    .filter(({ fields }) => !fields.calendar)
    .map(({ sheet = "" }) => sheet.replace(/\d/g, ""));
  if (new Set(unnamed).size > 1) {
    throw new BadFile(
      "The sheets may be different calendars. Import each with --sheet and --calendar.",
    );
  }
  const dates = dateReader(tables, job.options);
  const holidays: Holiday[] = [];
  for (const table of tables) {
    await eachRow(job, table.rows, (row) => {
      const [name, first] = [table.text(row, "name"), dates.in(table, row, "date")];
      if (!name || !first) throw new BadRow(`The ${name ? "date" : "name"} is missing.`);
      if (isObservance(table.text(row, "type")))
        return job.findings.note("Skipped as not days off", name);
      const calendar =
        table.text(row, "calendar") ||
        (table.fields.calendar ? job.options.calendar : calendarFlag(job));
      if (!calendar) throw new BadRow("The calendar is missing.");
      holidays.push({ ...row, calendar, name, first, last: dates.in(table, row, "end") ?? first });
    });
  }
  return holidays;
}
