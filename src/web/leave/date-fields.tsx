import { type ReactNode, useState } from "react";
import type { Fields } from "../../common/json.js";
import { Field } from "../ui/form.js";
import type { Dates } from "./parts.js";

/** The first and last day and, unless `wholeDays`, which part of each is taken off. */
export function DateFields({ from, wholeDays }: { from?: Dates; wholeDays?: boolean }): ReactNode {
  const [start, setStart] = useState(from?.start ?? "");
  const lastOfSeveral = from && from.end > from.start ? from.end : "";
  // Until it is set, the last day follows the first.
  const [end, setEnd] = useState(lastOfSeveral);
  const last = end || start;
  const partOn = (day?: string): string | undefined =>
    from?.half_days?.find(({ date }) => date === day)?.part;
  return (
    <>
      <div className="fields">
        <Field label="First day">
          <input
            type="date"
            name="start"
            required
            value={start}
            onChange={(e) => setStart(e.target.value)}
          />
        </Field>
        <Field label="Last day">
          <input
            type="date"
            name="end"
            min={start}
            value={last}
            onChange={(e) => setEnd(e.target.value)}
          />
        </Field>
      </div>
      {!wholeDays && (
        <div className="fields">
          <DayPart
            name="first_part"
            label={last > start ? "On the first day" : "Time off"}
            part={partOn(from?.start)}
          />
          {last > start && (
            <DayPart name="last_part" label="On the last day" part={partOn(lastOfSeveral)} />
          )}
        </div>
      )}
    </>
  );
}

/** Reads `DateFields`. They do not show the half days in the middle of `from`, so those are kept. */
export function datesOf(
  { start = "", end = "", first_part, last_part }: Record<string, string>,
  from?: Dates,
): Fields {
  const middle = from?.half_days?.filter(
    ({ date }) => date > start && date < end && date !== from.start && date !== from.end,
  );
  const half_days = [
    { date: start, part: first_part },
    ...(middle ?? []),
    { date: end, part: last_part },
  ];
  return { start, end, half_days: half_days.filter(({ part }) => part) };
}

function DayPart(props: { name: string; label: string; part: string | undefined }): ReactNode {
  return (
    <Field label={props.label}>
      <select name={props.name} defaultValue={props.part}>
        <option value="">Whole day</option>
        <option value="morning">Morning only</option>
        <option value="afternoon">Afternoon only</option>
      </select>
    </Field>
  );
}
