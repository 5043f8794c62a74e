import { yearOf } from "../values/dates.js";
import type { Table } from "./table.js";

const NAMES_THE_YEAR = /\b(year|holidays?|leave|balances?|time off|pto)\b/i;

/** What follows says when a report was made, not what it covers. */
export const ABOUT_THE_REPORT =
  /\b(generated|printed|exported|created|run (on|date)|as (of|on|at))\b.*/i;

/** The year in a title such as "Holiday List 2027". "2026-27" is not one year. */
export function yearInTitles(tables: Table<never>[]): number | undefined {
  const lines = tables
    .flatMap(({ titles }) => titles.map((line) => line.replace(ABOUT_THE_REPORT, "")))
    .filter((line) => NAMES_THE_YEAR.test(line));
  const [year = "", other] = new Set(
    lines.join("\n").match(/\b20\d\d\b( ?[-–/] ?\d\d\b(?![-/.]))?/g),
  );
  return other || lines.some((line) => /\b(fy|fiscal|financial)\b/i.test(line))
    ? undefined
    : yearOf(year);
}
