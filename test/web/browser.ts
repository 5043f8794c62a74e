import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import type { Core } from "../../src/app/core.js";
import { tokenFor } from "../support/server.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 800 };

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM_PATH ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error("Put chromium on PATH, or set CHROMIUM_PATH.");
  return found;
}

/**
 * One Chromium for the file. The function it gives opens a page in a profile of its own. A script
 * error, a breach of the page's policy, or a request that leaves loopback fails the test.
 */
export function useChromium() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
  });
  afterAll(() => browser.close());

  return async function visit(url: string, as?: string) {
    const context = await browser.newContext({ viewport: DESKTOP, locale: "en-GB" });
    context.setDefaultTimeout(20_000);
    if (as) await context.addCookies([{ name: "hrdesk_as", value: as, url: new URL(url).origin }]);
    const page = await context.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => {
      // useStream reports a failed read of a thread, and also leaves its promise unhandled.
      if (!/^HTTP \d+:/.test(error.message)) faults.push(error.stack ?? error.message);
    });
    page.on("console", (line) => {
      if (line.text().includes("Content Security Policy")) faults.push(line.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).hostname !== "127.0.0.1") faults.push(request.url());
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

type Scope = Page | Locator;

export const button = (scope: Scope, name: string) =>
  scope.getByRole("button", { name, exact: true });

export const link = (scope: Scope, name: string | RegExp) =>
  scope.getByRole("link", { name, exact: true });

/** Waits until the main area, or `scope`, shows this. */
export function expectText(scope: Scope, text: string | RegExp) {
  const area = "goto" in scope ? scope.getByRole("main") : scope;
  return expect.poll(() => area.innerText(), { timeout: 20_000 }).toMatch(text);
}

export async function ask(page: Page, question: string) {
  await page.getByLabel("Your question").fill(question);
  await button(page, "Send").click();
}

export async function signIn(page: Page, core: Core, id: string) {
  await page.getByLabel("Access token").fill(await tokenFor(core, id));
  await button(page, "Sign in").click();
}

/** Switches person with the demo's banner. */
export async function become(page: Page, id: string) {
  await page.getByLabel("View as").selectOption(id);
  await page.locator(".sidebar .account", { hasText: id }).waitFor({ state: "attached" });
}

const folder = process.env.SCREENSHOTS;

// Each theme and each width is checked once. For screenshots, so is each pair of them.
const LOOKS = [
  ["desktop", DESKTOP, "light"],
  ["phone", PHONE, "dark"],
  ...(folder ? [["desktop", DESKTOP, "dark"] as const, ["phone", PHONE, "light"] as const] : []),
] as const;

/** What is in view passes axe and fits its width. With SCREENSHOTS set, it is saved there too. */
export async function expectUsable(page: Page, name: string) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  for (const [device, size, colorScheme] of LOOKS) {
    const look = `${name}.${device}-${colorScheme}`;
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    if (folder) await page.screenshot({ path: `${folder}/${look}.png` });
    const { violations } = await page.evaluate<axe.AxeResults>(
      "axe.run({ resultTypes: ['violations'], preload: false })",
    );
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    expect.soft(found, look).toEqual([]);
    const tooWide = await page
      .locator("html, main, .transcript, dialog")
      .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length);
    expect.soft(tooWide, look).toBe(0);
  }
  await page.setViewportSize(DESKTOP);
}
