import { ChevronLeft, ChevronRight, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { addMonths, monthOf } from "../../common/dates.js";
import type { ToolOutputs } from "../../hr/index.js";
import { weeksOf } from "../lib/dates.js";
import { formatDays, formatMonth, formatWeekday } from "../lib/format.js";
import { useSession } from "../lib/http.js";
import { IconButton } from "../ui/layout.js";
import "./calendar.css";

const MARKS_PER_DAY = 3;

type Holiday = ToolOutputs["get_holidays"]["holidays"][number];

export interface Entry {
  start: string;
  end: string;
  label: string;
  /** For the calendar's own cells, where it differs. */
  labelOn?(day: string): string;
  kind: "holiday" | "approved" | "pending";
}

interface CalendarProps {
  month: string;
  entries: readonly Entry[];
  onMonth(month: string): void;
  /** The months that `entries` covers. Any other would wrongly look empty. */
  within?: [first: string, last: string];
}

/** A month. Where there is no room for names, it shows marks, and an `Agenda` gives the names. */
export function Calendar({ month, entries, onMonth, within }: CalendarProps): ReactNode {
  const { today } = useSession().user;
  const weeks = weeksOf(month);
  const step = (by: number, label: string, icon: LucideIcon): ReactNode => (
    <IconButton
      icon={icon}
      label={label}
      disabled={month === within?.[by < 0 ? 0 : 1]}
      onClick={() => onMonth(addMonths(month, by))}
    />
  );
  return (
    <div className="calendar">
      <div className="row">
        <strong className="grow" aria-live="polite">
          {formatMonth(month)}
        </strong>
        {step(-1, "Previous month", ChevronLeft)}
        {step(1, "Next month", ChevronRight)}
      </div>
      <table aria-label={formatMonth(month)}>
        <thead>
          <tr>
            {weeks[0]?.map((day) => (
              <th key={day}>{formatWeekday(day)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {weeks.map((week) => (
            <tr key={week[0]}>
              {week.map((day) => (
                <td key={day} aria-current={day === today && monthOf(day) === month && "date"}>
                  {monthOf(day) === month && <Day day={day} entries={entries} />}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Day({ day, entries }: { day: string; entries: readonly Entry[] }): ReactNode {
  const marks = entries.filter(({ start, end }) => start <= day && day <= end);
  const others = marks.slice(MARKS_PER_DAY).map(({ label }) => label);
  return (
    <div className={`day ${marks[0]?.kind ?? ""}`}>
      <time dateTime={day}>{Number(day.slice(8))}</time>
      {marks.slice(0, MARKS_PER_DAY).map(({ kind, label, labelOn }, at) => (
        <span key={at} className={`mark ${kind}`} title={label}>
          {labelOn?.(day) ?? label}
        </span>
      ))}
      {others.length > 0 && (
        <span className="mark" title={others.join("\n")}>
          +{others.length} more
        </span>
      )}
    </div>
  );
}

export function Agenda({ entries }: { entries: readonly Entry[] }): ReactNode {
  return (
    <ul className="agenda">
      {entries
        .toSorted((a, b) => a.start.localeCompare(b.start))
        .map(({ start, end, label, kind }, at) => (
          <li key={at}>
            <span className={`swatch ${kind}`} />
            <span className="grow">{label}</span>
            <small>{formatDays(start, end)}</small>
          </li>
        ))}
    </ul>
  );
}

/** A small calendar beside a list, by default its agenda. It opens on the next entry to come. */
export function Beside({ entries, list }: { entries: Entry[]; list?: ReactNode }): ReactNode {
  const { today } = useSession().user;
  const days = entries.flatMap(({ start, end }) => [start, end]).sort();
  const [first = today, last = today] = [days[0], days.at(-1)];
  const [month, setMonth] = useState(monthOf(days.find((day) => day >= today) ?? last));
  return (
    <div className="beside">
      {entries.length > 0 && (
        <Calendar
          month={month}
          onMonth={setMonth}
          entries={entries}
          within={[monthOf(first), monthOf(last)]}
        />
      )}
      {list ?? <Agenda entries={entries} />}
    </div>
  );
}

export function holidayEntry({ date, name, half }: Holiday): Entry {
  return { start: date, end: date, label: half ? `${name}, ${half} off` : name, kind: "holiday" };
}
