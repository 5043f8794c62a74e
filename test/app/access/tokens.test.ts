import { expect, test } from "vitest";
import { Credentials } from "../../../src/hr/people/credentials.js";
import { hrdesk } from "../../support/cli.js";
import { cookieJar } from "../../support/cookie-jar.js";
import { bearer, companyEnv, testServer, tokenFor } from "../../support/server.js";

const post = (url: string, headers: Record<string, string>) =>
  fetch(`${url}/threads`, { method: "POST", headers });

async function browserWith(url: string, token: string) {
  const jar = cookieJar();
  const response = await jar.visit(`${url}/auth/token`, {
    method: "POST",
    body: JSON.stringify({ token }),
  });
  return { response, cookie: jar.header() };
}

test("hrdesk token makes, lists and revokes a token, with the sessions made from it", async () => {
  const { url, env, core } = await testServer({ env: await companyEnv() });
  const { stdout } = await hrdesk(["token", "--as", "E1042", "--label", "laptop"], env);
  expect(stdout).toMatch(/^hrd_[\w-]{43}\n$/);
  const token = stdout.trim();
  const { cookie } = await browserWith(url, ` ${token}\n`);
  expect([(await post(url, bearer(token))).status, (await post(url, { cookie })).status]).toEqual([
    200, 200,
  ]);
  const stored = JSON.stringify(
    await core.database.sql.selectFrom("credentials").selectAll().execute(),
  );
  for (const secret of [token, cookie.split("=")[1]]) expect(stored).not.toContain(secret);

  const [id, ...listed] = (await hrdesk(["token", "list"], env)).stdout.trim().split("\t");
  expect(listed).toEqual(["E1042", expect.stringMatching(/^until \d{4}/), "laptop"]);
  await hrdesk(["token", "revoke", id], env);
  expect([(await post(url, bearer(token))).status, (await post(url, { cookie })).status]).toEqual([
    401, 401,
  ]);
});

test("hrdesk token revoke --as ends all of one person's, and nobody else's", async () => {
  const { env, core } = await testServer({ env: await companyEnv() });
  for (const id of ["E1042", "E1042", "E1043"]) await tokenFor(core, id);
  expect((await hrdesk(["token", "revoke", "--as", "E1042"], env)).stdout).toContain("2");
  expect(await new Credentials(core.database).tokens()).toMatchObject([{ employee_id: "E1043" }]);
});

test("a session is not a token, a token is not a session, and a wrong token is neither", async () => {
  const { url, core } = await testServer({ env: await companyEnv() });
  const token = await tokenFor(core, "E1042");
  const { cookie } = await browserWith(url, token);
  expect((await post(url, bearer(cookie.split("=")[1]))).status).toBe(401);
  expect((await post(url, { cookie: `hrdesk_session=${token}` })).status).toBe(401);
  expect(await browserWith(url, "hrd_wrong")).toMatchObject({
    response: { status: 401 },
    cookie: "",
  });
});

test("a session serves only its own site", async () => {
  const [own, friend] = ["https://hr.example.com", "https://chat.example.com"];
  const { url, core } = await testServer({
    env: await companyEnv({ HRDESK_PUBLIC_URL: `${own}/`, HRDESK_ALLOWED_ORIGINS: friend }),
  });
  const token = await tokenFor(core, "E1042");
  const { response, cookie } = await browserWith(url, token);
  expect(response.headers.getSetCookie()[0]).toMatch(/^__Host-hrdesk_session=.*; Secure/);

  const statusOf = async (headers: Record<string, string>) =>
    (await post(url, { cookie, ...headers })).status;
  expect(await statusOf({ origin: own })).toBe(200);
  for (const origin of ["https://other.example.com", "http://hr.example.com", "null"])
    expect(await statusOf({ origin }), origin).toBe(403);
  expect(await statusOf({ "sec-fetch-site": "same-site" })).toBe(403);
  expect(await statusOf({ origin: "null", "sec-fetch-site": "same-origin" })).toBe(200);
  expect(await statusOf({ origin: friend })).toBe(401);
  const called = await post(url, { origin: friend, ...bearer(token) });
  expect([called.status, called.headers.get("access-control-allow-origin")]).toEqual([200, friend]);
  expect(
    (await fetch(`${url}/auth/logout`, { method: "POST", headers: { cookie, origin: friend } }))
      .status,
  ).toBe(403);
});

test("each person has a rate of their own", async () => {
  const { url, core } = await testServer({ env: await companyEnv({ HRDESK_RATE_LIMIT: "2" }) });
  const statuses = [];
  for (const id of ["E1042", "E1042", "E1043"])
    statuses.push((await post(url, bearer(await tokenFor(core, id)))).status);
  const over = await post(url, bearer(await tokenFor(core, "E1042")));
  expect([...statuses, over.status]).toEqual([200, 200, 200, 429]);
  expect(Number(over.headers.get("retry-after"))).toBeGreaterThan(0);
});

test("tidying drops only what has expired", async () => {
  const { core } = await testServer();
  await Promise.all([tokenFor(core, "E1042", -1), tokenFor(core, "E1043")]);
  await new Credentials(core.database).dropExpired();
  expect(await core.database.sql.selectFrom("credentials").select("employee_id").execute()).toEqual(
    [{ employee_id: "E1043" }],
  );
});
