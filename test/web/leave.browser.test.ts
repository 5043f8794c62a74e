import { expect, onTestFinished, test } from "vitest";
import { freshEnv } from "../support/home.js";
import { calling, startProvider } from "../support/provider.js";
import { testServer } from "../support/server.js";
import { ask, become, button, expectText, expectUsable, link, useChromium } from "./browser.js";

const visit = useChromium();

test("a manager records leave, its owner moves it, and the manager approves the move", async () => {
  const { url } = await testServer();
  const page = await visit(url, "E1001");
  const dialog = page.getByRole("dialog");
  const firstDay = dialog.getByLabel("First day", { exact: true });
  const receipt = page.getByRole("region", { name: "Receipt" });
  async function review(shown: string, action: string) {
    await button(dialog, "Review").click();
    await expectText(dialog, shown);
    await button(dialog, action).click();
  }
  async function open(as: string, screen: string) {
    await become(page, as);
    await link(page, screen).click();
  }

  await link(page, "Team").click();
  await button(page, "Record leave").click();
  await dialog.getByLabel("Who").fill("priya");
  await dialog.getByLabel("Type").fill("sick");
  await firstDay.fill("2026-10-12");
  await review("Record leave for Priya Nair", "Record");
  await expectText(page, "Priya Nair");
  await expectText(receipt, /Recorded for Priya Nair as LR-0002: 1 day/);
  await expectUsable(page, "receipt");

  await open("E1042", "My leave");
  await expectText(page, "Recorded by Kavita Iyer");
  expect(await receipt.innerText()).toBe("");
  await button(page, "Change LR-0002").click();
  await firstDay.fill("2026-10-13");
  await review("the old dates stand", "Confirm");
  await expectText(page, /Change waiting for approval: .*13 Oct/);
  await expectText(receipt, /LR-0002/);
  await button(page, "Change LR-0002").click();
  await button(dialog, "Withdraw the change").click();
  await expectText(dialog, "It stays approved");
  await button(dialog, "Back").click();
  await firstDay.fill("2026-10-14");
  await review("This replaces the change", "Confirm");
  await expectText(page, /Change waiting for approval: .*14 Oct/);

  await open("E1001", "Team");
  await expectText(page, /14 Oct.*\s+In place of the approved .*12 Oct/);
  await button(page, "Approve LR-0002").click();
  await expectText(dialog, "Approve the change to LR-0002");
  await button(dialog, "Approve").click();
  await expectText(receipt, "The change is approved.");
  await button(receipt, "Dismiss").click();
  expect(await receipt.innerText()).toBe("");

  await open("E1042", "My leave");
  await expectText(page, /LR-0002\s+.*14 Oct 2026 · 1 day\s+Recorded by/);
});

test("the chat shows recorded leave and a waiting change as cards", async () => {
  const day = { leave_type: "sick", start: "2026-10-12", end: "2026-10-12" };
  const provider = await startProvider([
    calling("record_leave", { employee_id: "Priya", ...day }),
    { text: "Done." },
    calling("change_leave", { request_id: "LR-0002", start: "2026-10-13" }),
    { text: "Done." },
  ]);
  onTestFinished(() => provider.close());
  const settings = { agent: { prefetch: false } };
  const { url } = await testServer({ env: await freshEnv(provider.env), settings });
  const page = await visit(url, "E1001");
  await ask(page, "Priya is off sick on 12 October");
  await button(page, "Approve").click();
  await expectText(page, /Recorded leave.*Priya Nair.*Recorded by Kavita Iyer/s);

  await become(page, "E1042");
  await link(page, "New chat").click();
  await ask(page, "Make it the 13th");
  await button(page, "Approve").click();
  await expectText(page, /12 Oct 2026.*Change waiting for approval: 13 Oct 2026/s);
});
