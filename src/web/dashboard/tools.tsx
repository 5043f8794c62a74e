import { Plug } from "lucide-react";
import type { ReactNode } from "react";
import useSWR from "swr";
import type { Insights } from "../../hr/insights/report.js";
import type { ServerHealth } from "../../mcp/hub.js";
import { counted, formatDuration, formatNumber } from "../lib/format.js";
import { Card, Scroller } from "../ui/layout.js";
import { Status } from "../ui/marks.js";
import { Empty, Loaded } from "../ui/states.js";

export function Tools({ tools }: Insights): ReactNode {
  if (tools.length === 0) return null;
  return (
    <Card title="Tool errors and latency">
      <Scroller label="Tools">
        <table className="figures">
          <thead>
            <tr>
              <th>Tool</th>
              <th>Calls</th>
              <th>Errors</th>
              <th>Median</th>
              <th>95% within</th>
            </tr>
          </thead>
          <tbody>
            {tools.map(({ tool, calls, errors, medianMs, p95Ms }) => (
              <tr key={tool}>
                <th scope="row">
                  <code>{tool}</code>
                </th>
                <td>{formatNumber(calls)}</td>
                <td className={errors > 0 ? "loss" : undefined}>{formatNumber(errors)}</td>
                <td>{formatDuration(medianMs)}</td>
                <td>{formatDuration(p95Ms)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </Card>
  );
}

export function Servers(): ReactNode {
  const health = useSWR<ServerHealth[], Error>("/api/insights/servers", {
    revalidateOnFocus: false,
  });
  const check = (
    <button type="button" className="button small" onClick={() => health.mutate()}>
      {health.isValidating ? "Checking…" : "Check again"}
    </button>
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
