import type { Access } from "../app/access/index.js";
import { isLoopback } from "../app/access/settings.js";
import { Refusal } from "./refusals.js";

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

/** Whether a proxy says that it passed the request on. One on this machine brings the network to loopback. */
export function isProxied({ headers }: Request): boolean {
  return [...headers.keys()].some((name) =>
    /^(forwarded|via|x-real-ip|x-forwarded-.*)$/.test(name),
  );
}

/** Addressed to this machine, through no proxy. */
export function isLocal(request: Request): boolean {
  return isLoopback(new URL(request.url).hostname) && !isProxied(request);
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
