import type { MiddlewareHandler } from "hono";
import { parse } from "hono/utils/cookie";
import { type Access, findCaller } from "../app/access/index.js";
import { SignInError } from "../app/access/oidc.js";
import { callerOf } from "../hr/people/callers.js";
import type { Visited, Visitor } from "./context.js";
import { isForeign, isLocal, ownOrigin } from "./origins.js";
import { Refusal } from "./refusals.js";

export const RESOURCE_METADATA = "/.well-known/oauth-protected-resource";

// LangGraph's SDK sends the LangSmith key in its environment to every server, unasked.
const LANGSMITH_KEY = /^(lsv2_|ls__)/;

export function isHttps({ settings }: Access): boolean {
  return settings.publicOrigin?.startsWith("https:") ?? false;
}

/** Over HTTPS, the prefix keeps a sibling subdomain from planting the cookie. */
export function cookieName(access: Access, purpose: "session" | "login"): string {
  return `${isHttps(access) ? "__Host-" : ""}hrdesk_${purpose}`;
}

export function tokenIn({ headers }: Request): string | undefined {
  const authorization = headers.get("authorization");
  if (authorization !== null) return authorization.replace(/^Bearer\s+/i, "");
  const key = headers.get("x-api-key");
  return key === null || LANGSMITH_KEY.test(key) ? undefined : key;
}

/** Who made the request. A token is checked even on the demo company. */
export async function identify(access: Access, request: Request): Promise<Visitor> {
  const token = tokenIn(request);
  if (token !== undefined)
    return { user: await access.byToken(token, resourcesOf(access, request)), anyone: false };

  // Browsers attach cookies to other sites' requests too, where they prove nothing.
  const cookies = isForeign(access, request) ? {} : parse(request.headers.get("cookie") ?? "");
  const session = cookies[cookieName(access, "session")];
  const user = session && (await access.bySession(session));
  if (user) return { user, anyone: false };
  if (!access.open)
    throw new SignInError("Sign in, or send a token as Authorization: Bearer <token>.");

  const [id] = /^\w+$/.exec(cookies.hrdesk_as ?? "") ?? [];
  const picked = id && (await findCaller(access.core, id));
  return { user: picked || (await callerOf(access.core, undefined)), anyone: !picked };
}

/** Signs the request in and counts it against its person's rate. */
export async function admit(access: Access, request: Request): Promise<Visitor> {
  const visitor = await identify(access, request).catch((error: unknown) => {
    if (!(error instanceof SignInError)) throw error;
    throw new Refusal(401, error.message, { "WWW-Authenticate": challenge(access, request) });
  });
  const seconds = Math.ceil((await access.count(visitor.user)) / 1000);
  if (seconds === 0) return visitor;
  throw new Refusal(429, `Too many requests. Try again in ${seconds} s.`, {
    "Retry-After": String(seconds),
  });
}

/** Tells an MCP client where to learn how to sign in (RFC 9728). */
function challenge(access: Access, request: Request): string {
  return `Bearer resource_metadata="${ownOrigin(access, request)}${RESOURCE_METADATA}${resourcePath(request)}"`;
}

/** Each MCP server is a resource of its own. All else is the site. */
function resourcePath({ url }: Request): string {
  const { pathname } = new URL(url);
  return pathname.startsWith("/mcp/") ? pathname : "";
}

/** The advertised resources that cover a request, which a JWT may name as its audience (RFC 8707). */
function resourcesOf(access: Access, request: Request): string[] {
  // The Host header is the sender's own word, and could name the site that a token was meant for.
  if (!access.settings.publicOrigin && !isLocal(request)) return [];
  return ["", "/", resourcePath(request)].map((path) => ownOrigin(access, request) + path);
}

export function signedIn(access: Access): MiddlewareHandler<Visited> {
  return async (c, next) => {
    const { user, anyone } = await admit(access, c.req.raw);
    c.set("user", user);
    c.set("anyone", anyone);
    await next();
  };
}
