import { expect, onTestFinished, test } from "vitest";
import { freshEnv } from "../support/home.js";
import { type Body, resultsIn, startProvider } from "../support/provider.js";
import { testServer } from "../support/server.js";
import { ask, button, expectText, expectUsable, useChromium } from "./browser.js";

const visit = useChromium();

test("a booking is edited on its card, and a refusal keeps what was typed", async () => {
  const page = await visit((await testServer()).url);
  const card = page.getByRole("region", { name: "Confirmation" });
  const focused = () => page.locator(":focus").ariaSnapshot();
  await ask(page, "Book earned leave from 16 to 18 November");
  await button(card, "Edit").click();
  expect(await focused()).toContain('combobox "Type"');
  await button(card, "Back").click();
  expect(await focused()).toContain('button "Edit"');
  await page.keyboard.press("Enter");

  await card.getByLabel("Type").selectOption("Casual Leave");
  await card.getByLabel("Last day", { exact: true }).fill("2026-12-18");
  await card.getByLabel("On the last day").selectOption("morning");
  await card.getByLabel("Note to your approver").fill("<b>Moving</b> house");
  await button(card, "Review").click();
  await expectText(card.getByRole("alert"), "Casual Leave");
  await expectUsable(page, "card-edit");

  await card.getByLabel("Last day", { exact: true }).fill("2026-11-17");
  await button(card, "Review").click();
  await button(card, "Approve").waitFor();
  await page.reload();
  await expectText(card, /1.5 days of Casual Leave, Mon 16 Nov 2026 to Tue 17 Nov.*<b>Moving<\/b>/);
  await expectUsable(page, "card-edited");
  await button(card, "Approve").click();
  await expectText(page, /Requested as LR-0002: 1.5 days of Casual Leave/);
});

test("one of two bookings is moved with its half day, and both are made", async () => {
  const booking = (day: string) => ({
    leave_type: "Earned Leave",
    start: day,
    end: day,
    half_days: [{ date: day, part: "afternoon" }],
  });
  const calls = ["2026-12-07", "2026-12-11"].map((day) => ({
    name: "request_leave",
    args: booking(day),
  }));
  const provider = await startProvider([{ calls }, { text: "Both are in." }]);
  onTestFinished(() => provider.close());
  const server = await testServer({ env: await freshEnv(provider.env) });
  const page = await visit(server.url);
  const cards = page.getByRole("region", { name: "Confirmation" });
  await ask(page, "Two afternoons off");
  await button(cards.first(), "Edit").click();
  await cards.first().getByLabel("First day").fill("2026-12-02");
  await button(cards.first(), "Review").click();
  await expectText(cards.first(), /Wed 2 Dec 2026[^]*Changed\./);
  await button(cards.last(), "Approve").click();
  await expect.poll(() => cards.count()).toBe(1);
  await button(cards, "Approve").click();
  await expectText(page, "Both are in");
  const booked: Body[] = resultsIn(provider.requests.at(-1)).filter((one: Body) => one.request_id);
  expect(booked.toSorted((a, b) => a.start.localeCompare(b.start))).toMatchObject([
    { start: "2026-12-02", end: "2026-12-02", days: 0.5 },
    { start: "2026-12-11", end: "2026-12-11", days: 0.5 },
  ]);
});

test("a card that a message replaced says so, and a ticket's words can be edited", async () => {
  const page = await visit((await testServer()).url);
  const card = page.getByRole("region", { name: "Confirmation" });
  await ask(page, "Raise a ticket: my laptop allowance has not been paid");
  await button(card, "Approve").waitFor();
  await ask(page, "yes");
  await expectText(page, /Replaced by your next message[^]*Please confirm/);
  expect(await page.getByRole("main").innerText()).not.toContain("stopped");

  await button(card, "Edit").click();
  const summary = card.getByLabel("What do you need?");
  expect(await summary.inputValue()).toContain("laptop allowance");
  await summary.fill("My phone allowance has not been paid");
  await button(card, "Review").click();
  await button(card, "Approve").waitFor();
  await expectText(card, "phone allowance");
  await button(card, "Approve").click();
  await expectText(page, /Open HR-\d{4}/);
});

test("a question about one holiday shows one, and the rest when asked", async () => {
  const page = await visit((await testServer()).url);
  await ask(page, "When is the next holiday?");
  await expectText(page, /Gandhi Jayanti[^]*Show in full/);
  expect(await page.getByRole("main").innerText()).not.toMatch(/Dussehra|Say "more"/);
  await expectUsable(page, "chat-brief");
  await page.getByText("Show in full").click();
  await expectText(page, "Dussehra");
});
