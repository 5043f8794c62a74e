import type { Run } from "../../agent/state.js";
import type { Core } from "../../app/core.js";
import { readErasure } from "../../app/erasure/journal.js";
import { HelpdeskError } from "../../common/errors.js";
import { callerOf } from "../../hr/people/callers.js";
import type { Caller } from "../../pipeline/tool.js";
import type { Visitor } from "../context.js";

/** The user object of LangGraph's server. It is saved with each thread, so it holds no secret. */
export interface Member {
  identity: string;
  permissions: string[];
  employeeId?: string;
  anyone?: boolean;
  /** Studio on the demo company, where it may fork, pause and edit its own threads. */
  debugging?: boolean;
}

/** Lets a request through to the site, which does its own sign-in. It may do nothing else. */
export const STRANGER: Member = { identity: "stranger", permissions: [] };

export async function toMember(
  core: Core,
  { user, anyone }: Visitor,
  fromStudio: boolean,
): Promise<Member> {
  const identity = await identityOf(core, user.id);
  return {
    identity,
    permissions: [],
    employeeId: user.id,
    anyone,
    debugging: anyone && fromStudio,
  };
}

/** That server keeps its threads when an id passes to someone else: from the demo, or after an erasure. */
async function identityOf({ demo, database }: Core, employeeId: string): Promise<string> {
  const erasure = await readErasure(database, employeeId);
  return `${demo ? "demo" : "employee"}${erasure ? `-${erasure.epoch}` : ""}:${employeeId}`;
}

/** Who a run is for: whom the server authenticated, whatever the client put in its context. */
export async function callerOfRun(core: Core, { serverInfo, context }: Run): Promise<Caller> {
  const { identity, employeeId, anyone } = (serverInfo?.user ?? STRANGER) as Member;
  if (!employeeId || identity !== (await identityOf(core, employeeId))) {
    throw new HelpdeskError("forbidden", "Nobody of this company is signed in.");
  }
  return callerOf(core, (anyone && context?.as) || employeeId);
}
