import type { ReactNode } from "react";
import { lastDayOf } from "../lib/dates.js";
import { isMissing, useTool } from "../lib/tools.js";
import { Agenda, Calendar, type Entry } from "../ui/calendar.js";
import { Legend } from "../ui/marks.js";
import { Notice, Problem } from "../ui/states.js";
import { holidayEntry } from "./entries.js";

interface MonthCardProps {
  label: string;
  month: string;
  onMonth(month: string): void;
  leave: Entry[];
  loading: boolean;
  children?: ReactNode;
}

/** A month of leave, with the viewer's own holidays. */
export function MonthCard(props: MonthCardProps): ReactNode {
  const { month } = props;
  const { data, error, mutate } = useTool("get_holidays", { year: Number(month.slice(0, 4)) });
  const entries = [...(data?.holidays.map(holidayEntry) ?? []), ...props.leave].filter(
    ({ start, end }) => start <= lastDayOf(month) && end >= month,
  );
  const holiday = data ? `Holiday in ${data.calendar}` : "Holiday";
  return (
    <section className="card month-card" aria-label={props.label} aria-busy={props.loading}>
      <Calendar month={month} onMonth={props.onMonth} entries={entries} />
      <Legend labels={{ approved: "Approved", pending: "Pending", holiday }} />
      <Agenda entries={entries} />
      {isMissing(error) ? (
        <Notice>{error.message}</Notice>
      ) : (
        <Problem error={error} retry={mutate} />
      )}
      {props.children}
    </section>
  );
}
