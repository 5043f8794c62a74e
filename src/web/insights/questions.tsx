import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { datesIn } from "../../common/dates.js";
import type { Insights } from "../../hr/insights/report.js";
import {
  counted,
  formatDuration,
  formatNumber,
  formatShare,
  formatShortDay,
  sentence,
} from "../lib/format.js";
import { Card, Table } from "../ui/layout.js";
import { Bar, Legend } from "../ui/marks.js";
import { Empty } from "../ui/states.js";

const OUTCOMES = { answered: "Answered", ticket: "Became a ticket", unanswered: "No answer found" };

const nameOf = (topic: string | null): string => (topic ? sentence(topic) : "No topic recognised");

export function Headlines({ total, medianMs, p95Ms }: Insights): ReactNode {
  const ratings = total.up + total.down;
  const figures = [
    ["Questions", formatNumber(total.questions), `${formatNumber(total.offline)} answered offline`],
    [
      "Answered without a ticket",
      formatShare(total.answered, total.questions),
      `${counted(total.ticket, "ticket")} raised from the chat`,
    ],
    ["Rated helpful", formatShare(total.up, ratings), `of ${counted(ratings, "rating")}`],
    ["Median answer time", formatDuration(medianMs), `95% within ${formatDuration(p95Ms)}`],
  ];
  return (
    <dl className="headlines">
      {figures.map(([label, figure, note]) => (
        <div key={label} className="card">
          <dt>{label}</dt>
          <dd className="figure">{figure}</dd>
          <dd>
            <small>{note}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function ByDay({ since, until, days }: Insights): ReactNode {
  const most = Math.max(...days.map(({ questions }) => questions));
  const busiest = `Busiest day: ${counted(most, "question")}`;
  return (
    <Card title="Questions by day" aside={<small>{busiest}</small>}>
      <div className="chart" role="img" aria-label={`A column for each day. ${busiest}.`}>
        {datesIn({ start: since, end: until }).map((day) => {
          const tally = days.find((other) => other.day === day);
          return (
            <div key={day} title={`${formatShortDay(day)}: ${tally?.questions ?? 0}`}>
              {(Object.keys(OUTCOMES) as (keyof typeof OUTCOMES)[]).map((outcome) => (
                <span
                  key={outcome}
                  className={outcome}
                  style={{ height: `${(100 * (tally?.[outcome] ?? 0)) / most}%` }}
                />
              ))}
            </div>
          );
        })}
      </div>
      <div className="row spread">
        <small>{formatShortDay(since)}</small>
        <small>{formatShortDay(until)}</small>
      </div>
      <Legend labels={OUTCOMES} />
    </Card>
  );
}

export function ByTopic({ topics }: Insights): ReactNode {
  const most = Math.max(...topics.map(({ questions }) => questions));
  return (
    <Card title="Questions by topic">
      <ul className="stack">
        {topics.map(({ topic, questions, answered, ticket, unanswered }) => (
          <li key={topic} className="meter">
            <span>{nameOf(topic)}</span>
            <strong>{formatNumber(questions)}</strong>
            <Bar parts={{ answered, ticket, unanswered }} whole={most} />
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Unanswered({ topics }: Insights): ReactNode {
  const lacking = topics
    .filter(({ unanswered, down }) => unanswered + down > 0)
    .sort((a, b) => b.unanswered - a.unanswered);
  return (
    <Card title="Topics that found no answer">
      {lacking.length === 0 ? (
        <Empty icon={CircleCheck} title="Every question found one" />
      ) : (
        <Table
          className="figures"
          heads={["Topic", "No answer", "Rated unhelpful"]}
          rows={lacking.map(({ topic, unanswered, questions, down }) => [
            nameOf(topic),
            <>
              {formatNumber(unanswered)} <small>of {formatNumber(questions)}</small>
            </>,
            formatNumber(down),
          ])}
        />
      )}
    </Card>
  );
}
