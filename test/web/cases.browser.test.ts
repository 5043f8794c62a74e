import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { freshEnv } from "../support/home.js";
import { testServer } from "../support/server.js";
import { testDesk } from "../support/desk.js";
import { ask, become, button, expectText, link, useChromium } from "./browser.js";

const visit = useChromium();
const [HELEN, DANIEL, OLIVER] = ["E9001", "E9002", "E2001"];
const handledBy = (...handlers: string[]) => ({ confidential: { handlers } });

async function startReport(page: Page, words: string) {
  await button(page, "Talk to a person").click();
  await page.getByLabel("Report in confidence").check();
  await page.getByLabel("What happened?").fill(words);
  return page.getByRole("dialog");
}

async function openQueue(page: Page, as: string) {
  await become(page, as);
  await link(page, "Confidential").click();
}

test("an anonymous report about a handler reaches only the chosen one, who replies", async () => {
  const page = await visit((await testServer({ settings: handledBy(HELEN, DANIEL, OLIVER) })).url);
  const dialog = await startReport(page, "Helen's remarks about my accent will not stop");
  await dialog.getByLabel("Oliver Hart").uncheck();
  expect(await dialog.getByLabel("Helen Adeyemi").isChecked()).toBe(false);
  await dialog.getByLabel("Report anonymously").check();
  await button(page, "Review").click();
  await expectText(dialog, /anonymously, seen only by you and Daniel Cho:[^]*could still find out/);
  await button(page, "File confidential case").click();
  await button(page, "Done").click();

  for (const handler of [HELEN, OLIVER]) {
    await openQueue(page, handler);
    await expectText(page, "No active cases");
  }
  await openQueue(page, DANIEL);
  await link(page, /CASE-/).click();
  await page.getByLabel("Reply", { exact: true }).fill("When did it start?");
  await button(page, "Send reply").click();
  await expectText(page, /Its author is anonymous[^]*Daniel Cho[^]*When did it start/);
  expect(await page.getByRole("main").innerHTML()).not.toMatch(/Priya|E1042|>PN</);
  expect(await button(page, "Pass on…").count()).toBe(0);

  await become(page, "E1042");
  await link(page, "My tickets").click();
  await link(page, /CASE-/).click();
  await page.getByLabel("Reply", { exact: true }).fill("In March. Thank you, Daniel");
  await button(page, "Send reply").click();
  await expectText(page, "Your message names Daniel Cho");
  await button(page, "Send anyway").click();
  await page.locator(".post", { hasText: "In March" }).waitFor();
});

test("with nobody left the reporter is sent elsewhere, and can let a named handler in", async () => {
  const confidential = { handlers: [DANIEL], outsideContact: "the ethics line, 0800 555 0100" };
  const page = await visit((await testServer({ settings: { confidential } })).url);
  const dialog = await startReport(page, "Daniel told me to write down what happened");
  await expectText(dialog, "No handler would read it");
  await button(page, "Review").click();
  await expectText(dialog, /nothing was filed.*0800 555 0100/);
  await button(page, "Back").click();
  await dialog.getByLabel("Daniel Cho").check();
  await button(page, "Review").click();
  await button(page, "File confidential case").click();
  await expectText(dialog, /is with Daniel Cho/);
});

test("a handler passes a case on to a later one, and staff see that its author has left", async () => {
  const env = await freshEnv();
  const before = await testDesk({ env, settings: handledBy(DANIEL) });
  await before.callTool("report_concern", { summary: "The fire exit is kept locked" });
  await before.callTool("raise_ticket", { category: "other", summary: "My badge is broken" });
  const { url, core } = await testServer({ env, settings: handledBy(DANIEL, OLIVER) });
  const leaver = core.database.sql.updateTable("employees").where("id", "=", "E1042");
  await leaver.set({ leaving_date: "2026-09-30" }).execute();

  const olivers = await visit(`${url}/#/cases`, OLIVER);
  await expectText(olivers, "No active cases");
  const page = await visit(`${url}/#/cases`, DANIEL);
  await link(page, /CASE-/).click();
  await button(page, "Pass on…").click();
  await button(page, "Review").click();
  await expectText(page.getByRole("dialog"), "on to Oliver Hart");
  await button(page, "Pass on").click();
  await expectText(page, "Read by Daniel Cho and Oliver Hart");
  await expectText(page.getByRole("region", { name: "Receipt" }), /CASE-\S+ is now read by/);
  await link(page, "Inbox").click();
  await link(page, /Has left[^]*HR-0001/).click();
  await expectText(page, "The author has left the company");
  await olivers.reload();
  await expectText(olivers, /Has left[^]*fire exit/);
});

test("in the chat, a reporter changes the card by typing", async () => {
  const page = await visit((await testServer({ settings: handledBy(HELEN, DANIEL) })).url);
  const card = page.getByLabel("Confirmation");
  await ask(page, "My boss yells at me every day");
  await expectText(card, "in your name");
  await ask(page, "anonymously, and leave Helen out");
  await expectText(card, "anonymously, seen only by you and Daniel Cho:");
  await button(page, "Approve").click();
  await expectText(page, "kept from Helen Adeyemi");
});
