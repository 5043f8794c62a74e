import { test } from "vitest";
import { testServer } from "../support/server.js";
import { become, button, expectText, link, useChromium } from "./browser.js";

const visit = useChromium();

test("a manager records leave, its owner moves it, and the manager approves the move", async () => {
  const { url } = await testServer();
  const page = await visit(url, "E1001");
  const dialog = page.getByRole("dialog");
  const firstDay = dialog.getByLabel("First day", { exact: true });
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

  await open("E1042", "My leave");
  await expectText(page, "Recorded by Kavita Iyer");
  await button(page, "Change LR-0002").click();
  await firstDay.fill("2026-10-13");
  await review("the old dates stand", "Confirm");
  await expectText(page, /Change waiting for approval: .*13 Oct/);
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
  await dialog.waitFor({ state: "detached" });

  await open("E1042", "My leave");
  await expectText(page, /LR-0002\s+.*14 Oct 2026 · 1 day\s+Recorded by/);
});
