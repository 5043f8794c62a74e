import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { ToolError } from "../../pipeline/result.js";
import { type Caller, defineTool, type Tool } from "../../pipeline/tool.js";
import type { Deps } from "../capability.js";
import { idInput, monthInput } from "../inputs.js";
import { slipsOfMonth } from "../pay/payslip.js";
import { payslipsOf } from "../pay/store.js";
import { recordOf } from "../people/employee.js";
import {
  DOCUMENT_KINDS,
  DOCUMENT_STATUSES,
  employmentLetterContent,
  fileNameOf,
  formatOf,
  type NewDocument,
  payslipContent,
} from "./document.js";
import type { DocumentJobs } from "./jobs.js";

const documentId = idInput(/^DOC-\d{4,9}$/, "DOC-0000", "A document id looks like DOC-0000");

const startInput = z.strictObject({
  kind: z.enum(DOCUMENT_KINDS),
  month: monthInput.optional().describe("For a payslip. Default: the latest"),
});

const startOutput = z.object({
  document_id: z.string(),
  kind: z.enum(DOCUMENT_KINDS),
  month: z.string().optional(),
  title: z.string(),
});

const statusOutput = startOutput.extend({
  status: z.enum(DOCUMENT_STATUSES),
  file_name: z.string().optional(),
  file: z.string().optional().describe("Its path on the machine that runs hrdesk"),
});

function show(id: string, { kind, month, content }: NewDocument): z.output<typeof startOutput> {
  return { document_id: id, kind, ...(month && { month }), title: content.title };
}

async function compose(
  { config, database, people }: Deps,
  { kind, month: asked }: z.output<typeof startInput>,
  user: Caller,
): Promise<NewDocument> {
  const companyName = config.settings.company.name ?? null;
  const employee = await recordOf({ people }, user.id);
  if (kind === "employment_letter") {
    const content = employmentLetterContent(employee, user.today, companyName);
    return { employee_id: user.id, kind, month: null, content };
  }
  const { month, slips } = slipsOfMonth(await payslipsOf(database, user.id), asked);
  const content = payslipContent(employee, month, slips, companyName);
  return { employee_id: user.id, kind, month, content };
}

export function startDocument(
  deps: Deps,
  jobs: DocumentJobs,
): Tool<"start_document", z.output<typeof startOutput>> {
  return defineTool({
    name: "start_document",
    description:
      "Starts making a PDF of the employee's payslip or employment letter, and returns its id for get_document. Not for reading figures (get_payslip).",
    input: startInput,
    effect: "write",
    transactional: true,
    group: "documents",
    rateLimit: { calls: 15, perSeconds: 60 },
    audited: ["kind", "month"],
    output: startOutput,
    async preview(args, { user }) {
      const { kind, month, content } = await compose(deps, args, user);
      const what = formatOf(content) === "pdf" ? "a PDF" : "a printable page";
      return {
        description: `Make ${what} that only you can get: ${content.title}.`,
        args: { kind, ...(month && { month }) },
      };
    },
    async run(args, { user }) {
      const document = await compose(deps, args, user);
      const id = await jobs.store.create(document);
      jobs.start(id);
      return show(id, document);
    },
    // A job that failed, or whose records have since been corrected, may be asked for again.
    async stillStands(first, { user }) {
      const stored = await jobs.store.owned(user.id, first.document_id);
      if (!stored || stored.status === "failed") return false;
      return isDeepStrictEqual(stored.content, (await compose(deps, first, user)).content);
    },
    render: ({ document_id, title }) =>
      `I have started **${document_id}** (${title}). Ask me for your document to get the file.`,
  });
}

export function getDocument(
  jobs: DocumentJobs,
): Tool<"get_document", z.output<typeof statusOutput>> {
  return defineTool({
    name: "get_document",
    description: "The status of a PDF begun with start_document, and its file once ready.",
    input: z.strictObject({ document_id: documentId.optional().describe("Default: the latest") }),
    effect: "read",
    group: "documents",
    sensitivity: "personal",
    audited: ["document_id"],
    output: statusOutput,
    async run({ document_id }, { user }) {
      const document = await jobs.collect(user.id, document_id);
      if (!document) {
        throw new ToolError(
          "not_found",
          document_id ? `You have no document ${document_id}.` : "You have no documents yet.",
          "Leave out document_id for the latest, or make one with start_document.",
        );
      }
      const { id, status, file } = document;
      return {
        ...show(id, document),
        status,
        ...(file && { file_name: fileNameOf(document), file }),
      };
    },
    render({ document_id, title, status, file }) {
      const subject = `**${document_id}** (${title})`;
      if (file) {
        const how = file.endsWith(".html")
          ? "\n\nOpen it in a browser, and print it or save it as a PDF."
          : "";
        return `${subject} is ready: \`${file}\`${how}`;
      }
      return status === "failed"
        ? `${subject} could not be made. Ask for it again, or I can raise a ticket.`
        : `${subject} is still being made. Ask me again in a moment.`;
    },
  });
}
