import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ImportList, ImportProblem } from "../../import/report.js";
import { formatNumber } from "../lib/format.js";
import { Check, Field, Form, Submit } from "../ui/form.js";
import { Card } from "../ui/layout.js";
import { Pairs } from "./pairs.js";

const SHOWN = 100;
const OPEN_UP_TO = 10;

export function Lists({ lists, written }: { lists: ImportList[]; written: boolean }): ReactNode {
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
export function SamePeople(props: {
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
