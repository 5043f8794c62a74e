import { z } from "zod";
import { ToolError } from "../../pipeline/result.js";
import { idInput } from "../inputs.js";
import type { Employee, People } from "../people/employee.js";
import type { Desk } from "../tickets/desk.js";
import type { Ticket } from "../tickets/ticket.js";
import { meantBy, mentions } from "./mentions.js";
import { audienceOf, authorsWords, type CaseRecords, idsOf } from "./readers.js";
import type { ConfidentialSettings } from "./settings.js";

export interface CaseDesk extends Desk, CaseRecords {
  people: People;
  /** Where to go when no handler can take a case. */
  elsewhere: string;
}

export const CONFIDENTIAL = {
  group: "confidential",
  sensitivity: "confidential",
  disclosed: ["case_id", "status", "total", "next_page"],
} as const;

export const handlersInput = z.array(z.string().trim().min(1).max(200)).max(100).optional();

/** The handlers that ids or names mean. A name that two of them share is refused. */
export function handlersAmong(
  labels: readonly string[] | undefined,
  handlers: readonly Employee[],
): Employee[] {
  const meant = (labels ?? []).flatMap((label) => {
    const found = meantBy(label, handlers);
    if (found.length > 1) throw askWhich(`"${label}" could be more than one handler`, found);
    return found;
  });
  return [...new Set(meant)];
}

/** As `handlersAmong`, where a slip could let the wrong person read and so is refused too. */
export function handlersMeant(
  labels: readonly string[] | undefined,
  handlers: readonly Employee[],
): Employee[] {
  const stray = labels?.find((label) => meantBy(label, handlers).length === 0);
  if (stray) throw askWhich(`"${stray}" is not a case handler. The handlers are`, handlers);
  return handlersAmong(labels, handlers);
}

function askWhich(problem: string, handlers: readonly Employee[]): ToolError {
  const known = handlers.map(({ id, name }) => `${name} (${id})`).join(", ");
  return new ToolError(
    "invalid_arguments",
    `${problem}: ${known}.`,
    "Only handlers can read a case. Ask the user which of them is meant, if any.",
  );
}

export function nobodyWouldRead({ elsewhere }: CaseDesk, why: string, wayOn = ""): ToolError {
  return new ToolError(
    "rejected",
    `${why} ${elsewhere} ${wayOn}`.trim(),
    "Tell the user this. Do not put it in an ordinary ticket, which all of HR can read.",
  );
}

/** The readers whom the author's new words name for the first time. */
export async function readersNewlyNamed(
  desk: CaseDesk,
  found: Ticket,
  words: string,
): Promise<Employee[]> {
  const { readers } = await audienceOf(desk, found);
  const earlier = await authorsWords(desk.store, found);
  return readers.filter((reader) => mentions(words, reader) && !mentions(earlier, reader));
}

/** Begins a write. Those who stand in for a case's lost handlers become its readers with it. */
export async function holdCase(desk: CaseDesk, found: Ticket): Promise<void> {
  await desk.store.hold(found.id);
  await desk.grants.set(found, idsOf((await audienceOf(desk, found)).readers), "reader");
}

export const caseIdInput = idInput(
  /^CASE-[A-Z0-9]{8}$/,
  "CASE-00000000",
  "A case id looks like CASE-00000000",
);

export function whereElseToGo({ outsideContact }: ConfidentialSettings): string {
  const advice = outsideContact
    ? `You can turn to this contact instead: ${outsideContact.replace(/\.$/, "")}.`
    : "Please speak directly to someone you trust in HR or management, or to your union, works council or labour authority.";
  return `${advice} If anyone is in danger, call the emergency services.`;
}
