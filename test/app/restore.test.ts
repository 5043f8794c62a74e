import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hrdesk } from "../support/cli.js";
import { cookieJar } from "../support/cookie-jar.js";
import { testDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";
import { bearer, companyEnv, testServer, tokenFor } from "../support/server.js";

const post = (url: string, headers: Record<string, string>) =>
  fetch(`${url}/threads`, { method: "POST", headers });

test("a restore ends every session, and no token works until the operator says that it should", async () => {
  const source = await testServer({ env: await companyEnv() });
  const [stolen, payroll] = [
    await tokenFor(source.core, "E1042"),
    await tokenFor(source.core, "E9001"),
  ];
  const browser = cookieJar();
  await browser.visit(`${source.url}/auth/token`, {
    method: "POST",
    body: JSON.stringify({ token: payroll }),
  });
  const ways = [{ cookie: browser.header() }, bearer(stolen), bearer(payroll)];
  const statusesAt = (url: string) =>
    Promise.all(ways.map(async (way) => (await post(url, way)).status));
  const file = join(source.env.HRDESK_HOME, "backup.gz");
  await hrdesk(["backup", file], source.env);
  expect(await statusesAt(source.url)).toEqual([200, 200, 200]);

  const [recovered, moved] = [await freshEnv(), await freshEnv()];
  const outputs = await Promise.all([
    hrdesk(["restore", file], recovered),
    hrdesk(["restore", file, "--keep-tokens"], moved),
  ]);
  for (const { stdout } of outputs) expect(stdout).toMatch(/^\w+\tE1042\t.*\n\w+\tE9001\t/m);
  expect(await statusesAt((await testServer({ env: moved })).url)).toEqual([401, 200, 200]);

  const { url } = await testServer({ env: recovered });
  expect(await statusesAt(url)).toEqual([401, 401, 401]);
  const { message } = await (await post(url, bearer(payroll))).json();
  await hrdesk(message.split("run: hrdesk ")[1].split(" "), recovered);
  expect(await statusesAt(url)).toEqual([401, 401, 200]);
});

test("a case from an older backup keeps the handlers of that backup, and not ones named since", async () => {
  const env = await freshEnv();
  const settings = { confidential: { handlers: ["E9002", "E9001"] } };
  writeFileSync(join(env.HRDESK_HOME, "hrdesk.json"), JSON.stringify(settings));
  await hrdesk(["restore", "test/fixtures/stored/1/backup.gz"], env);
  const desk = await testDesk({ env });
  const queueOf = async (as: string) =>
    JSON.stringify(await desk.callTool("get_cases", {}, { as }));
  expect(await queueOf("E9002")).toContain("confidential matter");
  expect(await queueOf("E9001")).not.toContain("confidential matter");
});
