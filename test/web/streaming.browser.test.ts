import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { freshEnv } from "../support/home.js";
import { type Script, startProvider } from "../support/provider.js";
import { testServer } from "../support/server.js";
import { ask, button, link, expectText, useChromium } from "./browser.js";

const visit = useChromium();

const LONG = `First word. ${Array.from({ length: 60 }, (_, at) => `w${at}`).join(" ")} Last word.`;

async function scriptedServer(script: Script) {
  const provider = await startProvider(script);
  const server = await testServer({ env: await freshEnv(provider.env) });
  onTestFinished(provider.close);
  return { ...server, provider };
}

/** A line to the server that can be cut, with every connection on it, and mended. */
async function lineTo(url: string) {
  const sockets = new Set<Socket>();
  let up = true;
  const relay = createServer((near) => {
    if (!up) return void near.destroy();
    const far = connect(Number(new URL(url).port), "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const cut = () => ((up = false), sockets.forEach((socket) => socket.destroy()));
  onTestFinished(() => void (cut(), relay.close()));
  return {
    url: `http://127.0.0.1:${(relay.address() as AddressInfo).port}`,
    cut,
    mend: () => (up = true),
  };
}

test("an answer outlives a connection that is lost in its middle", async () => {
  const { url, provider } = await scriptedServer([{ text: LONG, paceMs: 60 }]);
  const line = await lineTo(url);
  const page = await visit(line.url);
  await ask(page, "Tell me a story");
  await expectText(page, "First word.");
  line.cut();
  await expectText(page, "Reconnecting");
  expect(await page.getByRole("log").innerText()).not.toContain("Last word.");
  line.mend();
  await button(page, "Helpful").waitFor();
  expect(await page.locator(".prose").allInnerTexts()).toEqual([LONG]);
  expect(await page.getByText("Reconnecting").count()).toBe(0);
  expect(provider.requests).toHaveLength(1);
});

test("an answer outlives a reload, and a visit to another screen", async () => {
  const { url, provider } = await scriptedServer([{ text: LONG, paceMs: 80 }]);
  const page = await visit(url);
  await ask(page, "Tell me a story");
  await expectText(page, "First word.");
  await page.reload();
  await expectText(page, /Tell me a story\s+First word/);
  await link(page, "My leave").click();
  await link(page, "Tell me a story").click();
  await button(page, "Helpful").waitFor();
  expect(await page.locator(".prose").allInnerTexts()).toEqual([LONG]);
  expect(provider.requests).toHaveLength(1);
});

test("a message that was not sent goes back to the box", async () => {
  const line = await lineTo((await scriptedServer([{ text: "Hello to you." }])).url);
  const page = await visit(line.url);
  await ask(page, "Hello");
  await button(page, "Helpful").waitFor();
  line.cut();
  await ask(page, "Are you there?");
  await expectText(page, "Reconnecting");
  expect(await page.getByLabel("Your question").inputValue()).toBe("Are you there?");
  line.mend();
  await page.getByText("Reconnecting").waitFor({ state: "detached" });
  await button(page, "Send").click();
  await button(page, "Helpful").nth(1).waitFor();
  expect(await page.locator(".question").allInnerTexts()).toEqual([
    expect.stringContaining("Hello"),
    expect.stringContaining("Are you there?"),
  ]);
});

test("Stop ends the run, keeps what was read, and the conversation goes on", async () => {
  const { url } = await scriptedServer([{ text: LONG, paceMs: 2000 }, { text: "Next answer." }]);
  const page = await visit(url);
  await ask(page, "Tell me a story");
  await expectText(page, "First w");
  await button(page, "Stop").click();
  await expectText(page, /First w[^]*This answer was stopped/);
  await ask(page, "Something else");
  await expectText(page, "Next answer.");
});
