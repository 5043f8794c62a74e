import { z } from "zod";
import { escapeMarkdown } from "../../../common/text.js";
import { ToolError } from "../../../pipeline/result.js";
import { type Caller, defineTool, type Tool } from "../../../pipeline/tool.js";
import type { Employee } from "../../people/employee.js";
import type { Ticket } from "../../tickets/ticket.js";
import { type CaseDesk, caseIdInput, CONFIDENTIAL, handlersInput } from "../desk.js";
import { handlersMeant, idsOf, namesOf } from "../readers.js";

const input = z.strictObject({
  case_id: caseIdInput,
  add: handlersInput.describe("Ids or names of handlers to pass it on to"),
  exclude: handlersInput.describe("For its author: handlers to leave out from now on"),
});

interface Change {
  found: Ticket;
  added: Employee[];
  excluded: Employee[];
  /** Those added although the author had left them out. */
  readmitted: Employee[];
  /** Once the change is made. */
  readers: Employee[];
}

const output = z.object({ case_id: z.string(), seen_by: z.string() });

export function setCaseReaders(desk: CaseDesk): Tool<"set_case_readers", z.output<typeof output>> {
  return defineTool({
    name: "set_case_readers",
    description:
      "Passes a confidential case on to another handler, as its author or one of its handlers. Its author can also leave a handler out.",
    input,
    effect: "write",
    transactional: true,
    ...CONFIDENTIAL,
    audited: ["case_id"],
    output,
    async preview(args, { user }) {
      const { added, excluded, readmitted, readers } = await planChange(desk, args, user);
      const { case_id } = args;
      const lines = [
        added.length > 0 && `Pass case ${case_id} on to ${namesOf(added)}, with all its messages.`,
        readmitted.length > 0 && `Until now it was kept from ${namesOf(readmitted)}.`,
        excluded.length > 0 &&
          `Leave ${namesOf(excluded)} out of case ${case_id} from now on. What has been read cannot be taken back.`,
        `It will be read by ${namesOf(readers)}.`,
      ];
      return {
        description: lines.filter(Boolean).join("\n"),
        args: { case_id, add: idsOf(added), exclude: idsOf(excluded) },
      };
    },
    async run(args, { user }) {
      await desk.holdCase(args.case_id, user);
      const { found, added, excluded, readers } = await planChange(desk, args, user);
      await desk.grants.set(found, idsOf(added), "reader");
      await desk.grants.set(found, idsOf(excluded), "excluded");
      return { case_id: found.id, seen_by: namesOf(readers) };
    },
    // With no request id the change is made again, which is harmless and tells today's readers.
    stillStands: async (_first, { requestId }) => Boolean(requestId),
    render: ({ case_id, seen_by }) => `**${case_id}** is now read by ${escapeMarkdown(seen_by)}.`,
  });
}

async function planChange(
  desk: CaseDesk,
  { case_id, add, exclude }: z.output<typeof input>,
  user: Caller,
): Promise<Change> {
  const found = await desk.findVisible(case_id, user);
  const handlers = await desk.handlers();
  const audience = await desk.audienceOf(found);
  const excluded = handlersMeant(exclude, handlers);
  const added = handlersMeant(add, handlers).filter((handler) => !excluded.includes(handler));
  if (added.length + excluded.length === 0) {
    throw new ToolError(
      "invalid_arguments",
      `Name a handler. The handlers are ${namesOf(handlers)}.`,
      "Give add or exclude.",
    );
  }
  const own = found.employee_id === user.id;
  if (!own && excluded.length > 0)
    throw new ToolError("forbidden", "Only a case's author can leave a handler out.", "Say so.");

  const within = (people: Employee[]) => (handler: Employee) => idsOf(people).includes(handler.id);
  const eligible = [...audience.readers, ...audience.others, ...(own ? audience.leftOut : [])];
  // One answer for a handler who was left out and one who is the author, who may be anonymous.
  const barred = added.filter((handler) => !within(eligible)(handler));
  if (barred.length > 0) {
    throw new ToolError(
      "forbidden",
      `${case_id} cannot be passed on to ${namesOf(barred)}.`,
      "Only its author can let in a handler who was left out.",
    );
  }
  const readers = handlers
    .filter(within([...audience.readers, ...added]))
    .filter((handler) => !excluded.includes(handler));
  if (readers.length === 0)
    throw desk.nobodyWouldRead(`No handler would remain on ${case_id}, so nothing was changed.`);
  return { found, added, excluded, readers, readmitted: added.filter(within(audience.leftOut)) };
}
