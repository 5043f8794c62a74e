import { z } from "zod";
import { parseJson } from "../../../common/json.js";
import { cleanText, wordsOf } from "../../../import/cell.js";
import { BadFile } from "../../../import/findings.js";
import type { Job } from "../../../import/importer.js";
import { textOfFile } from "../../../import/sheets.js";
import { LIMITS } from "../../../import/table.js";
import type { Closure } from "./closure.js";

const name = z.string().max(LIMITS.text).transform(cleanText).pipe(z.string().min(1));
const division = z.object({
  division: name,
  events: z.array(z.object({ title: name, date: z.iso.date() })),
});

/** The feed of every division, or of one. `--calendar` picks a division, or renames the only one. */
export function holidaysInGovUkFeed(job: Job): Closure[] {
  const json = parseJson(textOfFile(job));
  if (json === undefined)
    throw new BadFile("This is not valid JSON. Save the feed again, with no comments or edits.");
  const isSingle = typeof json === "object" && json !== null && "events" in json;
  const feed = z.record(z.string(), division).safeParse(isSingle ? { feed: json } : json);
  if (!feed.success) {
    const [issue] = feed.error.issues;
    throw new BadFile(
      `This is not valid JSON in the form of the gov.uk bank holiday feed (${issue?.path.join(".") || "top level"}: ${issue?.message}).`,
    );
  }
  const { calendar } = job.options;
  const all = Object.values(feed.data);
  const chosen =
    calendar && all.length > 1
      ? all.filter((each) => wordsOf(each.division) === wordsOf(calendar))
      : all;
  if (calendar && chosen.length === 0) {
    throw new BadFile(
      `Leave out --calendar, or give one of ${all.map((each) => each.division).join(", ")}.`,
    );
  }
  return chosen.flatMap((each) =>
    each.events.map(({ title, date }) => ({
      calendar: calendar ?? each.division,
      name: title,
      first: date,
      last: date,
    })),
  );
}
