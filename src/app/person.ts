import { randomUUID } from "node:crypto";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { State } from "../agent/state.js";
import { HelpdeskError } from "../runtime/errors.js";
import type { Fields } from "../runtime/result.js";
import { auditStore } from "../store/audit.js";
import { eraseRows, rowsOf } from "../store/person.js";
import { threadDirectory } from "../store/thread-directory.js";
import { type Agent, openAgent } from "./agent.js";
import { callerOf } from "./callers.js";
import type { Core } from "./core.js";
import { deleteIdleThread } from "./features/retention.js";
import { openToolbox } from "./toolbox.js";

/**
 * What is held on one person, for a subject access request. Cases, their audit records and chats,
 * where a concern may be told, are included only when `as` is that person or a handler.
 */
export async function exportPerson(
  core: Core,
  id: string,
  as: string | undefined,
): Promise<Fields> {
  const agent = await openFor(core, id);
  const rows = await rowsOf(core.database, id);
  const reader = as === undefined ? undefined : await callerOf(core, as);
  await record(core, "person_export", id, as);
  if (reader?.id === id || reader?.roles.includes("handler")) {
    return { ...rows, conversations: await conversationsOf(core, agent, id) };
  }
  const { cases: _cases, case_messages: _messages, audit = [], ...open } = rows;
  return {
    ...open,
    audit: audit.filter(({ confidential }) => !confidential),
    left_out:
      "Conversations and any confidential cases. They need --as the person or a case handler.",
  };
}

export async function erasePerson(core: Core, id: string): Promise<void> {
  const agent = await openFor(core, id);
  // Locks them out first, so that nothing new arrives. The row goes last, so a failed run can be repeated.
  await core.database.sql
    .updateTable("employees")
    .set({ status: "left" })
    .where("id", "=", id)
    .execute();
  for (const thread of await threadDirectory(core.database).ownedBy(id)) {
    await agent.threads.cancel(thread.id);
    while (
      !(await deleteIdleThread(core, agent, thread.id)) &&
      (await agent.threads.find(thread.id))
    )
      await sleep(100);
  }
  const folder = join(core.folder, "documents");
  const { documents = [] } = await rowsOf(core.database, id);
  for (const file of await readdir(folder).catch(() => [])) {
    if (documents.some(({ file_key }) => file.includes(String(file_key))))
      await rm(join(folder, file));
  }
  await core.database.transaction(async () => {
    await eraseRows(core.database, id);
    await record(core, "person_erase", id, undefined);
  });
}

async function openFor(core: Core, id: string): Promise<Agent> {
  if (!(await core.people.byId(id)))
    throw new HelpdeskError("not_found", `No employee has the id "${id}".`);
  return openAgent(core, openToolbox(core));
}

async function conversationsOf(
  { database }: Core,
  { graph }: Agent,
  id: string,
): Promise<Fields[]> {
  const conversations: Fields[] = [];
  for (const thread of await threadDirectory(database).ownedBy(id)) {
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

function record(
  { database }: Core,
  tool: string,
  id: string,
  as: string | undefined,
): Promise<void> {
  return auditStore(database).save({
    id: randomUUID(),
    at: new Date().toISOString(),
    userId: as ?? "operator",
    tool,
    args: { employee_id: id },
    outcome: "ok",
    durationMs: 0,
    requestId: null,
    confidential: false,
  });
}
