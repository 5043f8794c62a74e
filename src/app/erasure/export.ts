import { randomUUID } from "node:crypto";
import type { State } from "../../agent/state.js";
import { HelpdeskError } from "../../common/errors.js";
import type { Fields } from "../../common/json.js";
import { auditStore } from "../../db/audit.js";
import { tableNames } from "../../db/backup.js";
import { threadsOwnedBy } from "../../db/threads.js";
import { callerOf } from "../../hr/people/callers.js";
import { formerNamesOf } from "../../hr/people/store.js";
import { openAgent } from "../agent.js";
import type { Core } from "../core.js";
import { openToolbox } from "../toolbox.js";
import { allTables, ownRows } from "./rows.js";

/**
 * What is held on one person, for a subject access request. Chats, where a concern may be told, are
 * theirs alone. Anyone else gets only the confidential rows that their table discloses.
 */
export async function exportPerson(
  core: Core,
  id: string,
  as: string | undefined,
): Promise<Fields> {
  if (!(await core.people.byId(id))) throw noSuchEmployee(id);
  // A person may ask for their own data after they have left.
  const reader = as === undefined || as === id ? undefined : await callerOf(core, as);
  // The order of the migrations begins with the person's own record.
  const order = tableNames(core.database);
  const tables = allTables()
    .filter((table) => table.owner && table.export !== "never")
    .sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
  const rows: Record<string, Fields[]> = {};
  for (const table of tables) rows[table.name] = await ownRows(core.database, table, id);
  const former = await formerNamesOf(core.database, id);
  if (former.length > 0) rows.former_names = former.map((each) => ({ ...each }));
  await recordAccess(core, "person_export", as ?? "operator", { employee_id: id });
  if (as === id) return { ...rows, conversations: await conversationsOf(core, id) };

  const readable = reader ? await readBy(core, reader.id) : [];
  const { audit = [], ...open } = rows;
  for (const table of tables) if (table.export === "confidential") delete open[table.name];
  return {
    ...open,
    audit: audit.filter(({ confidential }) => !confidential),
    ...Object.assign({}, ...tables.map((table) => table.disclose?.(rows, readable))),
    left_out:
      "Conversations, and any confidential case that is not yours to read. They need --as the person.",
  };
}

/** The references of the confidential records that someone may read, in any capability. */
async function readBy(core: Core, readerId: string): Promise<string[]> {
  const lists = Object.values(core.hr()).map((one) =>
    "readBy" in one ? one.readBy(readerId) : [],
  );
  return (await Promise.all(lists)).flat();
}

export function noSuchEmployee(id: string): HelpdeskError {
  return new HelpdeskError("not_found", `No employee has the id "${id}".`);
}

async function conversationsOf(core: Core, id: string): Promise<Fields[]> {
  const { graph } = await openAgent(core, openToolbox(core));
  const conversations: Fields[] = [];
  for (const thread of await threadsOwnedBy(core.database, id)) {
    const { messages = [] } = (await graph.getState({ configurable: { thread_id: thread.id } }))
      .values as Partial<State>;
    conversations.push({
      id: thread.id,
      started: new Date(thread.createdAt).toISOString(),
      messages: messages.filter(({ text }) => text).map(({ type, text }) => ({ from: type, text })),
    });
  }
  return conversations;
}

export function recordAccess(
  { database }: Core,
  tool: string,
  userId: string,
  args: Fields,
): Promise<void> {
  return auditStore(database).save({
    id: randomUUID(),
    at: new Date().toISOString(),
    userId,
    tool,
    args,
    outcome: "ok",
    durationMs: 0,
    requestId: null,
    confidential: false,
  });
}
