import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { startOidc } from "../support/oidc.js";
import { companyEnv, testServer } from "../support/server.js";
import { ask, become, button, link, expectText, signIn, useChromium } from "./browser.js";

const visit = useChromium();

async function tabTo(page: Page, name: string) {
  const focused = page.locator(":focus");
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press("Tab");
    if ((await focused.count()) > 0 && (await focused.ariaSnapshot()).split("\n")[0].includes(name))
      return;
  }
  throw new Error(`Tab never reached "${name}".`);
}

test("ask, rate, reload, go on, and delete the conversation", async () => {
  const page = await visit((await testServer()).url);
  await ask(page, "How much earned leave do I have?");
  await expectText(page, /Earned Leave\s+12 days left/);
  await ask(page, "Show my latest payslip");
  await expectText(page, "Effect on net");

  await page.reload();
  await expectText(page, /How much earned leave[^]*12 days left[^]*Payslip, September 2026/);
  await page.getByText("1 tool call").first().click();
  await expectText(page, "get_leave_balance");
  await button(page, "Not helpful").first().click();
  await button(page, "Ask a person").waitFor();
  await expectText(page, "Saved.");

  await link(page, "New chat").click();
  await expectText(page, "What can I help with?");
  await link(page, "How much earned leave do I have?").click();
  await expectText(page, "12 days left");

  await become(page, "E9001");
  expect(await page.locator("body").innerText()).not.toContain("earned leave");
  await link(page, "Dashboard").click();
  await expectText(page, /Leave\s+0 of 1\s+1/);

  await become(page, "E1042");
  await link(page, "How much earned leave do I have?").hover();
  await button(page, "Delete: How much earned leave do I have?").click();
  await button(page, "Delete").click();
  await expectText(page.getByRole("navigation"), /Deleted “How much earned[^]*None yet/);
});

test("book leave by keyboard, approve it as the manager, and see it approved", async () => {
  const page = await visit((await testServer()).url);
  await expectText(page, "Hello");
  await page.keyboard.type("Book earned leave from 16 to 18 November\n");
  await expectText(page, "Request 3 days of Earned Leave, Mon 16 Nov 2026 to Wed 18 Nov 2026");
  await page.reload();
  await button(page, "Approve").waitFor();
  await tabTo(page, "Approve");
  await page.keyboard.press("Enter");
  await expectText(page, "Requested as LR-0002");

  await become(page, "E1001");
  await tabTo(page, "Team");
  await page.keyboard.press("Enter");
  await expectText(page, "LR-0002");
  await tabTo(page, "Approve LR-0002");
  await page.keyboard.press("Enter");
  await expectText(page.getByRole("dialog"), "Approve LR-0002 from Priya Nair");
  await tabTo(page, "Note to them");
  await page.keyboard.type("Have a good break\n");
  await page.getByRole("dialog").waitFor({ state: "detached" });

  await become(page, "E1042");
  await link(page, "My leave").click();
  await expectText(page, /LR-0002[^]*Have a good break[^]*Approved/);
  await expectText(page, "9 days left");
});

test("a declined booking is not made, and the form's is made once and can be cancelled", async () => {
  const page = await visit((await testServer()).url);
  await ask(page, "Book earned leave from 16 to 18 November");
  await button(page, "Decline").click();
  await expectText(page, "nothing was done");

  await link(page, "My leave").click();
  await expectText(page, "No requests yet");
  await button(page, "Request leave").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("First day").fill("2026-10-20");
  await button(page, "Review").click();
  await dialog.getByRole("alert").waitFor();
  await button(page, "Back").click();
  await dialog.getByLabel("First day").fill("2026-10-21");
  await dialog.getByLabel("Time off").selectOption("morning");
  await button(page, "Review").click();
  await button(page, "Send request").dblclick();
  await expectText(page, /Casual Leave LR-0002\s+21 Oct 2026 · 0.5 days/);

  await button(page, "Cancel LR-0002").click();
  await button(page, "Cancel leave").click();
  await expectText(page, /Cancelled/);
  expect(await page.locator(".request").count()).toBe(1);
});

