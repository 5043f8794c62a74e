import { ChartColumn, Plug } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import type { Insights } from "../../hr/insights/report.js";
import type { ServerHealth } from "../../mcp/hub.js";
import { counted, formatDuration, formatNumber } from "../lib/format.js";
import { Segments } from "../ui/form.js";
import { Button, Card, Page, Scroller, Table } from "../ui/layout.js";
import { Status } from "../ui/marks.js";
import { Empty, Loaded } from "../ui/states.js";
import "./insights.css";
import { ByDay, ByTopic, Headlines, Unanswered } from "./questions.js";

const PERIODS = { "7": "7 days", "30": "30 days", "90": "90 days" };

export default function Dashboard(): ReactNode {
  const [days, setDays] = useState<keyof typeof PERIODS>("30");
  const loaded = useSWR<Insights, Error>(`/api/insights?days=${days}`, { keepPreviousData: true });
  return (
    <Page
      title="Dashboard"
      lead="Counts only: no names, no questions, and nothing confidential."
      actions={<Segments label="Period" options={PERIODS} value={days} onChange={setDays} />}
    >
      <Loaded from={loaded} rows={5}>
        {(insights) =>
          insights.total.questions === 0 ? (
            <div className="card">
              <Empty icon={ChartColumn} title="No questions in this period">
                Figures appear as soon as people start asking.
              </Empty>
            </div>
          ) : (
            <>
              <Headlines {...insights} />
              <ByDay {...insights} />
              <div className="columns">
                <ByTopic {...insights} />
                <Unanswered {...insights} />
              </div>
              <Tools {...insights} />
            </>
          )
        }
      </Loaded>
      <Servers />
    </Page>
  );
}

function Tools({ tools }: Insights): ReactNode {
  if (tools.length === 0) return null;
  return (
    <Card title="Tool errors and latency">
      <Scroller label="Tools">
        <Table
          className="figures"
          heads={["Tool", "Calls", "Errors", "Median", "95% within"]}
          rows={tools.map(({ tool, calls, errors, medianMs, p95Ms }) => [
            <code>{tool}</code>,
            formatNumber(calls),
            <span className={errors > 0 ? "loss" : undefined}>{formatNumber(errors)}</span>,
            formatDuration(medianMs),
            formatDuration(p95Ms),
          ])}
        />
      </Scroller>
    </Card>
  );
}

function Servers(): ReactNode {
  const health = useSWR<ServerHealth[], Error>("/api/insights/servers", {
    revalidateOnFocus: false,
  });
  const check = (
    <Button className="small" onClick={() => health.mutate()}>
      {health.isValidating ? "Checking…" : "Check again"}
    </Button>
  );
  return (
    <Card title="MCP servers" aside={check}>
      <Loaded from={health} rows={1}>
        {(servers) =>
          servers.length === 0 ? (
            <Empty icon={Plug} title="No servers are connected" />
          ) : (
            <ul className="rows">
              {servers.map(({ name, up, tools, problems }) => (
                <li key={name} className="row">
                  <div className="grow">
                    <strong>{name}</strong> <small>{counted(tools, "tool")}</small>
                    {problems.map((problem) => (
                      <p key={problem} className="muted">
                        {problem}
                      </p>
                    ))}
                  </div>
                  <Status of={up ? "up" : "down"} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}
