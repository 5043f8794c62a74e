import { Auth, HTTPException } from "@langchain/langgraph-sdk/auth";
import { isByInterruptId } from "../../agent/interrupts.js";
import type { Run } from "../../agent/state.js";
import type { Access } from "../../app/access/index.js";
import type { Core } from "../../app/core.js";
import { readErasure } from "../../app/erasure/journal.js";
import { HelpdeskError } from "../../common/errors.js";
import { type Fields, isRecord } from "../../common/json.js";
import { callerOf } from "../../hr/people/callers.js";
import type { Caller } from "../../pipeline/tool.js";
import { NOT_SERVED, Refusal, toRefusal } from "../refusals.js";
import { checkDecisions, checkRun, refuseWebhook, withoutParentState } from "../run-request.js";
import { admit, checkOrigin, type Visitor } from "../sign-in.js";
import { SITE_PATH } from "../site.js";

const ID = "[\\w-]+";
const THREAD = `/threads/${ID}`;

/** What `hrdesk serve` has too. An endpoint that LangGraph adds later is closed until named here. */
const API = matcher([
  `GET /assistants/${ID}(/(graph|schemas|subgraphs(/${ID})?))?`,
  `POST /(assistants|threads)/(search|count)`,
  `POST /threads`,
  `(GET|PATCH|DELETE) ${THREAD}`,
  `GET ${THREAD}/(history|state(/${ID})?)`,
  `POST ${THREAD}/(history|state/checkpoint)`,
  `GET ${THREAD}/runs(/${ID}(/(join|stream))?)?`,
  `POST ${THREAD}/runs(/(stream|wait|${ID}/cancel))?`,
]);

const DEBUGGING = matcher([`POST ${THREAD}/(state|copy)`, `POST /assistants/${ID}/versions`]);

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

type Owned = { owner: string };

/** Our sign-in and rules, for LangGraph's server. Whatever is not named here is refused. */
export function hostedAuth(access: Access): Auth<Fields, Member> {
  /** LangGraph's server knows a refusal only as its own exception. */
  function refusing<In, Out>(
    handle: (given: In) => Out | Promise<Out>,
  ): (given: In) => Promise<Out> {
    return async (given) => {
      try {
        return await handle(given);
      } catch (error) {
        const { status, message, headers } = toRefusal(error, access.core.log);
        throw new HTTPException(status, { message, headers });
      }
    };
  }

  return new Auth<Fields, Member>()
    .authenticate(refusing((request: Request) => authenticate(access, request)))
    .on("*", () => false)
    .on(["assistants:read", "assistants:search"], ({ user }) => Boolean(user.employeeId))
    .on(["threads:read", "threads:search", "threads:delete"], ({ user }) => ownedBy(user))
    .on("threads:create", ({ user, value }) => stamp(user, value))
    .on("threads:update", ({ user, value }) => {
      // Metadata and cancellations carry metadata. An update without any is one of the state.
      if (!value.metadata) return user.debugging ? ownedBy(user) : false;
      return stamp(user, value);
    })
    .on(
      "threads:create_run",
      refusing(({ user, value }) => {
        if (user.debugging) refuseWebhook(value.kwargs);
        else restrict(value.kwargs, value.after_seconds);
        forgetHeaders(value.kwargs);
        return stamp(user, value);
      }),
    );
}

async function authenticate(access: Access, request: Request): Promise<Member> {
  const { pathname } = new URL(request.url);
  if (pathname === "/ok" || SITE_PATH.test(pathname)) return STRANGER;
  checkOrigin(access, request);
  const fromStudio = request.headers.get("x-auth-scheme") === "langsmith";
  const member = await toMember(access.core, await admit(access, request), fromStudio);
  const endpoint = `${request.method} ${pathname}`;
  if (API.test(endpoint) || (member.debugging && DEBUGGING.test(endpoint))) return member;
  throw new Refusal(403, NOT_SERVED);
}

function ownedBy(user: Member): Owned {
  if (!user.employeeId) throw new HTTPException(401);
  return { owner: user.identity };
}

/** Marks what is being stored as the user's, over whatever they claimed. */
function stamp(user: Member, value: { metadata?: Fields | null | undefined }): Owned {
  value.metadata = Object.assign(value.metadata ?? {}, { owner: user.identity });
  return ownedBy(user);
}

/** Leaves in the run only what the check understood, for the graph to make its input of. */
function restrict(kwargs: Fields, after_seconds: unknown): void {
  const asked = checkRun(withoutParentState({ ...kwargs, after_seconds }) as Fields);
  // What is pending is not known here, so an answer to a tool's own interrupt must name it.
  if ("resume" in asked && !isByInterruptId(asked.resume)) checkDecisions(asked.resume);
  Object.assign(kwargs, { context: asked.context, input: { asked }, command: null });
  // A parent graph sends its own limit, at which a long turn would fail.
  if (isRecord(kwargs.config)) delete kwargs.config.recursion_limit;
}

/** The server would save every `x-` header with the thread, a proxy's access token among them. */
function forgetHeaders({ config }: Fields): void {
  if (!isRecord(config) || !isRecord(config.configurable)) return;
  for (const name of Object.keys(config.configurable)) {
    if (name.startsWith("x-")) delete config.configurable[name];
  }
}

function matcher(endpoints: string[]): RegExp {
  return new RegExp(`^(${endpoints.join("|")})$`);
}

export async function toMember(
  core: Core,
  { user, anyone }: Visitor,
  fromStudio: boolean,
): Promise<Member> {
  const identity = await identityOf(core, user.id);
  const debugging = anyone && fromStudio;
  return { identity, permissions: [], employeeId: user.id, anyone, debugging };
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
