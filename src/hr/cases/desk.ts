import { z } from "zod";
import { ToolError } from "../../pipeline/result.js";
import type { Caller } from "../../pipeline/tool.js";
import type { Deps } from "../capability.js";
import { idInput } from "../inputs.js";
import type { Employee, People } from "../people/employee.js";
import { Desk } from "../tickets/desk.js";
import type { Ticket } from "../tickets/ticket.js";
import { mentions } from "./mentions.js";
import { findHandlers, idsOf, namesOf } from "./readers.js";
import type { ConfidentialSettings } from "./settings.js";
import { type Access, CaseStore, Grants } from "./store.js";

export const CONFIDENTIAL = {
  group: "confidential",
  sensitivity: "confidential",
  disclosed: ["case_id", "status", "total", "next_page"],
} as const;

export const handlersInput = z.array(z.string().trim().min(1).max(200)).max(100).optional();

export const caseIdInput = idInput(
  /^CASE-[A-Z0-9]{8}$/,
  "CASE-00000000",
  "A case id looks like CASE-00000000",
);

/** Today's handlers, less the case's author. */
interface Audience {
  readers: Employee[];
  /** Left out by the author, or named in the author's words. Only the author can let them in. */
  leftOut: Employee[];
  /** Those to whom any reader may pass the case. */
  others: Employee[];
}

/** A desk whose staff are, for each case, the handlers who read it. */
export class CaseDesk extends Desk {
  protected override readonly noun = "case";
  protected override readonly listTool = "get_cases";
  readonly settings: ConfidentialSettings;
  readonly people: People;
  readonly grants: Grants;

  constructor({ config, database, people }: Deps<{ confidential: ConfidentialSettings }>) {
    super(new CaseStore(database, config.clock));
    this.settings = config.settings.confidential;
    this.people = people;
    this.grants = new Grants(database);
  }

  protected override async isStaffOf(found: Ticket, user: Caller): Promise<boolean> {
    return idsOf((await this.audienceOf(found)).readers).includes(user.id);
  }

  protected override async staffName(found: Ticket): Promise<string> {
    return namesOf((await this.audienceOf(found)).readers) || "no handler";
  }

  /** Those named in the settings who work here today. */
  async handlers(): Promise<Employee[]> {
    return (await findHandlers(this.settings.handlers, this.people)).active;
  }

  async audienceOf(found: Ticket): Promise<Audience> {
    const [handlers, grants, words] = await Promise.all([
      this.handlers(),
      this.grants.of(found.id),
      this.authorsWords(found),
    ]);
    const candidates = handlers.filter(({ id }) => id !== found.employee_id);
    const accessOf = (handler: Employee): Access | undefined =>
      grants.get(handler.id) ?? (mentions(words, handler) ? "excluded" : undefined);
    const having = (access: Access | undefined): Employee[] =>
      candidates.filter((handler) => accessOf(handler) === access);
    const [readers, leftOut, others] = [having("reader"), having("excluded"), having(undefined)];
    // A case must not be lost because its handlers have gone.
    return readers.length > 0
      ? { readers, leftOut, others }
      : { readers: others, leftOut, others: [] };
  }

  /** The ids of the cases whose audience has this person among its readers. */
  async casesReadBy(personId: string): Promise<string[]> {
    const handlers = await this.handlers();
    const handler = handlers.find(({ id }) => id === personId);
    if (!handler) return [];
    const unattended = await this.grants.unattended(personId, idsOf(handlers));
    return [
      ...(await this.grants.givenTo(personId)),
      ...idsOf(unattended.filter(({ words }) => !mentions(words, handler))),
    ];
  }

  /** The readers whom the author's new words name for the first time. */
  async readersNewlyNamed(found: Ticket, words: string): Promise<Employee[]> {
    const { readers } = await this.audienceOf(found);
    const earlier = await this.authorsWords(found);
    return readers.filter((reader) => mentions(words, reader) && !mentions(earlier, reader));
  }

  /** Begins a write. Those who stand in for a case's lost handlers become its readers with it. */
  async holdCase(id: string, user: Caller): Promise<Ticket> {
    const found = await this.findVisible(id, user);
    await this.store.hold(found.id);
    await this.grants.set(found, idsOf((await this.audienceOf(found)).readers), "reader");
    return found;
  }

  nobodyWouldRead(why: string, wayOn = ""): ToolError {
    return new ToolError(
      "rejected",
      `${why} ${whereElseToGo(this.settings)} ${wayOn}`.trim(),
      "Tell the user this. Do not put it in an ordinary ticket, which all of HR can read.",
    );
  }

  /** All that the author has written on a case. */
  private async authorsWords(found: Ticket): Promise<string> {
    const messages = await this.store.messagesOf(found.id);
    const own = messages.filter(({ author_id }) => author_id === found.employee_id);
    return [found.summary, ...own.map(({ text }) => text)].join("\n");
  }
}

export function whereElseToGo({ outsideContact }: ConfidentialSettings): string {
  const advice = outsideContact
    ? `You can turn to this contact instead: ${outsideContact.replace(/\.$/, "")}.`
    : "Please speak directly to someone you trust in HR or management, or to your union, works council or labour authority.";
  return `${advice} If anyone is in danger, call the emergency services.`;
}
