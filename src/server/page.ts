import { serveStatic } from "@hono/node-server/serve-static";
import { Hono, type MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { packageFile } from "../common/package-file.js";

const SELF = ["'self'"];
const NONE = ["'none'"];

/** The built page. Its screens live in the URL's fragment, so it needs only `/` and `/assets`. */
export function pageRoutes(): Hono {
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