test("raise a ticket whose reply is lost, answer it as HR, and read the answer", async () => {
  const page = await visit((await testServer()).url);
  await button(page, "Talk to a person").click();
  await page.getByLabel("What do you need?").fill("My allowance is missing from my payslip");
  await page.route(
    "**/api/tools/raise_ticket",
    (route) => route.fetch().then(() => route.abort()),
    { times: 1 },
  );
  await button(page, "Send to HR").click();
  await expectText(page.getByRole("dialog"), "cannot be reached");
  await button(page, "Send to HR").click();
  await expectText(page.getByRole("dialog"), "Your ticket HR-0001 is with HR");
  await button(page, "Done").click();
  expect(await page.locator(":focus").innerText()).toContain("Talk to a person");

  await become(page, "E9001");
  await link(page, "Inbox").click();
  await link(page, /HR-0001/).click();
  expect(await link(page, /HR-/).count()).toBe(1);
  await page.getByRole("textbox", { name: "Reply" }).fill("It will be in October's pay.");
  await button(page, "Send reply").click();
  await expectText(link(page, /HR-0001/), "Answered");
  await expectText(page.getByRole("region", { name: "Receipt" }), "Your answer is on HR-0001");

  await become(page, "E1042");
  await link(page, "My tickets").click();
  await link(page, /HR-0001/).click();
  await expectText(page, /Helen Adeyemi[^]*It will be in October's pay/);
});

test("a confidential case reaches its handler, and nothing of it reaches the rest of HR", async () => {
  const { url } = await testServer();
  const page = await visit(url);
  await button(page, "Talk to a person").click();
  await page.getByLabel("Report in confidence").check();
  await page.getByLabel("What happened?").fill("A colleague keeps making remarks about me");
  await button(page, "Review").click();
  await expectText(page.getByRole("dialog"), "seen only by you and Daniel Cho");
  await button(page, "File confidential case").click();
  await link(page, /Open CASE-/).click();
  await expectText(page, "keeps making remarks");
  const caseId = page.url().split("/").at(-1);

  await become(page, "E9001");
  expect(await link(page, "Confidential").count()).toBe(0);
  await link(page, "Inbox").click();
  await expectText(page, "No active tickets");
  await page.goto(`${url}/#/inbox/${caseId}`);
  await expectText(page, `You have no case ${caseId}`);

  await become(page, "E9002");
  await link(page, "Confidential").click();
  await expectText(page, "keeps making remarks");
});

test("download a document", async () => {
  const page = await visit((await testServer()).url);
  await button(page, "I need an employment letter").click();
  await button(page, "Approve").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    link(page, "Download PDF").click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/letter.*\.pdf$/);
  expect(readFileSync(await download.path(), "latin1")).toMatch(/^%PDF/);
});

test("upload an export with a bad row, mend it, and import it", async () => {
  const { url, core } = await testServer({ env: await companyEnv() });
  const page = await visit(`${url}/#/import`);
  await signIn(page, core, "E9001");
  const upload = async (days: string) => {
    const rows = [
      "Emp No,Leave Type,Balance,Desk",
      "E1042,Annual,12,4F",
      `E9001,Annual,${days},2A`,
    ];
    const file = { name: "export.csv", mimeType: "text/csv", buffer: Buffer.from(rows.join("\n")) };
    await page.getByLabel("File", { exact: true }).setInputFiles(file);
    await button(page, "Check file").click();
  };
  await page.getByLabel("Balances").check();
  await page.getByText("Options").click();
  await page.getByLabel("Year").fill("2026");
  await upload("plenty");
  await expectText(page, /Row 3\s+"Balance" is not a number/);
  await expectText(page, /Emp No\s+Id[^]*Not read: Desk/);
  expect(await button(page, "Import").count()).toBe(0);

  await upload("21.5");
  await expectText(page, "Once imported: 2 added");
  expect(await core.database.sql.selectFrom("balances").selectAll().execute()).toEqual([]);
  await button(page, "Import").click();
  await expectText(page, "Imported.");
  await link(page, "My leave").click();
  await expectText(page, "21.5 days left");
});

test("sign in through OIDC, ask, and sign out", async () => {
  const oidc = await startOidc();
  onTestFinished(oidc.close);
  const page = await visit((await testServer({ env: await companyEnv(oidc.env) })).url);
  await link(page, "Sign in with your work account").click();
  await page.getByLabel("Email").fill("oliver@example.com");
  await button(page, "Sign in").click();
  await expectText(page, "Hello, Oliver Hart");
  expect(await page.getByLabel("View as").count()).toBe(0);
  await ask(page, "Show my tickets");
  await expectText(page, "Your tickets: none");
  await button(page, "Sign out").click();
  await expectText(page, "Sign in to hrdesk");
});

test("a session that ends brings back the sign-in screen", async () => {
  const { url, core } = await testServer({ env: await companyEnv() });
  const page = await visit(url);
  await signIn(page, core, "E1042");
  await expectText(page, "Hello, Priya");
  await page.context().clearCookies();
  await link(page, "My tickets").click();
  await expectText(page, "Sign in to hrdesk");
});
