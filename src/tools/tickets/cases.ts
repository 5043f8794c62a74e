import { z } from "zod";
import type { Handlers } from "../../hr/tickets/handlers.js";
import type { Page, Ticket } from "../../hr/tickets/ticket.js";
import { ToolError } from "../../runtime/result.js";
import { type Caller, defineTool, type Tool } from "../../runtime/tool.js";
import { escapeMarkdown } from "../../text/markdown.js";
import {
  type Desk,
  findVisible,
  isStaff,
  keepNewWording,
  messageStands,
  postedOutput,
  postMessage,
  previewMessage,
  ticketStands,
} from "./desk.js";
import { caseIdInput, messageInput, pageInput, statusInput, wordsInput } from "./inputs.js";
import {
  detailOutput,
  headingOutput,
  listing,
  pagingOutput,
  renderDetail,
  renderList,
  showDetail,
  showHeading,
  showPaging,
} from "./views.js";

export interface CaseDesk extends Desk {
  handlers(): Promise<Handlers>;
}

const CONFIDENTIAL = { group: "confidential", sensitivity: "confidential" } as const;

export function caseTools(desk: CaseDesk): Tool[] {
  return [reportConcern, getCases, replyToCase].map((tool) => tool(desk));
}

/** Names who will read an author's case. Nothing is taken that nobody would read. */
async function readersFor(desk: CaseDesk, author: Caller): Promise<string> {
  const readers = (await desk.handlers()).active.filter(({ id }) => id !== author.id);
  if (readers.length > 0) return new Intl.ListFormat("en-GB").format(readers.map((r) => r.name));
  const whom = isStaff(desk, author) ? "no case handler other than you" : "no case handler";
  throw new ToolError(
    "rejected",
    `The confidential route is not set up: ${whom} is named, so nothing was filed. Please speak directly to someone you trust in HR or management. If anyone is in danger, call the emergency services.`,
    "Tell the user this. Do not put it in an ordinary ticket, which all of HR can read.",
  );
}

function reportConcern(desk: CaseDesk): Tool {
  return defineTool({
    name: "report_concern",
    description:
      "Files a confidential case about harassment, discrimination, retaliation, safety, misconduct or privacy, seen only by named handlers. Use only if the employee wants to report it.",
    input: z.strictObject({ summary: wordsInput(10, 4000).describe("In the employee's words") }),
    effect: "write",
    transactional: true,
    ...CONFIDENTIAL,
    audited: [],
    output: z.object({ case_id: z.string(), seen_by: z.string() }),
    preview: async ({ summary }, { user }) => ({
      description: `File a confidential case in your name, seen only by you and ${await readersFor(desk, user)}:\n${summary}`,
    }),
    async run({ summary }, { user }) {
      const readers = await readersFor(desk, user);
      const concern = { employeeId: user.id, category: "confidential", summary };
      const id = await desk.store.create({ ...concern, conversation: null });
      return { case_id: id, seen_by: readers };
    },
    sameWhen: () => "one case per request",
    onDuplicate: ({ summary }, first, { user }) =>
      keepNewWording(desk, first.case_id, [summary], user),
    stillStands: (first, context) => ticketStands(desk, first.case_id, context),
    render: ({ case_id, seen_by }) =>
      `Your confidential case is **${case_id}**. Only you and ${escapeMarkdown(seen_by)} can see it. Ask me about your cases at any time to read a reply.`,
  });
}

const caseListOutput = pagingOutput.extend({
  cases: z.array(headingOutput.extend({ case_id: z.string() })),
});

const casesOutput = z.object({
  case: detailOutput.extend({ case_id: z.string() }).optional().describe("With case_id"),
  own: caseListOutput.optional(),
  queue: caseListOutput.optional().describe("For a handler"),
});

type CaseList = z.output<typeof caseListOutput>;

function getCases(desk: CaseDesk): Tool {
  return defineTool({
    name: "get_cases",
    description:
      "The employee's confidential cases, and a handler's queue. With case_id, that case and its replies. Not for ordinary tickets.",
    input: z.strictObject({
      case_id: caseIdInput.optional(),
      status: statusInput,
      page: pageInput,
    }),
    effect: "read",
    ...CONFIDENTIAL,
    audited: ["case_id"],
    output: casesOutput,
    async run({ case_id, status, page }, { user }): Promise<z.output<typeof casesOutput>> {
      if (case_id) {
        const found = await findVisible(desk, case_id, user);
        return { case: { case_id, ...(await showDetail(desk, found, user, page)) } };
      }
      const show = (found: Page): CaseList => ({
        cases: found.tickets.map((one) => ({ case_id: one.id, ...showHeading(one, user) })),
        ...showPaging(found, page),
      });
      const own = show(await desk.store.raisedBy(user.id, listing(status, page)));
      if (!isStaff(desk, user)) return { own };
      const queue = await desk.store.queueFor(user.id, listing(status ?? "open", page));
      return { own, queue: show(queue) };
    },
    render: ({ case: one, own, queue }) =>
      [
        one && renderDetail(one.case_id, one),
        queue && renderCases("Cases for you to handle", queue),
        own && renderCases("Your confidential cases", own),
      ]
        .filter(Boolean)
        .join("\n\n"),
  });
}

function renderCases(title: string, { cases, total }: CaseList): string {
  return renderList(
    title,
    cases.map((one) => [one.case_id, one]),
    total,
  );
}

function replyToCase(desk: CaseDesk): Tool {
  const input = z.strictObject({
    case_id: caseIdInput,
    message: messageInput,
    close: z.boolean().optional(),
  });
  async function findToReply(args: z.output<typeof input>, user: Caller): Promise<Ticket> {
    const found = await findVisible(desk, args.case_id, user);
    if (found.employeeId === user.id && !args.close) await readersFor(desk, user);
    return found;
  }
  return defineTool({
    name: "reply_to_case",
    description:
      "Adds a message to a confidential case, as its author or a handler, and closes it if asked to.",
    input,
    effect: "write",
    transactional: true,
    ...CONFIDENTIAL,
    audited: ["case_id", "close"],
    output: postedOutput.extend({ case_id: z.string() }),
    preview: async (args, { user }) => ({
      description: await previewMessage(desk, await findToReply(args, user), args, user),
    }),
    async run(args, { user }) {
      const found = await findToReply(args, user);
      return { case_id: found.id, ...(await postMessage(desk, found, args, user)) };
    },
    stillStands: (first, context) => messageStands(desk, first.case_id, first, context),
    render: ({ case_id, status }) => `Your message is on **${case_id}**, which is now ${status}.`,
  });
}
