import { type ReactNode, useEffect, useRef } from "react";
import { counted, formatNumber, sentence } from "../lib/format.js";
import { Card, Scroller } from "../ui/layout.js";
import { Notice } from "../ui/states.js";
import type { Findings } from "./upload.js";

/** `children` is the way to go on with a file that has passed. */
export function Report({ found, children }: { found: Findings; children: ReactNode }): ReactNode {
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => top.current?.focus(), [found]);
  const changes = Object.entries(found.counts)
    .filter(([, count]) => count > 0)
    .map(([change, count]) => `${formatNumber(count)} ${change}`)
    .join(", ");
  return (
    <>
      <div ref={top} tabIndex={-1} className="stack">
        {found.ok ? (
          <Notice tone="good" action={children}>
            <strong>{found.written ? "Imported." : "The file is fine."}</strong>{" "}
            {found.written ? "Records" : "Once imported"}: {changes || "no records"}.
          </Notice>
        ) : (
          <Notice tone="bad">
            <strong>{counted(found.problems.length, "problem")}, so nothing was imported.</strong>{" "}
            Mend the file and choose it again, or set an option.
          </Notice>
        )}
        {found.notes.map((note, at) => (
          <Notice key={at}>{note}</Notice>
        ))}
      </div>
      <div className="columns">
        {found.problems.length > 0 && (
          <Card title="Problems">
            <Pairs
              heads={["Where", "Problem"]}
              rows={found.problems.map(({ sheet, row, message }) => [
                [sheet, row && `Row ${row}`].filter(Boolean).join(", ") || "Whole file",
                message,
              ])}
            />
          </Card>
        )}
        {found.mapping.length > 0 && (
          <Card title="How the columns are read">
            <Pairs
              heads={["Column", "Read as"]}
              rows={found.mapping.map(({ column, field }) => [column, sentence(field)])}
            />
            {found.ignored.length > 0 && <small>Not read: {found.ignored.join(", ")}</small>}
          </Card>
        )}
      </div>
    </>
  );
}

function Pairs({ heads, rows }: { heads: [string, string]; rows: [string, string][] }): ReactNode {
  return (
    <Scroller label={heads.join(" and ")}>
      <table className="findings">
        <thead>
          <tr>
            <th>{heads[0]}</th>
            <th>{heads[1]}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, value], at) => (
            <tr key={at}>
              <th scope="row">{name}</th>
              <td>{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
