import { ArrowDownToLine, FileText, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import type { ToolOutputs } from "../../hr/index.js";
import type { Capability } from "../capability.js";
import { useTool } from "../lib/tools.js";
import { Card } from "../ui/layout.js";
import { Status } from "../ui/marks.js";
import { Problem } from "../ui/states.js";

export const documents: Capability = {
  cards: { start_document: Download, get_document: Download },
  suggestions: [{ icon: FileText, question: "I need an employment letter" }],
};

const POLL_MS = 1000;

const isOver = (status: string | undefined): boolean => status === "ready" || status === "failed";

function Download({ document_id, title }: ToolOutputs["start_document"]): ReactNode {
  const { data, error, mutate } = useTool(
    "get_document",
    { document_id },
    { refreshInterval: (job) => (isOver(job?.status) ? 0 : POLL_MS), revalidateOnFocus: false },
  );
  const aside = (
    <>
      {data?.status === "ready" && (
        <a className="button primary" href={`/api/documents/${document_id}`} download>
          <ArrowDownToLine /> Download {data.file_name?.endsWith(".html") ? "page to print" : "PDF"}
        </a>
      )}
      {data?.status === "failed" && <Status of="failed" />}
      {!isOver(data?.status) && !error && (
        <span className="row working">
          <LoaderCircle className="spin" /> Preparing…
        </span>
      )}
    </>
  );
  return (
    <Card title={title} icon={FileText} aside={aside}>
      <Problem error={error} retry={mutate} />
    </Card>
  );
}
