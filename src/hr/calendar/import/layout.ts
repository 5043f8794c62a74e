import type { Layout } from "../../../import/table/columns.js";

// Each field's headers, best first. Case, spaces, punctuation and accents do not count.

const OBSERVED = "observed date, date observed, observed on, observed";

const HOLIDAY = {
  date: `holiday date, date of holiday, date, dates, day and date, day date, date and day, date day,
    actual date, start date, from date, from, start, ${OBSERVED}`,
  observed: OBSERVED,
  end: "end date, to date, to, end, until",
  startTime: "start time, from time, time from, closes at, closing time",
  endTime: "end time, to time, time to",
  name: `holiday name, name of holiday, name of the holiday, holiday, holidays, bank holiday,
    public holiday, name, occasion, festival, festival name, occasion festival, title, event,
    event name, subject, summary, holiday description, description, particulars`,
  calendar:
    "calendar, holiday calendar, holiday list, calendar name, location, locations, office, region",
  type: "holiday type, type of holiday, type, types, category",
  optional:
    "is optional, optional, is restricted, restricted, restricted holiday, optional holiday",
  half: `half day, is half day, half, half day holiday, half day type, full half day, full day half day,
    full or half day, day type, day part, part of day, session, duration, length, days, no of days,
    number of days`,
  regions: `regions, states, state, counties, provinces, province, cantons, canton, subdivisions,
    subdivision, states territories, applicable states, observed in, applicable in`,
  nationwide: "nationwide, is nationwide, global, is global, national, is national",
};

export type HolidayField = keyof typeof HOLIDAY;

export const holidayLayout: Layout<HolidayField> = {
  kind: "holidays",
  aliases: HOLIDAY,
  keys: ["date"],
  lacks: ({ fields }) => (!fields.date ? "date" : !fields.name ? "name" : undefined),
};
