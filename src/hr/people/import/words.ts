import { isTimeZone } from "../../../common/clock.js";
import { wordsOf } from "../../../import/table/cell.js";
import { parseWorkWeek } from "../../calendar/work-week.js";

const WINDOWS_ZONES = new Map<string | undefined, string>([
  ["india", "Asia/Kolkata"],
  ["gmt", "Europe/London"],
  ["eastern", "America/New_York"],
  ["central", "America/Chicago"],
  ["mountain", "America/Denver"],
  ["pacific", "America/Los_Angeles"],
]);

/** A manager is whoever has reports, so that word grants nothing. */
export function roleOf(text: string): "employee" | "hr" | undefined {
  const words = wordsOf(text);
  if (/^(hr|human resources)( agent| admin)?$/.test(words)) return "hr";
  return /^(employee|staff|user|member|manager|)$/.test(words) ? "employee" : undefined;
}

/** Many exports call the job title "Role". */
export function areRoles(values: string[]): boolean {
  return values.some((text) => wordsOf(text) === "employee") || values.every(roleOf);
}

/** Without "employee" beside it, "HR" could as well be a job title. Our own spelling is "hr". */
export function couldBeJobTitles(roles: string[]): boolean {
  const isSpeltOtherwise = (text: string): boolean => roleOf(text) === "hr" && text !== "hr";
  return roles.some(isSpeltOtherwise) && !roles.some((text) => wordsOf(text) === "employee");
}

/** A "Weekly Off" column names the days that are not worked. */
export function workWeekOf(text: string, label: string): string | undefined {
  const week = /\boff\b/i.test(label) && !/\boff$/i.test(text) ? `${text} off` : text;
  return parseWorkWeek(week) && week;
}

/** Abbreviations are refused: the runtime reads BST as Bangladesh. */
export function timeZoneOf(text: string): string | undefined {
  if (/^(utc|gmt)$/i.test(text)) return "UTC";
  const written = text.replace(/^\(.*?\) ?/, "");
  const region = /^(\w+) (standard )?time( us (and )?canada)?$/.exec(wordsOf(written))?.[1];
  const name = WINDOWS_ZONES.get(region) ?? written.replaceAll(" ", "_");
  return name.includes("/") && isTimeZone(name) ? name : undefined;
}

export function emailOf(text: string): string | undefined {
  return /^[^\s@,;<>]+@[^\s@,;<>]+$/.test(text) ? text.toLowerCase() : undefined;
}
