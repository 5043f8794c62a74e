import { z } from "zod";
import { escapeMarkdown } from "../../../common/text.js";
import { ToolError } from "../../../pipeline/result.js";
import { type Caller, defineTool, type Tool } from "../../../pipeline/tool.js";
import type { Employee } from "../../people/employee.js";
import { messageInput, pageInput, postedOutput, statusInput } from "../../tickets/desk.js";
import type { Page } from "../../tickets/store.js";
import type { Ticket } from "../../tickets/ticket.js";
import {
  detailOutput,
  headingOutput,
  pagingOutput,
  renderDetail,
  renderHeading,
  renderList,
  showDetail,
  showHeading,
} from "../../tickets/views.js";
import { type CaseDesk, caseIdInput, CONFIDENTIAL } from "../desk.js";
import { namesOf } from "../readers.js";

const handlersOutput = z.array(z.object({ id: z.string(), name: z.string() }));

const caseOutput = detailOutput.extend({
  case_id: z.string(),
  readers: handlersOutput,
  can_pass_to: handlersOutput,
  left_out: handlersOutput.optional().describe("For its author"),
});

const caseListOutput = pagingOutput.extend({
  cases: z.array(headingOutput.extend({ case_id: z.string() })),
});

const casesOutput = z.object({
  case: caseOutput.optional().describe("With case_id"),
  own: caseListOutput.optional(),
  queue: caseListOutput.optional().describe("For a handler"),
  handlers: handlersOutput.optional().describe("Who could read a new case"),
});

type Case = z.output<typeof caseOutput>;
type CaseList = z.output<typeof caseListOutput>;

export function getCases(desk: CaseDesk): Tool<"get_cases", z.output<typeof casesOutput>> {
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
    async run({ case_id, status, page }, { user }) {
      if (case_id) return { case: await showCase(desk, case_id, user, page) };
      const show = ({ tickets, ...paging }: Page): CaseList => ({
        cases: tickets.map((one) => ({ case_id: one.id, ...showHeading(one, user) })),
        ...paging,
      });
      const own = show(await desk.store.raisedBy(user.id, { status, page }));
      const handlers = showHandlers((await desk.handlers()).filter(({ id }) => id !== user.id));
      if (!user.roles.includes("handler")) return { own, handlers };
      const readable = await desk.casesReadBy(user.id);
      const queue = await desk.store.queueFor(user.id, { status, page }, readable);
      return { queue: show(queue), own, handlers };
    },
    render: ({ case: one, own, queue, handlers }) =>
      [
        one && renderDetail(one.case_id, one),
        one && renderReaders(one),
        queue && renderCases("Cases for you to handle", queue),
        own && renderCases("Your confidential cases", own),
        handlers?.length && `A case of yours could go to ${escapeMarkdown(namesOf(handlers))}.`,
      ]
        .filter(Boolean)
        .join("\n\n"),
  });
}

async function showCase(desk: CaseDesk, id: string, user: Caller, page?: number): Promise<Case> {
  const found = await desk.findVisible(id, user);
  const { readers, leftOut, others } = await desk.audienceOf(found);
  return {
    case_id: id,
    ...(await showDetail(desk, found, user, page)),
    readers: showHandlers(readers),
    can_pass_to: showHandlers(others),
    ...(found.employee_id === user.id && { left_out: showHandlers(leftOut) }),
  };
}

function showHandlers(handlers: readonly Employee[]): Case["readers"] {
  return handlers.map(({ id, name }) => ({ id, name }));
}

function renderReaders({ readers, left_out = [], can_pass_to }: Case): string {
  const sentences = [
    readers.length > 0 ? `Read by ${namesOf(readers)}.` : "No handler can read it now.",
    left_out.length > 0 && `Kept from ${namesOf(left_out)}.`,
    can_pass_to.length > 0 && `It can be passed on to ${namesOf(can_pass_to)}.`,
  ];
  return escapeMarkdown(sentences.filter(Boolean).join(" "));
}

function renderCases(title: string, { cases, total }: CaseList): string {
  const headings = cases.map((one) => renderHeading(one.case_id, one));
  return renderList(title, headings, total);
}

const replyOutput = postedOutput.extend({ case_id: z.string() });

export function replyToCase(desk: CaseDesk): Tool<"reply_to_case", z.output<typeof replyOutput>> {
  const input = z.strictObject({
    case_id: caseIdInput,
    message: messageInput,
    close: z.boolean().optional(),
    even_if_named: z.boolean().optional().describe("Send it although it names one of its readers"),
  });
  /** Refuses what nobody would read, and warns an author whose words name a reader. */
  async function warningFor(
    found: Ticket,
    args: z.output<typeof input>,
    user: Caller,
  ): Promise<string | undefined> {
    if (found.employee_id !== user.id) return undefined;
    if (!args.close && (await desk.audienceOf(found)).readers.length === 0)
      throw desk.nobodyWouldRead(`No handler can read ${found.id} now, so nothing was sent.`);
    const named = await desk.readersNewlyNamed(found, args.message);
    if (named.length === 0) return undefined;
    return `Your message names ${namesOf(named)}, who can read this case. You can send it anyway, or first leave them out of the case.`;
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
    output: replyOutput,
    async preview(args, { user }) {
      const found = await desk.findVisible(args.case_id, user);
      const warning = await warningFor(found, args, user);
      const description = await desk.previewMessage(found, args, user);
      if (!warning) return { description };
      return {
        description: `${description}\n\n${warning}`,
        args: { ...args, even_if_named: true },
      };
    },
    async run(args, { user }) {
      const found = await desk.holdCase(args.case_id, user);
      const warning = await warningFor(found, args, user);
      if (warning && !args.even_if_named) {
        throw new ToolError(
          "rejected",
          `Nothing was sent. ${warning}`,
          "Ask the user. Then call this again with even_if_named, or call set_case_readers first.",
          { names_a_reader: true },
        );
      }
      return { case_id: found.id, ...(await desk.postMessage(found, args, user)) };
    },
    stillStands: (first, context) => desk.messageStands(first.case_id, first, context),
    render: ({ case_id, status }) => `Your message is on **${case_id}**, which is now ${status}.`,
  });
}
