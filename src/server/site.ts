import { serveStatic } from "@hono/node-server/serve-static";
import { Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import type { Access } from "../app/access/index.js";
import type { Core } from "../app/core.js";
import type { Toolbox } from "../app/toolbox.js";
import { once } from "../common/async.js";
import { parseJson } from "../common/json.js";
import { describeError } from "../common/log.js";
import { packageFile } from "../common/package-file.js";
import type { Caller } from "../pipeline/tool.js";
import { authRoutes } from "./auth-routes.js";
import { portalRoutes } from "./portal.js";
import { answerRefusals, checkSize, Refusal } from "./refusals.js";
import { checkOrigin, ownOrigin, RESOURCE_METADATA, signedIn, type Visited } from "./sign-in.js";

const BODY_MB = 1;
const UPLOAD_MB = 50;
const SELF = ["'self'"];
const NONE = ["'none'"];

/** The paths of `siteApp`. Each of them does its own sign-in, or needs none. */
export const SITE_PATH = /^\/($|(assets|auth|api|mcp|\.well-known)\/)/;

/**
 * All that is served beside the LangGraph API, by `hrdesk serve` and by LangGraph's own server.
 * Its guards also cover the routes that follow it.
 */
export function siteApp(access: Access, toolbox: Toolbox): Hono<Visited> {
  const { core, settings } = access;
  const mcp = mcpHandler(core, toolbox);
  return new Hono<Visited>()
    .onError(answerRefusals(core.log))
    .use(async (c, next) => {
      checkOrigin(access, c.req.raw);
      await next();
      c.res.headers.set("X-Content-Type-Options", "nosniff");
      if (!c.res.headers.has("Cache-Control")) c.res.headers.set("Cache-Control", "no-store");
    })
    .use("/api/*", signedIn(access))
    .use("/mcp/*", signedIn(access))
    .use(limitBody)
    .get(`${RESOURCE_METADATA}/*`, (c) =>
      c.json({
        resource: ownOrigin(access, c.req.raw) + c.req.path.slice(RESOURCE_METADATA.length),
        resource_name: "hrdesk",
        bearer_methods_supported: ["header"],
        ...(settings.oidc && {
          authorization_servers: [settings.oidc.issuer],
          scopes_supported: settings.oidc.scopes,
        }),
      }),
    )
    .all("/mcp/calendar", (c) => mcp("calendar", c.req.raw, c.var.user))
    .all("/mcp/hr", (c) => mcp("hr", c.req.raw, c.var.user))
    .route("/auth", authRoutes(access))
    .route("/api", portalRoutes(core, toolbox))
    .route("/", pageRoutes());
}

const limitBody: MiddlewareHandler = (c, next) => {
  const megabytes = c.req.path.startsWith("/api/import") ? UPLOAD_MB : BODY_MB;
  const maxSize = megabytes * 1024 * 1024;
  const onError = (): never => {
    throw new Refusal(413, `The request may be ${megabytes} MB at most.`);
  };
  // Hono's limit opens the body as a stream: slow, and left unread it stalls the connection.
  if (c.req.header("transfer-encoding")) return bodyLimit({ maxSize, onError })(c, next);
  return Number(c.req.header("content-length")) > maxSize ? onError() : next();
};

/** The built page. Its screens live in the URL's fragment, so it needs only `/` and `/assets`. */
function pageRoutes(): Hono {
  const files = serveStatic({ root: packageFile("dist", "web"), precompressed: true });
  const locked = secureHeaders({
    contentSecurityPolicy: {
      defaultSrc: NONE,
      scriptSrc: SELF,
      styleSrc: SELF,
      imgSrc: SELF,
      connectSrc: SELF,
      formAction: SELF,
      baseUri: NONE,
      frameAncestors: NONE,
    },
    xFrameOptions: "DENY",
    // It would bind every subdomain of the operator's host, which is their proxy's decision.
    strictTransportSecurity: false,
  });
  return new Hono()
    .get("/", locked, cached("no-cache"), files, (c) =>
      c.text("The page is not built. Run: npm run build", 503),
    )
    .get("/assets/*", locked, cached("public, max-age=31536000, immutable"), files, (c) =>
      c.notFound(),
    );
}

function cached(policy: string): MiddlewareHandler {
  return async (c, next) => {
    await next();
    if (c.res.ok) c.header("Cache-Control", policy);
  };
}

type ServerName = "calendar" | "hr";

/** Both MCP servers over streamable HTTP, on both revisions, with no session. `user` has signed in. */
export function mcpHandler(
  core: Core,
  toolbox: Toolbox,
): (name: ServerName, request: Request, user: Caller) => Promise<Response> {
  const load = once(async () => {
    const [{ createMcpHandler }, { calendarServer, hrServer }] = await Promise.all([
      import("@modelcontextprotocol/server"),
      import("../app/mcp-servers/servers.js"),
    ]);
    const servers = {
      calendar: calendarServer(core, toolbox.pipeline),
      hr: hrServer(core, toolbox),
    };
    return { createMcpHandler, servers };
  });
  const onerror = (error: Error): void =>
    core.log.warn({ cause: describeError(error) }, "An MCP request failed");

  return async (name, request, user) => {
    checkSize(parseJson(await request.clone().text()));
    const { createMcpHandler, servers } = await load();
    // An identity that the client claims counts for nothing here.
    return createMcpHandler(() => servers[name](async () => user), { onerror }).fetch(request);
  };
}
