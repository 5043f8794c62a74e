import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays, wordDate } from "../../../src/common/dates.js";
import {
  findDates,
  readSpokenDate,
  readSpokenRange,
} from "../../../src/hr/calendar/spoken-dates.js";
import { parseWorkWeek } from "../../../src/hr/calendar/work-week.js";

const THURSDAY = "2026-10-01";

test.each([
  [
    "2027-03-09",
    "2027-03-09|2027-03-09T00:00:00Z|2027/3/9|9 Mar|March 9th|the 9th of March|Tue, 9 March 2027|9-Mar-27|09MAR|Mar. 9, 2027|9 March next year",
  ],
  ["2026-10-01", "today|Thursday|this Thursday"],
  ["2026-10-02", "Tomorrow|Friday|on Friday|this coming Friday|the 2nd"],
  ["2026-10-03", "the day after tomorrow|in two days"],
  ["2026-10-09", "next Friday|Friday next week|next week, Friday|Friday of next week"],
  ["2026-10-16", "the Friday after next|Friday in two weeks|the sixteenth|16 Ocotber"],
  ["2026-09-25", "last Friday|25 Sept|6 days ago"],
  ["2027-03-01", "first Monday of March|1st Monday in March 2027"],
  ["2026-11-27", "the last Friday of next month|27th of next month|27/11|11/27/2026|27.11.2026"],
  ["2027-04-04", "04/04/2027"],
  ["2028-02-29", "29 Feb 2028"],
])("reads the ways to say %s", (date, ways) => {
  for (const text of ways.split("|")) expect(readSpokenDate(text, THURSDAY), text).toBe(date);
});

test.each([
  ["03/04/2027", "could be 3 April or 4 March"],
  ["30 Feb", '"30 feb" is not a date that exists'],
  ["29 Feb", "not a date that exists"],
  ["2027-02-29", "not a date that exists"],
  ["2027-13-01", "not a date that exists"],
  ["0027-01-01", "not a date that exists"],
  ["13/13/2027", "not a date that exists"],
  ["fifth Monday of February 2027", "not a date that exists"],
  ["Monday 9 March 2027", "that date is Tue 9 Mar 2027"],
  ["next week", "more than one day"],
  ["2 days off", "cannot be read"],
  ["the day before 9 March", "cannot be read"],
  ["March", "cannot be read"],
])("refuses %j", (text, why) => {
  expect(() => readSpokenDate(text, THURSDAY)).toThrow(why);
});

test("a date just gone keeps its year, and each end of a range completes the other", () => {
  expect(readSpokenDate("29 Dec", "2027-01-04")).toBe("2026-12-29");
  expect(readSpokenRange("24 Dec", "5 Jan 2028", THURSDAY)).toEqual({
    start: "2027-12-24",
    end: "2028-01-05",
  });
  expect(readSpokenRange("next Friday", "Monday", THURSDAY).end).toBe("2026-10-12");
  expect(() => readSpokenRange("10 Nov", "6 Nov", THURSDAY)).toThrow("is before the start");
});

test.each([
  [
    "2026-11-06",
    "2026-11-10",
    "book 6-10 Nov|Nov 6–10, 2026 please|from the 6th to the 10th of November|Fri 6 to Tue 10 Nov 2026|between 6 and 10 Nov|2026-11-06 to 2026-11-10|6 Nov-10 Nov|nov 6 - nov 10|3 days from 6 Nov|starting 6 Nov and ending on 10 Nov|6-10 Nov with a half day on the 10th|6, 9 and 10 November|6 Nov until the 10th",
  ],
  [
    "2026-10-05",
    "2026-10-07",
    "from Monday to Wednesday|Mon-Wed next week|next week from Monday through Wednesday|take Monday off for three days|3 days of earned leave starting next week",
  ],
  [
    "2026-10-05",
    "2026-10-09",
    "I want next week off|who is out next week?|next week, with a half day on Friday",
  ],
  [
    "2026-10-01",
    "2026-10-02",
    "this week|off until Friday|today and tomorrow|the rest of the week",
  ],
  [
    "2026-10-02",
    "2026-10-02",
    "half a day tomorrow|a day off on Friday|1/2 day tomorrow|I have 12 days, book Friday|may I take tomorrow morning",
  ],
  ["2026-10-02", "2026-10-05", "Friday and Monday|2 days off from tomorrow|2 Oct 2 days"],
  ["2026-09-28", "2026-10-01", "sick since Monday|I was off from Monday to Thursday"],
  ["2026-11-09", "2026-11-13", "the week of 9 Nov|w/c 9 Nov|the second week of November"],
  ["2026-12-24", "2027-01-05", "24 Dec to 5 Jan|Dec 24 - Jan 5, 2027"],
  ["2027-03-02", "2027-03-04", "3 days from 2 March|March 2, 3 and 4"],
  ["2027-03-01", "2027-03-14", "two weeks from the first Monday of March"],
  [
    "2026-10-20",
    "2026-10-20",
    "Is 2026-10-20 a working day? If not, how much earned leave do I have?",
  ],
])("finds %s to %s in a sentence", (start, end, sentences) => {
  for (const text of sentences.split("|"))
    expect(findDates(text, THURSDAY), text).toEqual({ start, end });
});

test.each([
  "I need 2 days off",
  "take 1.5 days in March 2027",
  "in May 3 days",
  "cancel LR-0012",
  "the 2nd half",
  "my monthly pay",
  "I sat an exam",
  "my 2nd child",
  "their 25th anniversary",
])("finds no date in %j", (text) => expect(findDates(text, THURSDAY)).toBeUndefined());

test.each([
  "book 03/04/2027",
  "28-30 Feb",
  "2 days before 25 Dec",
  "Monday and Wednesday",
  "2 days off next week",
  "off Friday, back Monday",
  "off Friday and back to work on Tuesday",
])("asks about %j", (text) =>
  expect(findDates(text, THURSDAY)).toEqual({ problem: expect.stringMatching(/\?$/) }),
);

test("a week is the speaker's own", () => {
  expect(findDates("next week", THURSDAY, parseWorkWeek("Sun-Thu"))).toEqual({
    start: "2026-10-04",
    end: "2026-10-08",
  });
  expect(findDates("next week", THURSDAY, parseWorkWeek("Mon-Sat"))).toEqual({
    start: "2026-10-05",
    end: "2026-10-10",
  });
});

test("a date that we worded reads back as itself, with or without its year", () => {
  fc.assert(
    fc.property(fc.nat(3000), fc.nat(330), (offset, ahead) => {
      const today = addDays(THURSDAY, offset);
      const date = addDays(today, ahead);
      for (const text of [date, wordDate(date), wordDate(date).slice(0, -5)]) {
        expect(readSpokenDate(text, today)).toBe(date);
      }
    }),
    { seed: 1 },
  );
});

test("any jumble of date words gives real dates in order, a question or nothing", () => {
  const words =
    "0 1 9 31 99 2027 9999 0000 2nd feb dec mon fri next last week days to and - / , of the in for".split(
      " ",
    );
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...words), { maxLength: 9 }), (picked) => {
      const found = findDates(picked.join(" "), THURSDAY);
      if (!found || "problem" in found) return;
      expect([addDays(found.start, 0), addDays(found.end, 0)].sort()).toEqual([
        found.start,
        found.end,
      ]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('"put in a day" names no date', () => {
  expect(findDates("put in a day", THURSDAY)).toBeUndefined();
});
