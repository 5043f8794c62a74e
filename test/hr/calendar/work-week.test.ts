import fc from "fast-check";
import { expect, test } from "vitest";
import { datesIn } from "../../../src/common/dates.js";
import { halvesWorked, parseWorkWeek } from "../../../src/hr/calendar/work-week.js";

/** Two weeks from Monday 1 February 2027: x is a whole day, m a morning and a an afternoon. */
function fortnight(text: string) {
  const week = parseWorkWeek(text)!;
  return datesIn({ start: "2027-02-01", end: "2027-02-14" })
    .map((date) => halvesWorked(week, date))
    .map((halves) => (halves.length === 2 ? "x" : (halves[0]?.[0] ?? ".")))
    .join("");
}

test.each([
  [
    "xxxxx..xxxxx..",
    [
      "Mon-Fri",
      "monday to friday",
      " MON – FRI ",
      "Weekdays",
      "M-F",
      "Mon..Fri",
      "Mon|Tue|Wed|Thu|Fri",
      "Saturday and Sunday holiday",
      "Sat, Sun off",
      "Mon-Fri, Sat and Sun off",
      "Mon Tue Wed Thu Fri",
      "weekends off",
    ],
  ],
  ["xxxx..xxxxx..x", ["Sun-Thu", "Sunday through Thursday", "Fri & Sat off"]],
  [
    "xx.x...xx.x...",
    ["Mon, Tue, Thu", "Mon/Tues/Thurs", "Mondays, Tuesdays and Thursdays", "Mon-Thu except Wed"],
  ],
  [
    "xxxxxm.xxxxxm.",
    [
      "Mon-Fri, Saturday mornings",
      "Mon-Fri + Sat AM",
      "Mon-Sat (Sat half day)",
      "Mon-Fri, half day Saturday",
      "Mon-Sat, Saturday afternoons off",
      "Mon-Fri; Saturday mornings worked",
    ],
  ],
  [
    "xxxxxx.xxxxx..",
    [
      "Sundays and the 2nd and 4th Saturdays off",
      "Mon-Sat, 2nd and 4th Saturdays off",
      "Mon-Sat (2nd & 4th Sat off)",
      "Mon-Sat except second and fourth Saturday",
      "Mon-Fri, 1st, 3rd, 5th Sat",
      "2nd/4th Sat and Sun off",
    ],
  ],
  ["aaa....aaa....", ["Mon-Wed afternoons"]],
])("reads the spellings of %s", (expected, spellings) => {
  for (const text of spellings) expect(fortnight(text), text).toBe(expected);
});

test.each([
  "",
  "5 days",
  "Full time",
  "Mon-Fry",
  "T, S",
  "Mon-Fri, alternate Saturdays",
  "2nd and 4th Saturdays off",
  "Saturday mornings",
  "Mon-Fri, Sat, Sun off",
  "Mon-Sun off",
])("does not guess at %j", (text) => {
  expect(parseWorkWeek(text)).toBeUndefined();
});

test("any list of days, in any order, is those days", () => {
  const names = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
  fc.assert(
    fc.property(fc.shuffledSubarray(names, { minLength: 1 }), (days) => {
      const week = names.map((name) => (days.includes(name) ? "x" : ".")).join("");
      expect(fortnight(days.join(", "))).toBe(week + week);
    }),
    { seed: 1 },
  );
});

test("a half day after a range of days could be any of them", () => {
  expect(parseWorkWeek("Mon-Sat (half day)")).toBeUndefined();
  expect(fortnight("Mon-Fri mornings")).toBe("mmmmm..mmmmm..");
});
