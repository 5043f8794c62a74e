import { addDays, dateOf, nthWeekday, weekdayOf, yearOf } from "../../common/dates.js";
import type { Tables } from "../../db/tables.js";
import type { Rows } from "../capability.js";
import { demoYears } from "../people/demo.js";
import { nameKey } from "../people/employee.js";

type Day = [date: string, name: string];

const [SUNDAY, MONDAY, THURSDAY, SATURDAY] = [0, 1, 4, 6];

/**
 * These follow the moon, so a year that is not listed has none rather than a guess. They agree with
 * the Hindu calendar of the Python package `holidays` 0.111, whose list for India puts Holi 2027 a day later.
 */
const FESTIVALS: Record<string, string[]> = {
  Holi: ["2026-03-03", "2027-03-22", "2028-03-11"],
  "Ganesh Chaturthi": ["2026-09-14", "2027-09-04", "2028-08-23"],
  Dussehra: ["2026-10-20", "2027-10-09", "2028-09-27"],
  Diwali: ["2026-11-08", "2027-10-29", "2028-10-17"],
  "Diwali (day in lieu)": ["2026-11-09"],
};

function pune(year: number): Day[] {
  const festivals = Object.entries(FESTIVALS).flatMap(([name, dates]) =>
    dates.filter((date) => date.startsWith(`${year}-`)).map((date): Day => [date, name]),
  );
  return [
    [`${year}-01-26`, "Republic Day"],
    [`${year}-05-01`, "Maharashtra Day"],
    [`${year}-08-15`, "Independence Day"],
    [`${year}-10-02`, "Gandhi Jayanti"],
    [`${year}-12-25`, "Christmas Day"],
    ...festivals,
  ];
}

function london(year: number): Day[] {
  const easter = easterSunday(year);
  const days: Day[] = [
    [`${year}-01-01`, "New Year's Day"],
    [addDays(easter, -2), "Good Friday"],
    [addDays(easter, 1), "Easter Monday"],
    [nthWeekday(year, 5, MONDAY, 1), "Early May bank holiday"],
    [nthWeekday(year, 5, MONDAY, -1), "Spring bank holiday"],
    [nthWeekday(year, 8, MONDAY, -1), "Summer bank holiday"],
    [`${year}-12-25`, "Christmas Day"],
    [`${year}-12-26`, "Boxing Day"],
  ];
  // One that falls on a weekend moves to the next free weekday.
  const taken = new Set(days.map(([date]) => date));
  return days.map(([date, name]) => {
    if (!isWeekend(date)) return [date, name];
    let substitute = date;
    while (isWeekend(substitute) || taken.has(substitute)) substitute = addDays(substitute, 1);
    taken.add(substitute);
    return [substitute, `${name} (substitute day)`];
  });
}

function newYork(year: number): Day[] {
  const days: Day[] = [
    [`${year}-01-01`, "New Year's Day"],
    [nthWeekday(year, 1, MONDAY, 3), "Martin Luther King Jr. Day"],
    [nthWeekday(year, 2, MONDAY, 3), "Presidents' Day"],
    [nthWeekday(year, 5, MONDAY, -1), "Memorial Day"],
    [`${year}-06-19`, "Juneteenth"],
    [`${year}-07-04`, "Independence Day"],
    [nthWeekday(year, 9, MONDAY, 1), "Labor Day"],
    [nthWeekday(year, 11, THURSDAY, 4), "Thanksgiving Day"],
    [`${year}-12-25`, "Christmas Day"],
  ];
  return days.map(([date, name]) =>
    isWeekend(date)
      ? [addDays(date, weekdayOf(date) === SATURDAY ? -1 : 1), `${name} (observed)`]
      : [date, name],
  );
}

const isWeekend = (date: string): boolean => [SATURDAY, SUNDAY].includes(weekdayOf(date));

/** The Sunday after the paschal full moon, by Gauss's rule for 1900 to 2199. */
function easterSunday(year: number): string {
  const golden = year % 19;
  const moon = (19 * golden + 24) % 30;
  const early = moon === 29 || (moon === 28 && golden > 10);
  const fullMoon = dateOf(year, 3, 21 + moon - Number(early));
  return addDays(fullMoon, 7 - weekdayOf(fullMoon));
}

export function demoHolidays(year: number): Tables["holidays"][] {
  const calendars = { Pune: pune(year), London: london(year), "New York": newYork(year) };
  return Object.entries(calendars).flatMap(([calendar, days]) =>
    days.map(([date, name]) => ({
      calendar_key: nameKey(calendar),
      calendar,
      date,
      name,
      half: null,
    })),
  );
}

export function rows(today: string): Rows {
  return { holidays: demoYears(yearOf(today), yearOf(today) + 1).flatMap(demoHolidays) };
}
