import { generateKeyPair, UnsecuredJWT } from "jose";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { DEMO_PEOPLE } from "../../../src/hr/people/demo.js";
import { cookieJar } from "../../support/cookie-jar.js";
import { freshEnv } from "../../support/home.js";
import { AUDIENCE, logInAt, type SecretWays, startOidc } from "../../support/oidc.js";
import {
  bearer,
  companyEnv,
  spawnServer,
  startServer,
  testServer,
  tokenFor,
} from "../../support/server.js";

let oidc: Awaited<ReturnType<typeof startOidc>>;
let server: Awaited<ReturnType<typeof startServer>>;

beforeAll(async () => {
  oidc = await startOidc();
  server = await startServer({ env: await companyEnv(oidc.env) });
  const twin = (id: string, email: string, status: "active" | "left") => ({
    ...DEMO_PEOPLE[0],
    id,
    email,
    status,
  });
  await server.core.database.sql
    .insertInto("employees")
    .values([
      twin("L1", "gone@example.com", "left"),
      twin("A0", "priya@example.com", "left"),
      twin("T1", "shared@example.com", "active"),
      twin("T2", "shared@example.com", "active"),
    ])
    .execute();
});
afterAll(async () => {
  await server.close();
  oidc.close();
});

const logIn = (email: string) => logInAt(server.url, email);

const statusWith = async (headers: Record<string, string>, url = server.url) =>
  (await fetch(`${url}/threads`, { method: "POST", headers })).status;

test("a browser signs in at the provider, works, and signs out", async () => {
  const { visit, callback, session, header } = await logIn("Kavita@Example.com");
  expect(await session()).toEqual({ user: null, demo: false, signIn: "oidc" });
  const back = await visit(callback);
  expect(back.headers.get("location")).toBe("/");
  expect(back.headers.getSetCookie().at(-1)).toMatch(/^hrdesk_session=.*; HttpOnly; SameSite=Lax/);
  expect(await session()).toMatchObject({
    user: { id: "E1001", roles: ["employee", "manager"], today: "2026-10-01" },
  });

  const cookie = header();
  expect(await statusWith({ cookie, origin: server.url })).toBe(200);
  await visit(`${server.url}/auth/logout`, { method: "POST" });
  expect(await statusWith({ cookie })).toBe(401);
});

test.each([
  ["unverified.priya@example.com", "no verified email"],
  ["stranger@example.com", "No current employee"],
  ["gone@example.com", "No current employee"],
  ["shared@example.com", "Several employees"],
])("%s is told why there is no way in", async (email, reason) => {
  const { visit, callback, session } = await logIn(email);
  const back = await visit(callback);
  expect([back.status, await back.text()]).toEqual([401, expect.stringContaining(reason)]);
  expect(await session()).toMatchObject({ user: null });
});

test("the way back works only in the browser that set out", async () => {
  const [mine, theirs] = [await logIn("priya@example.com"), await logIn("arjun@example.com")];
  expect((await cookieJar().visit(theirs.callback)).status).toBe(401);
  expect((await mine.visit(theirs.callback)).status).toBe(401);
  expect(await mine.session()).toMatchObject({ user: null });
});

test("a JWT names its employee by email, and its roles count for nothing", async () => {
  const headers = bearer(await oidc.jwt("priya@example.com", { roles: ["hr"], sub: "E9001" }));
  expect(await (await fetch(`${server.url}/auth/session`, { headers })).json()).toMatchObject({
    user: { id: "E1042", roles: ["employee"] },
  });
});

