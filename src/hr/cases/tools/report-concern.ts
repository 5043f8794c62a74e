import { z } from "zod";
import { escapeMarkdown } from "../../../common/text.js";
import { ToolError } from "../../../pipeline/result.js";
import { type Caller, defineTool, type Tool } from "../../../pipeline/tool.js";
import { wordsInput } from "../../inputs.js";
import type { Employee } from "../../people/employee.js";
import { type CaseDesk, CONFIDENTIAL, handlersInput } from "../desk.js";
import { mentions } from "../mentions.js";
import { handlersAmong, handlersMeant, idsOf, namesOf } from "../readers.js";

const input = z.strictObject({
  summary: wordsInput(10, 4000).describe("In the employee's words"),
  exclude: handlersInput.describe("Ids or names of handlers to leave out"),
  anonymous: z.boolean().optional(),
  readers: handlersInput.describe("Only if the employee picks who reads it"),
});

type Report = z.output<typeof input>;

interface Choice {
  readers: Employee[];
  leftOut: Employee[];
}

const output = z.object({
  case_id: z.string(),
  seen_by: z.string(),
  left_out: z.string().optional(),
  anonymous: z.boolean().optional(),
});

export function reportConcern(desk: CaseDesk): Tool<"report_concern", z.output<typeof output>> {
  return defineTool({
    name: "report_concern",
    description:
      "Files a confidential case about harassment, discrimination, retaliation, safety, misconduct or privacy, seen only by its handlers. Use only if the employee wants to report it.",
    input,
    effect: "write",
    transactional: true,
    ...CONFIDENTIAL,
    audited: ["case_id"],
    output,
    async preview(report, { user }) {
      const choice = await chooseReaders(desk, report, user);
      const author = await desk.people.byId(user.id);
      const how = report.anonymous ? "anonymously" : "in your name";
      return {
        description: [
          `File a confidential case ${how}, seen only by ${namesOf([{ name: "you" }, ...choice.readers])}:\n${report.summary}`,
          notesOnReaders(report, choice, author).join(" "),
          notesOnPrivacy(report, user, author).join(" "),
          PROVIDER,
        ].join("\n\n"),
        args: { ...report, readers: idsOf(choice.readers), exclude: idsOf(choice.leftOut) },
      };
    },
    async run(report, { user }) {
      const { readers, leftOut } = await chooseReaders(desk, report, user);
      const { summary, anonymous = false } = report;
      const concern = { employee_id: user.id, category: "confidential", summary };
      const filed = { ...concern, id: await desk.store.create(concern, { anonymous }) };
      // Someone who stopped being a handler while the confirmation waited may be named again.
      const former = await Promise.all((report.exclude ?? []).map((id) => desk.people.byId(id)));
      const excluded = [...leftOut, ...former.filter((person) => person !== undefined)];
      await desk.grants.set(filed, idsOf(excluded), "excluded");
      await desk.grants.set(filed, idsOf(readers), "reader");
      return {
        case_id: filed.id,
        seen_by: namesOf(readers),
        ...(leftOut.length > 0 && { left_out: namesOf(leftOut) }),
        ...(anonymous && { anonymous }),
      };
    },
    sameWhen: () => "one case per request",
    onDuplicate: (report, first, { user }) => addRetry(desk, first.case_id, report, user),
    stillStands: (first, context) => desk.ticketStands(first.case_id, context),
    render: ({ case_id, seen_by, left_out, anonymous }) =>
      [
        `Your confidential case is **${case_id}**. In hrdesk, only ${escapeMarkdown(seen_by)} can see it, besides you.`,
        left_out && `It is kept from ${escapeMarkdown(left_out)}.`,
        anonymous && "Your name is hidden from its handlers.",
        "Ask me about your cases at any time to read a reply.",
      ]
        .filter(Boolean)
        .join(" "),
  });
}

/**
 * Every handler but the author, those excluded and those named in the text. A confirmation fixes
 * both lists, so a handler who was named while it waited is in neither.
 */
