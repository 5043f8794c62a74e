import type { MiddlewareHandler } from "hono";
import { parse } from "hono/utils/cookie";
import { type Access, findCaller } from "../app/access/index.js";
import { SignInError } from "../app/access/oidc.js";
import { isLoopback } from "../app/access/settings.js";
import { callerOf } from "../hr/people/callers.js";
import type { Caller } from "../pipeline/tool.js";
import { Refusal } from "./refusals.js";

export const RESOURCE_METADATA = "/.well-known/oauth-protected-resource";

// LangGraph's SDK sends the LangSmith key in its environment to every server, unasked.
const LANGSMITH_KEY = /^(lsv2_|ls__)/;
const PROXY_HEADER = /^(forwarded|via|x-real-ip|x-forwarded-.*)$/;

export interface Visitor {
  user: Caller;
  /** On the demo company, with no credential and nobody picked: they may ask as any person. */
  anyone: boolean;
}

/** The Hono environment of every route behind sign-in. */
export type Visited = { Variables: Visitor };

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
  // Only on the demo company, with no identity provider, does nobody have to sign in.
  if (!access.core.demo || access.oidc)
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

/** The server's origin, as its users know it. */
export function ownOrigin({ settings }: Access, request: Request): string {
  return settings.publicOrigin ?? new URL(request.url).origin;
}

/** Whether a browser sent the request for another site's page. Following a link does not count. */
export function isForeign({ settings }: Access, request: Request): boolean {
  const site = request.headers.get("sec-fetch-site");
  // The browser's own word, which holds behind any proxy. Over plain HTTP it gives none.
  if (site === "same-origin") return false;
  const origin = request.headers.get("origin");
  if (origin === null) return site !== null && request.method !== "GET";
  // Behind a proxy that ends TLS the scheme differs, so the host alone is compared.
  const sameHost = URL.canParse(origin) && new URL(origin).host === new URL(request.url).host;
  return settings.publicOrigin ? origin !== settings.publicOrigin : !sameHost;
}

/** Addressed to this machine, through no proxy. One on this machine brings the network to loopback. */
export function isLocal({ url, headers }: Request): boolean {
  const proxied = [...headers.keys()].some((name) => PROXY_HEADER.test(name));
  return isLoopback(new URL(url).hostname) && !proxied;
}

export function checkOrigin(access: Access, request: Request): void {
  // A hostile page can point its own name at 127.0.0.1, and would then be the demo's own origin.
  if (access.core.demo && !isLocal(request)) {
    throw new Refusal(403, "The demo company is served on localhost only, and through no proxy.");
  }
  const origin = request.headers.get("origin") ?? "";
  if (isForeign(access, request) && !access.settings.allowedOrigins.includes(origin)) {
    throw new Refusal(
      403,
      "Requests from other sites are refused. If this one is yours, set HRDESK_PUBLIC_URL or HRDESK_ALLOWED_ORIGINS.",
    );
  }
}