test.each<[string, object, number]>([
  ["Entra's mark of a verified address", { email_verified: undefined, xms_edov: true }, 200],
  ["that mark as text", { email_verified: undefined, xms_edov: "1" }, 200],
  ["that mark denied, as text", { email_verified: undefined, xms_edov: "0" }, 401],
  ["an address verified in text", { email_verified: "true" }, 200],
  ["an address unverified in text", { email_verified: "false", xms_edov: true }, 401],
  ["our audience among others", { aud: ["other", AUDIENCE] }, 200],
  ["another issuer", { iss: "https://other.example" }, 401],
  ["another audience", { aud: "other" }, 401],
  ["a past expiry", { exp: Date.now() / 1000 - 60 }, 401],
  ["no expiry", { exp: undefined }, 401],
  ["an unverified address", { email_verified: false }, 401],
  ["no word on its address", { email_verified: undefined }, 401],
  ["a leaver's address", { email: "gone@example.com" }, 401],
])("a JWT with %s", async (_, claims, status) => {
  expect(await statusWith(bearer(await oidc.jwt("priya@example.com", claims)))).toBe(status);
});

test("a JWT under another key, or none, is refused", async () => {
  const { privateKey } = await generateKeyPair("RS256");
  const claims = {
    iss: oidc.issuer,
    aud: AUDIENCE,
    email: "priya@example.com",
    email_verified: true,
  };
  for (const token of [
    await oidc.jwt("priya@example.com", {}, privateKey),
    new UnsecuredJWT(claims).setExpirationTime("1h").encode(),
    "junk",
  ]) {
    expect(await statusWith(bearer(token))).toBe(401);
  }
});

test("API tokens still work, but make no browser session", async () => {
  const token = await tokenFor(server.core, "E1042");
  expect(await statusWith(bearer(token))).toBe(200);
  expect(
    (await fetch(`${server.url}/auth/token`, { method: "POST", body: JSON.stringify({ token }) }))
      .status,
  ).toBe(403);
});

test("an MCP client is told where to sign in", async () => {
  const refused = await fetch(`${server.url}/mcp/hr`, { method: "POST" });
  const [, metadataUrl] = /resource_metadata="(.+)"/.exec(
    refused.headers.get("www-authenticate")!,
  )!;
  expect(await (await fetch(metadataUrl)).json()).toMatchObject({
    resource: `${server.url}/mcp/hr`,
    authorization_servers: [oidc.issuer],
  });
});

test("with a provider, even the demo company needs sign-in", async () => {
  const { url } = await testServer({ env: await freshEnv(oidc.env) });
  expect(await statusWith({ cookie: "hrdesk_as=E1042" }, url)).toBe(401);
  expect(await statusWith(bearer(await oidc.jwt("priya@example.com")), url)).toBe(200);
});

test("a provider that is down is an outage, not a bad token", async () => {
  const down = await startOidc();
  const token = await down.jwt("priya@example.com");
  down.close();
  const { url, core } = await testServer({ env: await companyEnv(down.env) });
  expect(await statusWith(bearer(token), url)).toBe(503);
  expect(await statusWith(bearer(await tokenFor(core, "E1042")), url)).toBe(200);
});

test("HRDESK_OIDC_TRUST_EMAIL takes the issuer's word, and the log names the setting behind a refusal", async () => {
  const strict = await spawnServer({
    ...server.env,
    HRDESK_LOG: "warn",
    HRDESK_OIDC_CLIENT_SECRET: "expired",
  });
  onTestFinished(async () => void (await strict.stop()));
  const headers = bearer(await oidc.jwt("unverified.priya@example.com"));
  expect(await statusWith(headers, strict.url)).toBe(401);
  await expect.poll(() => strict.output.join("")).toContain("HRDESK_OIDC_TRUST_EMAIL=1");
  const refused = await logInAt(strict.url, "priya@example.com");
  expect((await refused.visit(refused.callback)).status).toBe(401);
  await expect.poll(() => strict.output.join("")).toContain("HRDESK_OIDC_CLIENT_SECRET");

  const trusting = { ...server.env, HRDESK_OIDC_TRUST_EMAIL: "1" };
  const { url } = await testServer({ env: trusting });
  expect(await statusWith(headers, url)).toBe(200);
  const { visit, callback, session } = await logInAt(url, "unverified.priya@example.com");
  await visit(callback);
  expect(await session()).toMatchObject({ user: { id: "E1042" } });

  const HRDESK_OIDC_ISSUER = "https://login.example.com/common/v2.0";
  await expect(testServer({ env: { ...trusting, HRDESK_OIDC_ISSUER } })).rejects.toThrow(
    "your own tenant",
  );
});

