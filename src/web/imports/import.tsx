import { FileCheck, FileUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useSession } from "../lib/http.js";
import { useAction } from "../lib/tools.js";
import { Form, Segments, Submit } from "../ui/form.js";
import { Page } from "../ui/layout.js";
import { Empty, Notice, Problem } from "../ui/states.js";
import "./imports.css";
import { Options } from "./options.js";
import { Report } from "./report.js";
import { type Findings, type Kind, MOST_MB, send, type Upload, withSamePeople } from "./upload.js";

const KINDS: Record<Kind, string> = {
  employees: "Employees",
  balances: "Balances",
  payslips: "Payslips",
  holidays: "Holidays",
  policies: "Policies",
};

const FORMATS: Partial<Record<Kind, string>> = {
  holidays: "CSV, XLSX or ICS",
  policies: "Markdown, text, HTML, PDF or DOCX",
};

export default function Import(): ReactNode {
  const [kind, setKind] = useState<Kind>("employees");
  return (
    <Page title="Import" lead="Check a file first. It is then imported whole, or not at all.">
      {useSession().demo && (
        <Notice tone="warn">
          The demo company never mixes with real data, so here a file is only checked. To load your
          company, run <code>hrdesk import employees</code> and start the server again.
        </Notice>
      )}
      <Segments label="What the file holds" options={KINDS} value={kind} onChange={setKind} />
      <Importer key={kind} kind={kind} />
    </Page>
  );
}

function Importer({ kind }: { kind: Kind }): ReactNode {
  const { demo } = useSession();
  const [file, setFile] = useState<File>();
  const [outcome, setOutcome] = useState<{ upload: Upload; found: Findings }>();
  const check = useAction(async (upload: Upload) => {
    setOutcome(undefined);
    setOutcome({ upload, found: await send(upload, true) });
  });
  // It imports the file and the options that were checked.
  const commit = useAction(async (upload: Upload) =>
    setOutcome({ upload, found: await send(upload, false) }),
  );
  const busy = check.busy || commit.busy;
  return (
    <>
      <div className="card" onChange={() => setOutcome(undefined)}>
        <Form onSubmit={(options) => file && !busy && check.run({ kind, file, options })}>
          <fieldset className="stack" disabled={busy}>
            <div className="drop">
              <Empty icon={file ? FileCheck : FileUp} title={file?.name ?? "Choose or drop a file"}>
                {FORMATS[kind] ?? "CSV or XLSX"}, up to {MOST_MB} MB
              </Empty>
              <input
                type="file"
                className="overlay"
                aria-label="File"
                onChange={({ target }) => {
                  setFile(target.files?.[0] ?? file);
                  // Otherwise the same file, once mended, could not be chosen again.
                  target.value = "";
                }}
              />
            </div>
            <Options kind={kind} />
          </fieldset>
          <Problem error={check.error} />
          <div className="actions">
            <Submit busy={check.busy} disabled={!file}>
              Check file
            </Submit>
          </div>
        </Form>
      </div>
      {outcome && (
        <>
          <Problem error={commit.error} />
          <Report
            found={outcome.found}
            onSamePeople={(ids) => check.run(withSamePeople(outcome.upload, ids))}
          >
            {!demo && !outcome.found.written && (
              <Submit busy={commit.busy} onClick={() => commit.run(outcome.upload)}>
                Import
              </Submit>
            )}
          </Report>
        </>
      )}
    </>
  );
}
