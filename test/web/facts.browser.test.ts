import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { freshEnv } from "../support/home.js";
import { calling, type Scripted, startProvider } from "../support/provider.js";
import { testServer } from "../support/server.js";
import { ask, button, expectText, expectUsable, PHONE, useChromium } from "./browser.js";

const visit = useChromium();

/** A page whose model is silent until the test gives it each reply. */
async function withSilentModel() {
  const waiting: ((reply: Scripted) => void)[] = [];
  const provider = await startProvider(() => new Promise((resolve) => waiting.push(resolve)));
  onTestFinished(provider.close);
  const page = await visit((await testServer({ env: await freshEnv(provider.env) })).url);
  async function reply(scripted: Scripted) {
    await expect.poll(() => waiting.length, { timeout: 20_000 }).toBe(1);
    waiting.shift()!(scripted);
  }
  async function answer(text: string) {
    await reply({ text });
    await page.locator(".turn").last().getByLabel("Helpful", { exact: true }).waitFor();
  }
  return { page, reply, answer };
}

const cardsIn = (page: Page) => page.locator(".turn").last().locator(".card h2").allInnerTexts();
const announced = (page: Page) => page.locator(".chat > [aria-live]").innerText();

async function expectCardsKept(page: Page, titles: string[]) {
  expect(await cardsIn(page)).toEqual(titles);
  await page.reload();
  await button(page, "Helpful").last().waitFor();
  expect(await cardsIn(page)).toEqual(titles);
}

test("a card is shown and announced while the model is silent, and its answer moves nothing", async () => {
  const { page, answer } = await withSilentModel();
  await ask(page, "How much leave do I have left?");
  await expectText(page.getByRole("log"), /Leave balance[^]*12 days[^]*hinking…/);
  expect(await announced(page)).toMatch(/^[^*]*12 days[^*]*$/);
  await expectUsable(page, "fact-card");
  const card = (await page.locator(".turn .card").elementHandle())!;
  const before = await card.boundingBox();
  await answer("You have 12 days of earned leave.\n\nEnjoy them.");
  expect(await card.boundingBox()).toEqual(before);
  expect(await announced(page)).toBe("");
  await expectUsable(page, "fact-card-answered");
  await expectCardsKept(page, ["Leave balance, 2026"]);
});

test("on a phone, an answer under a tall card is brought into view", async () => {
  const { page, answer } = await withSilentModel();
  await page.setViewportSize({ ...PHONE, height: 600 });
  await ask(page, "Show my latest payslip");
  await expectText(page, "net pay");
  await answer("Here is your payslip.");
  const bottomOf = async (selector: string) => {
    const { y, height } = (await page.locator(selector).boundingBox())!;
    return y + height;
  };
  await expect
    .poll(async () => (await bottomOf(".transcript")) - (await bottomOf(".turn > .prose")))
    .toBeGreaterThan(0);
});

test("the handbook is quoted at once, and is a source only if the answer drew on it", async () => {
  const { page, answer } = await withSilentModel();
  const sources = page.locator(".turn").last().getByLabel("Sources");
  await ask(page, "What is the policy on working from home?");
  await expectText(page.getByRole("log"), "up to three days a week");
  await expectUsable(page, "fact-handbook");
  await answer("Home working is allowed up to three days a week.");
  expect(await page.locator(".fact").count()).toBe(0);
  expect(await sources.innerText()).toContain("Remote work");
  await ask(page, "What is the policy on working from home with a dog?");
  await answer("handbook.md says nothing about dogs.");
  expect(await sources.count()).toBe(0);
});

test("a guess is never the fact, and has a card only if the answer drew on it", async () => {
  const { page, answer } = await withSilentModel();
  await ask(page, "How much sick leave do I get?");
  await expectText(page.getByRole("log"), "10 days of paid sick leave");
  expect(await cardsIn(page)).toEqual([]);
  await answer("Sick leave is paid.");
  await expectCardsKept(page, []);
  await ask(page, "How much sick leave do I get?");
  await answer("You have 7 days left.");
  await expectCardsKept(page, ["Leave balance, 2026"]);
});

test("a prefetched read that the model passed over loses its card", async () => {
  const { page, reply, answer } = await withSilentModel();
  await ask(page, "How much leave do I have left?");
  await reply(calling("get_holidays"));
  await expect.poll(() => cardsIn(page)).toEqual(["Leave balance, 2026", "Holidays"]);
  await answer("These are your holidays.");
  await expectCardsKept(page, ["Holidays"]);
});

test("a reply that broke off vanishes, though the next is only a call", async () => {
  const { page, reply, answer } = await withSilentModel();
  await ask(page, "Hello");
  await reply({ text: "You have a great many ", fault: "break" });
  await expectText(page, "You have a great");
  await reply(calling("get_next_payday"));
  await expectText(page.getByRole("log"), "Your next payday");
  expect(await page.getByRole("log").innerText()).not.toContain("a great");
  await answer("It is soon.");
  expect(await page.locator(".prose").allInnerTexts()).toEqual(["It is soon."]);
});

test("a stopped reply vanishes at once, and after a second the records answer alone", async () => {
  const { page, reply, answer } = await withSilentModel();
  const untrue = "You have a generous 87 days of leave.";
  await ask(page, "How much leave do I have left?");
  await reply({ text: untrue, paceMs: 150 });
  await expectText(page, "You have a");
  await expectText(page, /^(?![^]*You have a)[^]*hinking…/);
  await answer(untrue);
  const shown = await page.getByRole("log").innerText();
  expect(shown.match(/12 days|87|records alone/g)).toEqual(["12 days", "records alone"]);
  await expectUsable(page, "fact-records-alone");
});

test("a write's receipt is shown at once, and once", async () => {
  const { page, reply, answer } = await withSilentModel();
  const args = { category: "payroll", summary: "My allowance has not been paid" };
  await ask(page, "Hello");
  await reply(calling("raise_ticket", args));
  await button(page, "Approve").click();
  await expectText(page.getByRole("log"), /Your ticket HR-\d{4}/);
  await expectUsable(page, "fact-receipt");
  await answer("I have passed that on.");
  expect((await page.getByRole("log").innerText()).match(/Your ticket HR-/g)).toHaveLength(1);
  await expectUsable(page, "fact-receipt-answered");

  await ask(page, "Hello again");
  const days = { leave_type: "Earned Leave", start: "2026-11-16", end: "2026-11-18" };
  await reply(calling("request_leave", days));
  await button(page, "Approve").click();
  await answer("Enjoy the break.");
  await expectText(page, /Your leave[^]*Enjoy the break\.\s+Requested as LR-0002/);
  await expectUsable(page, "fact-receipt-card");
});
