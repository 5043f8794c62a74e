import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { importPolicyBytes } from "../support/handbook.js";
import { freshEnv } from "../support/home.js";
import { calling, startProvider } from "../support/provider.js";
import { companyEnv, testServer } from "../support/server.js";
import { ask, become, button, expectText, link, signIn, useChromium } from "./browser.js";

const visit = useChromium();

/** Another origin on this machine, which notes what it is asked for. */
async function otherSite() {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url!);
    response.setHeader("content-type", "text/html").end("<title>Elsewhere</title>");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked };
}

test("text from users, models, policies and tools stays text", async () => {
  const other = await otherSite();
  const html = `<img src="${other.url}/a.png"><b id="planted">bold</b>`;
  const markdown = `![a picture](${other.url}/b.png) [run](javascript:alert(1)) [out](/auth/login) [the portal](${other.url}/portal)`;
  const provider = await startProvider([
    calling("search_policies", { query: "llama grooming" }),
    calling("raise_ticket", { category: "other", summary: html }),
    { text: `${html}\n\n${markdown}` },
  ]);
  onTestFinished(provider.close);
  const { url, core } = await testServer({
    env: await freshEnv(provider.env),
    settings: { agent: { prefetch: false } },
  });
  const policy = `Llama grooming\n\nLlama grooming is paid for. ${html} ${markdown}`;
  await importPolicyBytes(core, { name: "llamas.txt", bytes: Buffer.from(policy) });

  const page = await visit(url);
  const planted = () => page.locator("main img, dialog img, #planted").count();
  await ask(page, html);
  await expectText(page.getByLabel("Confirmation"), html);
  await button(page, "Approve").click();
  await expectText(page.locator(".prose"), `${html}\n\na picture run out the portal (127.0.0.1:`);
  expect(await page.locator(".prose a").allInnerTexts()).toEqual(["the portal"]);
  await page.getByText("2 tool calls").click();
  await page.getByLabel("Sources").getByRole("button").first().click();
  await expectText(page.getByRole("dialog"), "![a picture]");
  expect(await planted()).toBe(0);
  await page.keyboard.press("Escape");

  await become(page, "E9001");
  await link(page, "Inbox").click();
  await link(page, /HR-0001/).click();
  await expectText(page.locator(".post"), html);
  expect(await planted()).toBe(0);
  expect(other.asked).toEqual([]);
});

test("another origin's page cannot act with the session's cookie", async () => {
  const { url, core } = await testServer({ env: await companyEnv() });
  const page = await visit(url);
  await signIn(page, core, "E1042");
  await expectText(page, "Hello");

  // Another port is the same site, so the browser does send the cookie.
  await page.goto((await otherSite()).url);
  const target = `${url}/api/tools/raise_ticket`;
  const body = {
    args: { category: "other", summary: "Sent from elsewhere" },
    requestId: "elsewhere",
  };
  const [response] = await Promise.all([
    page.waitForResponse(target),
    page.evaluate(
      ([target, body]) =>
        fetch(target, { method: "POST", mode: "no-cors", credentials: "include", body }).then(
          () => {},
        ),
      [target, JSON.stringify(body)],
    ),
  ]);
  expect(response.status()).toBe(403);
  await page.goto(`${url}/#/tickets`);
  await expectText(page, "No tickets yet");
});

test("the chat page, with all that it loads, is under 250 KB gzipped", async ({ annotate }) => {
  const page = await visit((await testServer()).url);
  await ask(page, "Show my latest payslip");
  await expectText(page, "Effect on net");
  const sizes = await page.evaluate(() =>
    (performance.getEntries() as PerformanceResourceTiming[])
      .filter(({ initiatorType }) => initiatorType && initiatorType !== "fetch")
      .map(({ encodedBodySize }) => encodedBodySize),
  );
  const bytes = sizes.reduce((sum, size) => sum + size);
  await annotate(`${bytes} bytes in ${sizes.length} files`);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(250_000);
});
