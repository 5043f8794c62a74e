import { HelpdeskError } from "../../common/errors.js";
import { rateLimitStore } from "../../db/rate-limits.js";
import { callerOf } from "../../hr/people/callers.js";
import { type Credential, credentialStore, TOKEN_PREFIX } from "../../hr/people/credentials.js";
import type { Employee } from "../../hr/people/employee.js";
import type { Caller } from "../../pipeline/tool.js";
import type { Core } from "../core.js";
import { type IdentityProvider, identityProvider, SignInError } from "./oidc.js";
import { type ServerSettings, serverSettings } from "./settings.js";

export interface Session {
  secret: string;
  expires: Date;
}

/** Turns credentials into callers. Each is read from our own records, on every request. */
export interface Access {
  readonly core: Core;
  readonly settings: ServerSettings;
  readonly oidc: IdentityProvider | undefined;
  /** Nobody has to sign in: the demo company, with no identity provider. */
  readonly open: boolean;
  /** LangGraph's own server is in front, and shares among all visitors any cookie that is not Secure. */
  readonly hosted: boolean;
  /** An API token, or a JWT of the identity provider, whose audience may be one of `resources`. */
  byToken(token: string, resources: string[]): Promise<Caller>;
  /** Undefined once the session has ended. */
  bySession(secret: string): Promise<Caller | undefined>;
  sessionForEmail(verifiedEmail: string): Promise<Session>;
  sessionForToken(token: string): Promise<Session>;
  endSession(secret: string): Promise<void>;
  /** Counts a request. Returns the milliseconds to wait, or 0 when it is allowed. */
  count(user: Caller): Promise<number>;
}

const SESSION_MS = 12 * 60 * 60 * 1000;

export function openAccess(core: Core, host?: { allowedOrigins: string[] }): Access {
  const settings = serverSettings(core.config.env);
  settings.allowedOrigins.push(...(host?.allowedOrigins ?? []));
  const oidc = settings.oidc && identityProvider(settings.oidc, core.log);
  const credentials = credentialStore(core.database);
  const limiter = rateLimitStore(core.database);

  async function apiToken(token: string): Promise<Credential> {
    const found = await credentials.find("token", token);
    if (found) return found;
    const suspended = await credentials.find("suspended", token);
    throw new SignInError(
      suspended
        ? `This token was suspended when a backup was restored. An operator can run: hrdesk token resume ${suspended.id}`
        : "The token is not valid, or has expired.",
    );
  }

  async function startSession(employee_id: string, token?: Credential): Promise<Session> {
    await currentEmployee(core, employee_id);
    const expires_at = Math.min(Date.now() + SESSION_MS, token?.expires_at ?? Infinity);
    const grant = { employee_id, expires_at, token_id: token?.id };
    const { secret } = await credentials.issue("session", grant);
    return { secret, expires: new Date(expires_at) };
  }

  return {
    core,
    settings,
    oidc,
    open: core.demo && !oidc,
    hosted: Boolean(host),
    async byToken(token, resources) {
      const id =
        oidc && !token.startsWith(TOKEN_PREFIX)
          ? await employeeWith(core, await oidc.verify(token, resources))
          : (await apiToken(token)).employee_id;
      return currentEmployee(core, id);
    },
    async bySession(secret) {
      const session = await credentials.find("session", secret);
      return session && currentEmployee(core, session.employee_id);
    },
    sessionForEmail: async (email) => startSession(await employeeWith(core, email)),
    async sessionForToken(secret) {
      const token = await apiToken(secret);
      return startSession(token.employee_id, token);
    },
    async endSession(secret) {
      const session = await credentials.find("session", secret);
      if (session) await credentials.revoke(session.id);
    },
    count: (user) =>
      limiter.take(`http:${user.id}`, { calls: settings.requestsPerMinute, perSeconds: 60 }),
  };
}

/** Undefined for a leaver, and for an id that nobody has. */
export function findCaller(core: Core, id: string): Promise<Caller | undefined> {
  return callerOf(core, id).catch((error: unknown) => {
    if (error instanceof HelpdeskError) return undefined;
    throw error;
  });
}

async function currentEmployee(core: Core, id: string): Promise<Caller> {
  const caller = await findCaller(core, id);
  if (caller) return caller;
  const employee = await core.people.byId(id);
  throw employee?.status === "joining"
    ? notYet(employee)
    : new SignInError("This account is not a current employee's.");
}

function notYet({ hireDate }: Employee): SignInError {
  return new SignInError(`You can sign in from your first day, ${hireDate}.`);
}

/** A leaver's address may have passed to a new starter, so only current employees count. */
async function employeeWith({ people }: Core, email: string): Promise<string> {
  const holders = await people.byEmail(email);
  const [first, second] = holders.filter(({ status }) => status === "active");
  const joiner = holders.find(({ status }) => status === "joining");
  if (!first && joiner) throw notYet(joiner);
  if (!first)
    throw new SignInError(
      "No current employee has this email address. Ask HR to check your record.",
    );
  if (second)
    throw new SignInError(
      "Several employees have this email address. Ask HR to correct the records.",
    );
  return first.id;
}
