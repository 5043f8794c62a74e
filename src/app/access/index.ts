import { HelpdeskError } from "../../common/errors.js";
import { rateLimitStore } from "../../db/counters.js";
import { callerOf } from "../../hr/people/callers.js";
import { type Credential, Credentials, TOKEN_PREFIX } from "../../hr/people/credentials.js";
import type { Employee } from "../../hr/people/employee.js";
import type { Caller } from "../../pipeline/tool.js";
import type { Core } from "../core.js";
import { type IdentityProvider, identityProvider, SignInError } from "./oidc.js";
import { type ServerSettings, serverSettings } from "./settings.js";

export interface Session {
  secret: string;
  expires: Date;
}

const SESSION_MS = 12 * 60 * 60 * 1000;

/** Turns credentials into callers. Each is read from our own records, on every request. */
export class Access {
  readonly settings: ServerSettings;
  readonly oidc: IdentityProvider | undefined;
  readonly #credentials: Credentials;

  constructor(
    readonly core: Core,
    /** LangGraph's own server is in front, and shares among all visitors any cookie that is not Secure. */
    readonly hosted = false,
  ) {
    this.settings = serverSettings(core.config.env);
    this.oidc = this.settings.oidc && identityProvider(this.settings.oidc, core.log);
    this.#credentials = new Credentials(core.database);
  }

  /** An API token, or a JWT of the identity provider, whose audience may be one of `resources`. */
  async byToken(token: string, resources: string[]): Promise<Caller> {
    const id =
      this.oidc && !token.startsWith(TOKEN_PREFIX)
        ? await employeeWith(this.core, await this.oidc.verify(token, resources))
        : (await this.#apiToken(token)).employee_id;
    return currentEmployee(this.core, id);
  }

  /** Undefined once the session has ended. */
  async bySession(secret: string): Promise<Caller | undefined> {
    const session = await this.#credentials.find("session", secret);
    return session && currentEmployee(this.core, session.employee_id);
  }

  async sessionForEmail(verifiedEmail: string): Promise<Session> {
    return this.#startSession(await employeeWith(this.core, verifiedEmail));
  }

  async sessionForToken(secret: string): Promise<Session> {
    const token = await this.#apiToken(secret);
    return this.#startSession(token.employee_id, token);
  }

  async endSession(secret: string): Promise<void> {
    const session = await this.#credentials.find("session", secret);
    if (session) await this.#credentials.revoke(session.id);
  }

  /** Counts a request. Returns the milliseconds to wait, or 0 when it is allowed. */
  count({ id }: Caller): Promise<number> {
    const limit = { calls: this.settings.requestsPerMinute, perSeconds: 60 };
    return rateLimitStore(this.core.database).take(`http:${id}`, limit);
  }

  async #apiToken(token: string): Promise<Credential> {
    const found = await this.#credentials.find("token", token);
    if (found) return found;
    const suspended = await this.#credentials.find("suspended", token);
    throw new SignInError(
      suspended
        ? `This token was suspended when a backup was restored. An operator can run: hrdesk token resume ${suspended.id}`
        : "The token is not valid, or has expired.",
    );
  }

  async #startSession(employee_id: string, token?: Credential): Promise<Session> {
    await currentEmployee(this.core, employee_id);
    const expires_at = Math.min(Date.now() + SESSION_MS, token?.expires_at ?? Infinity);
    const grant = { employee_id, expires_at, token_id: token?.id };
    const { secret } = await this.#credentials.issue("session", grant);
    return { secret, expires: new Date(expires_at) };
  }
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
  if (first && !second) return first.id;
  if (!first && joiner) throw notYet(joiner);
  throw new SignInError(
    first
      ? "Several employees have this email address. Ask HR to correct the records."
      : "No current employee has this email address. Ask HR to check your record.",
  );
}
