import { randomUUID } from "node:crypto";
import type { State } from "../../agent/state.js";
import { HelpdeskError } from "../../common/errors.js";
import type { Fields } from "../../common/json.js";
import { auditStore } from "../../db/audit.js";
import { threadDirectory } from "../../db/threads.js";
import { callerOf } from "../../hr/people/callers.js";
import { formerNamesOf } from "../../hr/people/store.js";
import { openAgent } from "../agent.js";
import type { Core } from "../core.js";
import { openToolbox } from "../toolbox.js";
import { rowsOf } from "./rows.js";

/**
 * What is held on one person, for a subject access request. Chats, where a concern may be told, are
 * theirs alone. Anyone else gets only the cases that they read and whose author they may know.
 */
export async function exportPerson(
  core: Core,
  id: string,
  as: string | undefined,
): Promise<Fields> {
  if (!(await core.people.byId(id))) throw noSuchEmployee(id);
  // A person may ask for their own data after they have left.
  const reader = as === undefined || as === id ? undefined : await callerOf(core, as);
  const rows = await rowsOf(core.database, id);
  const former = await formerNamesOf(core.database, id);
  if (former.length > 0) rows.former_names = former.map((each) => ({ ...each }));
  await recordAccess(core, "person_export", as ?? "operator", { employee_id: id });
  if (as === id) return { ...rows, conversations: await conversationsOf(core, id) };

  const { cases = [], case_messages = [], case_readers: _readers, audit = [], ...open } = rows;
  const handled = new Set<unknown>(reader ? await core.hr().cases.readBy(reader.id) : []);
  const shown = cases.filter((row) => handled.has(row.id) && !row.anonymous);
  return {
    ...open,
    audit: audit.filter(({ confidential }) => !confidential),
    ...(shown.length > 0 && {
      cases: shown,
      case_messages: case_messages.filter(({ ticket_id }) =>
        shown.some((row) => row.id === ticket_id),
      ),
    }),
    left_out:
      "Conversations, and any confidential case that is not yours to read. They need --as the person.",
  };
}

export function noSuchEmployee(id: string): HelpdeskError {
  return new HelpdeskError("not_found", `No employee has the id "${id}".`);
}

async function conversationsOf(core: Core, id: string): Promise<Fields[]> {
  const { graph } = await openAgent(core, openToolbox(core));
  const conversations: Fields[] = [];
  for (const thread of await threadDirectory(core.database).ownedBy(id)) {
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
