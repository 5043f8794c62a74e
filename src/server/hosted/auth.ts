import { Auth, HTTPException } from "@langchain/langgraph-sdk/auth";
import type { Access } from "../../app/access/index.js";
import { type Fields, isRecord } from "../../common/json.js";
import { checkOrigin } from "../origins.js";
import { Refusal, toRefusal } from "../refusals.js";
import { type Answer, checkRun, refuseWebhook } from "../run-request.js";
import { admit } from "../sign-in.js";
import { type Member, STRANGER, toMember } from "./member.js";
import { audienceOf } from "./paths.js";

type Owned = { owner: string };

const CLOSED = "hrdesk does not serve this. See docs/api.md.";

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
  const audience = audienceOf(request);
  if (audience === "public") return STRANGER;
  checkOrigin(access, request);
  const fromStudio = request.headers.get("x-auth-scheme") === "langsmith";
  const member = await toMember(access.core, await admit(access, request), fromStudio);
  if (audience === "members" || (audience === "debuggers" && member.debugging)) return member;
  throw new Refusal(403, CLOSED);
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

/** Leaves in the run only what the check understood. */
function restrict(kwargs: Fields, after_seconds: unknown): void {
  const asked = checkRun({ ...kwargs, after_seconds });
  kwargs.context = asked.context;
  kwargs.input =
    "message" in asked ? { messages: [{ type: "human", content: asked.message }] } : null;
  kwargs.command = "resume" in asked ? { resume: toResume(asked.resume) } : null;
}

function toResume(answers: Answer[]): Fields {
  return Object.fromEntries(
    answers.map(({ interruptId, decisions }) =>
      interruptId ? [interruptId, { decisions }] : ["decisions", decisions],
    ),
  );
}

/** The server would save every `x-` header with the thread, a proxy's access token among them. */
function forgetHeaders({ config }: Fields): void {
  if (!isRecord(config) || !isRecord(config.configurable)) return;
  for (const name of Object.keys(config.configurable)) {
    if (name.startsWith("x-")) delete config.configurable[name];
  }
}