const [BASIC, POST] = ["client_secret_basic", "client_secret_post"] as const;
const METHODS = "token_endpoint_auth_methods_supported";

test.each<[SecretWays, string[]]>([
  [{ takes: [BASIC], registered: BASIC }, [BASIC, BASIC]],
  [{ takes: [POST], registered: POST }, [POST, POST]],
  [{ takes: [POST, BASIC], registered: BASIC }, [BASIC, BASIC]],
  [{ takes: [POST, BASIC], registered: POST }, [BASIC, POST, POST]],
  [{ unlisted: [METHODS], registered: BASIC }, [BASIC, BASIC]],
  [{ unlisted: [METHODS], registered: POST }, [BASIC, POST, POST]],
])("two people sign in where the client's secret is taken as %j", async (ways, sent) => {
  const issuer = await startOidc(ways);
  onTestFinished(issuer.close);
  const { url } = await testServer({ env: { ...server.env, ...issuer.env } });
  for (const email of ["priya@example.com", "arjun@example.com"]) {
    const { visit, callback } = await logInAt(url, email);
    expect((await visit(callback)).status).toBe(302);
  }
  expect(issuer.secretsSent).toEqual(sent);
});

test("a JWT may name the resource that we advertise, and is then good for that one alone", async () => {
  const own = "https://hr.example.com";
  const HRDESK_OIDC_SCOPES = `${own}/mcp/hr/use, email`;
  const { url } = await testServer({
    env: { ...server.env, HRDESK_PUBLIC_URL: own, HRDESK_OIDC_SCOPES },
  });
  const advertised = await (
    await fetch(`${url}/.well-known/oauth-protected-resource/mcp/hr`)
  ).json();
  expect(advertised.scopes_supported).toEqual([`${own}/mcp/hr/use`, "email"]);

  async function admits(target: string, aud: string, headers = {}) {
    const token = bearer(await oidc.jwt("priya@example.com", { aud }));
    return (
      (await fetch(target, { method: "POST", headers: { ...token, ...headers } })).status !== 401
    );
  }
  expect(await admits(`${url}/mcp/hr`, advertised.resource)).toBe(true);
  expect(await admits(`${url}/mcp/calendar`, advertised.resource)).toBe(false);
  expect(await admits(`${url}/threads`, advertised.resource)).toBe(false);
  expect(await admits(`${url}/threads`, `${own}/`)).toBe(true);
  expect(await admits(`${url}/mcp/hr`, `${url}/mcp/hr`)).toBe(false);

  const local = `${server.url}/mcp/hr`;
  expect(await admits(local, local)).toBe(true);
  expect(await admits(local, local, { "x-forwarded-for": "proxy" })).toBe(false);
});

test("a session and a JWT end with their owner's last day, and a joiner is told their first", async () => {
  const { visit, callback, header } = await logIn("arjun@example.com");
  await visit(callback);
  const ways = [{ cookie: header() }, bearer(await oidc.jwt("arjun@example.com"))];
  async function statusesWith(dates: { leaving_date: string | null; hire_date?: string }) {
    await server.core.database.sql
      .updateTable("employees")
      .set(dates)
      .where("email", "=", "arjun@example.com")
      .execute();
    return Promise.all(ways.map((headers) => statusWith(headers)));
  }
  expect(await statusesWith({ leaving_date: "2026-10-01" })).toEqual([200, 200]);
  expect(await statusesWith({ leaving_date: "2026-09-30" })).toEqual([401, 401]);
  expect(await statusesWith({ leaving_date: null, hire_date: "2026-11-02" })).toEqual([401, 401]);
  const early = await logIn("arjun@example.com");
  expect(await (await early.visit(early.callback)).text()).toContain("first day, 2026-11-02");
});