async function chooseReaders(desk: CaseDesk, report: Report, author: Caller): Promise<Choice> {
  const all = await desk.handlers();
  const handlers = all.filter(({ id }) => id !== author.id);
  if (handlers.length === 0) {
    const whom = all.length > 0 ? "no case handler other than you" : "no case handler";
    const why = `The confidential route is not set up: ${whom} is named, so nothing was filed.`;
    throw desk.nobodyWouldRead(why);
  }
  const picked = report.readers?.length ? handlersAmong(report.readers, handlers) : undefined;
  const excluded = (picked ? handlersAmong : handlersMeant)(report.exclude, all);
  const leftOut = handlers.filter((handler) => {
    if (excluded.includes(handler)) return true;
    if (picked?.includes(handler)) return false;
    return mentions(report.summary, handler) || (picked && !report.exclude);
  });
  const readers = handlers.filter(
    (handler) => !leftOut.includes(handler) && (picked?.includes(handler) ?? true),
  );
  if (readers.length > 0) return { readers, leftOut };
  if (picked?.length === 0) {
    const why = "Nobody who was chosen to read this is a case handler now, so nothing was filed.";
    throw desk.nobodyWouldRead(why, "Or report it again, to see who would read it today.");
  }
  const named = leftOut.filter((handler) => !excluded.includes(handler));
  throw desk.nobodyWouldRead(
    `With ${namesOf(leftOut)} left out, no case handler remains, so nothing was filed.`,
    named[0] &&
      `A handler whom your words name is left out unless you say otherwise, as in "let ${named[0].name} read it".`,
  );
}

function notesOnReaders(
  { summary }: Report,
  { readers, leftOut }: Choice,
  author: Employee | undefined,
): string[] {
  const isNamed = (handler: Employee): boolean => mentions(summary, handler);
  return [
    ...leftOut.map(
      (handler) =>
        `Left out: ${handler.name}${isNamed(handler) ? ", whom your words seem to name" : ""}.`,
    ),
    ...readers.filter(isNamed).map(({ name }) => `Your words name ${name}, who will read them.`),
    ...readers
      .filter(({ id }) => id === author?.managerId)
      .map(({ name }) => `${name} is your manager.`),
    "You can choose which handlers read it. A new handler sees it only if it is passed on or its readers have gone. Only you can let in one who was left out.",
  ];
}

const OPERATOR = "whoever runs the hrdesk server or can read its database or backups";
const PROVIDER = `Words typed in a chat with a language model also reach that model's provider; "Talk to a person" uses none.`;

function notesOnPrivacy(report: Report, user: Caller, author: Employee | undefined): string[] {
  if (!report.anonymous) {
    return [
      "You can also report anonymously.",
      `Apart from its handlers, ${OPERATOR} could read it.`,
    ];
  }
  return [
    `Handlers will not see who you are, and can still reply. Who could still find out: ${OPERATOR}, and a handler who guesses from what you write.`,
    author && mentions(report.summary, author) && "Your words seem to include your own name.",
    user.roles.includes("handler") &&
      "The other handlers will see that you are not among its readers, and may guess from that.",
  ].filter((note) => typeof note === "string");
}

/** A retry adds its wording to the first case, unless it asks for more privacy than that has. */
async function addRetry(desk: CaseDesk, id: string, report: Report, user: Caller): Promise<void> {
  const found = await desk.holdCase(id, user);
  const { readers } = await desk.audienceOf(found);
  const among = (labels?: string[]): string[] => idsOf(handlersAmong(labels, readers));
  const named = idsOf(await desk.readersNewlyNamed(found, report.summary));
  const unwanted = readers.filter(
    ({ id }) =>
      among(report.exclude).includes(id) ||
      (report.readers?.length ? !among(report.readers).includes(id) : named.includes(id)),
  );
  const problem =
    unwanted.length > 0
      ? `${namesOf(unwanted)} can read it. You can leave a handler out of it from now on, and then add to it`
      : report.anonymous && !found.anonymous && "it is in your name, which cannot be taken back";
  if (!problem) return desk.keepNewWording(id, [report.summary], user);
  throw new ToolError(
    "rejected",
    `Nothing was added: this is already filed as ${id}, and ${problem}.`,
    "Tell the user this. set_case_readers leaves a handler out, and reply_to_case adds words.",
    { case_id: id },
  );
}
