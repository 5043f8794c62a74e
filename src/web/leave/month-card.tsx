import type { ReactNode } from "react";
import { lastDayOf } from "../../common/dates.js";
import { Agenda, Calendar, type Entry, holidayEntry } from "../calendar/calendar.js";
import { isMissing, useRefresh, useTool } from "../lib/tools.js";
import { Legend } from "../ui/marks.js";
import { Notice, Problem } from "../ui/states.js";

interface MonthCardProps {
  label: string;
  month: string;
  onMonth(month: string): void;
  leave: Entry[];
  /** Where `leave` comes from. */
  source: { isLoading: boolean; error?: Error };
  children?: ReactNode;
}

/** A month of leave, with the viewer's own holidays. */
export function MonthCard(props: MonthCardProps): ReactNode {
  const { month, source } = props;
  const { data, error } = useTool("get_holidays", { year: Number(month.slice(0, 4)) });
  const entries = [...(data?.holidays.map(holidayEntry) ?? []), ...props.leave].filter(
    ({ start, end }) => start <= lastDayOf(month) && end >= month,
  );
  const refresh = useRefresh();
  const holiday = data ? `Holiday in ${data.calendar}` : "Holiday";
  return (
    <section className="card month-card" aria-label={props.label} aria-busy={source.isLoading}>
      <Calendar month={month} onMonth={props.onMonth} entries={entries} />
      <Legend labels={{ approved: "Approved", pending: "Pending", holiday }} />
      <Agenda entries={entries} />
      {isMissing(error) && <Notice>{error.message}</Notice>}
      <Problem error={source.error ?? (isMissing(error) ? undefined : error)} retry={refresh} />
      {props.children}
    </section>
  );
}
