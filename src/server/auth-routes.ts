import { type Context, Hono } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { CookieOptions } from "hono/utils/cookie";
import { z } from "zod";
import type { Access, Session } from "../app/access/index.js";
import { SignInError } from "../app/access/oidc.js";
import { isLoopback } from "../app/access/settings.js";
import { parseJson } from "../common/json.js";
import { describeError } from "../common/log.js";
import { bodyOf, Refusal } from "./refusals.js";
import { cookieName, identify, isForeign, isHttps, ownOrigin } from "./sign-in.js";

const LOGIN_SECONDS = 600;

const attemptSchema = z.object({ state: z.string(), nonce: z.string(), verifier: z.string() });

/**
 * How a browser gets, reads and ends its session. Mounted at /auth. No response sets two cookies,
 * because LangGraph's Agent Server would join them into one.
 */
export function authRoutes(access: Access): Hono {
  const { core, oidc } = access;
  const sessionCookie = cookieName(access, "session");
  const loginCookie = cookieName(access, "login");
  const cookie: CookieOptions = {
    httpOnly: true,
    sameSite: "Lax",
    secure: access.hosted || isHttps(access),
  };
  const callbackUrl = (c: Context): string => `${ownOrigin(access, c.req.raw)}/auth/callback`;

  /** A browser would drop the cookie in silence: over plain HTTP it keeps a Secure one on loopback only. */
  function checkCookiesWork(c: Context): void {
    const origin = access.settings.publicOrigin ?? c.req.header("origin") ?? "";
    if (!access.hosted || !origin.startsWith("http:") || isLoopback(new URL(origin).hostname))
      return;
    throw new Refusal(
      403,
      "Behind LangGraph's server, a browser can sign in over HTTPS only. Serve it that way, and set HRDESK_PUBLIC_URL.",
    );
  }

  function keep(c: Context, { secret, expires }: Session): void {
    // A proxy may end TLS though HRDESK_PUBLIC_URL does not say so.
    const secure = cookie.secure || c.req.header("origin")?.startsWith("https:");
    setCookie(c, sessionCookie, secret, { ...cookie, secure, expires });
  }

  return new Hono()
    .use(async (c, next) => {
      if (isForeign(access, c.req.raw))
        throw new Refusal(403, "Other sites cannot sign in or out.");
      await next();
    })
    .get("/session", async (c) => {
      const user = await identify(access, c.req.raw).then(
        ({ user: { id, name, roles, today } }) => ({ id, name, roles, today }),
        (error: unknown) => (error instanceof SignInError ? null : Promise.reject(error)),
      );
      const withoutProvider = core.demo ? null : "token";
      return c.json({ user, demo: core.demo, signIn: oidc ? "oidc" : withoutProvider });
    })
    .get("/login", async (c) => {
      if (!oidc) return c.redirect("/");
      checkCookiesWork(c);
      const { url, attempt } = await oidc.begin(callbackUrl(c));
      setCookie(c, loginCookie, JSON.stringify(attempt), { ...cookie, maxAge: LOGIN_SECONDS });
      return c.redirect(url);
    })
    .get("/callback", async (c) => {
      // This cookie is left to expire. The issuer takes its code only once.
      const attempt = attemptSchema.safeParse(parseJson(getCookie(c, loginCookie) ?? ""));
      try {
        if (!oidc || !attempt.success) throw new SignInError("This sign-in has expired.");
        const callback = new URL(callbackUrl(c) + new URL(c.req.url).search);
        keep(c, await access.sessionForEmail(await oidc.finish(callback, attempt.data)));
        return c.redirect("/");
      } catch (error) {
        if (!(error instanceof SignInError)) throw error;
        core.log.warn({ cause: describeError(error.cause ?? error.message) }, "A sign-in failed");
        return c.text(
          `${error.message}\nTry again at ${ownOrigin(access, c.req.raw)}/auth/login`,
          401,
        );
      }
    })
    .post("/token", async (c) => {
      if (oidc) throw new Refusal(403, "Sign in with your company account.");
      checkCookiesWork(c);
      const { token } = await bodyOf(c, z.object({ token: z.string().trim() }));
      keep(c, await access.sessionForToken(token));
      return c.json({ ok: true });
    })
    .post("/logout", async (c) => {
      await access.endSession(getCookie(c, sessionCookie) ?? "");
      deleteCookie(c, sessionCookie, cookie);
      return c.json({ ok: true });
    });
}
