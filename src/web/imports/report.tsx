import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { ImportList, ImportProblem } from "../../import/report.js";
import { counted, formatNumber, sentence } from "../lib/format.js";
import { Check, Field, Form, Submit } from "../ui/form.js";
import { Card, Scroller, Table } from "../ui/layout.js";
import { Notice } from "../ui/states.js";
import type { Findings } from "./upload.js";

interface ReportProps {
  found: Findings;
  onSamePeople(ids: string[]): void;
  /** The way to go on with a file that has passed. */
  children: ReactNode;
}

export function Report({ found, onSamePeople, children }: ReportProps): ReactNode {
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
            {!found.written && found.lists.length > 0 && " Read what will change, below."}
          </Notice>
        ) : (
          <Notice tone="bad">
            <strong>{counted(found.problems.length, "problem")}, so nothing was imported.</strong>{" "}
            Mend the file and choose it again, or set an option.
          </Notice>
        )}
        {found.notes.slice(found.lists.length).map((note, at) => (
          <Notice key={at}>{note}</Notice>
        ))}
      </div>
      {found.lists.length > 0 && <Lists lists={found.lists} written={found.written} />}
      <SamePeople problems={found.problems} onConfirm={onSamePeople} />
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

const SHOWN = 100;
const OPEN_UP_TO = 10;

function Lists({ lists, written }: { lists: ImportList[]; written: boolean }): ReactNode {
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const matching = lists
    .map(({ heading, people }) => ({
      heading,
      people: people.filter(({ id, name }) => `${name} (${id})`.toLowerCase().includes(wanted)),
    }))
    .filter(({ people }) => people.length > 0);
  return (
    <Card title={written ? "What changed for whom" : "What will change for whom"}>
      <div className="stack">
        {lists.some(({ people }) => people.length > OPEN_UP_TO) && (
          <Field label="Find someone, by name or id">
            <input
              type="search"
              value={search}
              onChange={({ target }) => setSearch(target.value)}
            />
          </Field>
        )}
        {matching.length === 0 && <p className="muted">Nobody in the report matches.</p>}
        {matching.map(({ heading, people }) => (
          <details key={heading} className="options" open={people.length <= OPEN_UP_TO}>
            <summary>
              <ChevronRight /> {heading}: {formatNumber(people.length)}
            </summary>
            <Pairs
              label={heading}
              heads={["Who", "Details"]}
              rows={people
                .slice(0, SHOWN)
                .map(({ id, name, detail = "" }) => [`${name} (${id})`, detail])}
            />
            {people.length > SHOWN && (
              <small>And {formatNumber(people.length - SHOWN)} more, whom the search finds.</small>
            )}
          </details>
        ))}
      </div>
    </Card>
  );
}

/** Asks about each row whose name is not the stored one. */
function SamePeople(props: {
  problems: ImportProblem[];
  onConfirm(ids: string[]): void;
}): ReactNode {
  const asked = new Map(props.problems.flatMap(({ names }) => (names ? [[names.id, names]] : [])));
  if (asked.size === 0) return null;
  return (
    <Card title="Are these the same people?">
      <Form onSubmit={(ticked) => props.onConfirm(Object.keys(ticked))}>
        <p className="muted">
          Tick only where both names are one person's. Whoever holds an id sees its pay,
          conversations and cases, so anyone else needs an id of their own.
        </p>
        {[...asked.values()].map(({ id, stored, given }) => (
          <Check key={id} name={id} value="yes">
            {given} is {stored} ({id})
          </Check>
        ))}
        <div className="actions">
          <Submit>Check again</Submit>
        </div>
      </Form>
    </Card>
  );
}

interface PairsProps {
  heads: [string, string];
  rows: [string, string][];
  label?: string;
}

function Pairs({ heads, rows, label = heads.join(" and ") }: PairsProps): ReactNode {
  return (
    <Scroller label={label}>
      <Table className="findings" heads={heads} rows={rows} />
    </Scroller>
  );
}
