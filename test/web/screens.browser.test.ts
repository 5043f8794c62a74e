import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { z } from "zod";
import { openToolbox } from "../../src/app/toolbox.js";
import { callerOf } from "../../src/hr/people/callers.js";
import { defineTool } from "../../src/pipeline/tool.js";
import { freshEnv } from "../support/home.js";
import { calling, startProvider } from "../support/provider.js";
import { companyEnv, testServer } from "../support/server.js";
import {
  ask,
  become,
  button,
  expectText,
  expectUsable,
  link,
  PHONE,
  useChromium,
} from "./browser.js";

const visit = useChromium();

async function open(page: Page, screen: string, text: string | RegExp, name: string) {
  await link(page, screen).click();
  await expectText(page, text);
  await page.locator(".skeleton").first().waitFor({ state: "detached" });
  await expectUsable(page, name);
}

test("a report with its choices, and a case with its readers", async () => {
  const handlers = ["E9001", "E9002", "E1001"];
  const page = await visit((await testServer({ settings: { confidential: { handlers } } })).url);
  await button(page, "Talk to a person").click();
  await page.getByLabel("Report in confidence").check();
  await page.getByLabel("What happened?").fill("Helen keeps making remarks about my accent.");
  await page.getByLabel("Report anonymously").check();
  await page.getByRole("checkbox", { name: "Daniel Cho" }).waitFor();
  await expectUsable(page, "report");
  await button(page, "Review").click();
  await expectText(page.getByRole("dialog"), "could still find out");
  await expectUsable(page, "report-review");
  await button(page, "File confidential case").click();
  await link(page, /Open CASE-/).click();
  await expectText(page, "Kept from Helen Adeyemi");
  await expectUsable(page, "case-own");
  await button(page, "Pass on…").click();
  await expectUsable(page, "case-pass-on");
});

test("the chat, with each kind of result", async () => {
  const page = await visit((await testServer()).url);
  await expectText(page, "Hello, Priya");
  await expectUsable(page, "chat-empty");
  for (const [name, question, card] of [
    ["balances", "How much leave do I have left?", "Leave balance, 2026"],
    ["payslip", "Show my latest payslip", "Effect on net"],
    ["comparison", "Why did my pay change last month?", "Your pay in September"],
    ["holidays", "Which holidays are coming up?", "Pune calendar"],
    ["policy", "What is the policy on working from home?", "Source:"],
  ]) {
    await button(page, question).click();
    await expectText(page, card);
    await expectUsable(page, `chat-${name}`);
    if (name !== "policy") await link(page, "New chat").click();
  }
  await page.getByLabel("Sources").getByRole("button").first().click();
  await expectUsable(page, "chat-passage");
  await page.keyboard.press("Escape");

  await ask(page, "Book earned leave from 16 to 18 November");
  await button(page, "Approve").waitFor();
  await expectUsable(page, "chat-confirmation");
  await button(page, "Approve").click();
  await expectText(page, "Your leave");
  await expectUsable(page, "chat-booked");

  await link(page, "New chat").click();
  await button(page, "I need an employment letter").click();
  await button(page, "Approve").click();
  await link(page, "Download PDF").waitFor();
  await page.getByText("1 tool call").click();
  await expectUsable(page, "chat-document");
});

test("a tool's question, and an answer on its way", async () => {
  const schema = {
    type: "object",
    required: ["floor"],
    properties: {
      floor: { type: "integer", minimum: 1 },
      size: { type: "string", enum: ["small", "large"] },
      accessible: { type: "boolean", title: "Step-free access" },
    },
  };
  const locker = defineTool({
    name: "find_locker",
    description: "Finds a free locker.",
    input: z.object({}),
    effect: "read",
    run: (_args, context) => context.ask({ message: "Which locker would suit you?", schema }),
  });
  const provider = await startProvider([calling("find_locker"), { fault: "silence" }]);
  const { url } = await testServer({ env: await freshEnv(provider.env), tools: [locker] });
  const page = await visit(url);
  await ask(page, "Find me a locker");
  await page.getByLabel("Floor").fill("3");
  await page.getByLabel("Size").selectOption("large");
  await expectUsable(page, "chat-question");
  await button(page.getByLabel("Confirmation"), "Send").click();
  await expect.poll(() => provider.requests.length).toBe(2);
  expect(JSON.parse(provider.requests[1].messages.at(-1).content).content).toEqual({
    floor: 3,
    size: "large",
    accessible: false,
  });
  await expectUsable(page, "chat-answering");
  await button(page, "Stop").click();
  provider.close();
});

test("each role's screens, empty and in use", async () => {
  const { url, core } = await testServer();
  const page = await visit(url, "E9002");
  await open(page, "My leave", "No requests yet", "leave-empty");
  await open(page, "My tickets", "No tickets yet", "tickets-empty");
  await open(page, "Team", /Pending requests/, "team-empty");
  await open(page, "Inbox", "No active tickets", "inbox-empty");
  await open(page, "Dashboard", "No questions in this period", "dashboard-empty");

  const toolbox = openToolbox(core);
  const call = async (as: string, name: string, args: object) => {
    const result = await toolbox.callTool(name, args, { user: await callerOf(core, as) });
    expect(result).toMatchObject({ ok: true });
  };
  const leave = (start: string, end: string) => ({ leave_type: "earned", start, end });
  await call("E1042", "request_leave", leave("2026-10-12", "2026-10-14"));
  await call("E1042", "request_leave", {
    ...leave("2026-10-21", "2026-10-23"),
    note: "Family visit",
  });
  await call("E1043", "request_leave", leave("2026-10-13", "2026-10-16"));
  await call("E1001", "decide_leave", {
    request_id: "LR-0002",
    decision: "approve",
    note: "Enjoy!",
  });
  const summary = "My September payslip is missing the on-call allowance.";
  await call("E1042", "raise_ticket", { category: "payroll", summary });
  await call("E2001", "raise_ticket", {
    category: "leave",
    summary: "Can I carry five days over?",
  });
  const message = "Thank you for telling us. It will be in your October pay.";
  await call("E9001", "answer_ticket", { ticket_id: "HR-0001", message });
  await call("E1042", "report_concern", {
    summary: "I would like to talk about a remark at work.",
  });

  await become(page, "E1042");
  for (const question of ["Show my payslip", "What is the policy on llamas?", "My leave balance"]) {
    await link(page, "New chat").click();
    await ask(page, question);
    await button(page, "Helpful").click();
  }
  await open(page, "My leave", "Enjoy!", "leave");
  await button(page, "Request leave").click();
  await page.getByLabel("First day", { exact: true }).fill("2026-12-07");
  await page.getByLabel("Last day", { exact: true }).fill("2026-12-08");
  await expectUsable(page, "leave-form");
  await button(page, "Review").click();
  await expectText(page.getByRole("dialog"), "for approval");
  await expectUsable(page, "leave-review");
  await page.keyboard.press("Escape");
  await link(page, "My tickets").click();
  await link(page, /HR-0001/).click();
  await expectText(page, message);
  await expectUsable(page, "tickets");
  await button(page, "Talk to a person").click();
  await expectUsable(page, "talk");
  await page.getByLabel("Report in confidence").check();
  await expectUsable(page, "talk-confidential");
  await page.keyboard.press("Escape");

  await become(page, "E1001");
  await open(page, "Team", "Family visit", "team");
  await become(page, "E9002");
  await open(page, "Inbox", "Oliver Hart", "inbox");
  await link(page, /HR-0001/).click();
  await expectText(page, message);
  await expectUsable(page, "inbox-ticket");
  await link(page, "Confidential").click();
  await link(page, /CASE-/).click();
  await button(page, "Send reply").waitFor();
  await expectUsable(page, "cases");
  await open(page, "Dashboard", "Questions by topic", "dashboard");
  await page.getByText("MCP servers").scrollIntoViewIfNeeded();
  await expectUsable(page, "dashboard-foot");

  await page.setViewportSize(PHONE);
  await button(page, "Menu").click();
  await expectUsable(page, "menu");
});

test("screens while they load, and when they fail", async () => {
  const { url } = await testServer();
  const page = await visit(url, "E9002");
  await expectText(page, "Hello");
  for (const screen of ["leave", "team", "inbox/HR-0001", "dashboard", "chat/unknown"]) {
    let fail!: () => void;
    const failing = new Promise<void>((resolve) => (fail = resolve));
    await page.route(/\/(api|threads)\//, (route) =>
      failing.then(() => route.fulfill({ status: 500 })),
    );
    await page.goto(`${url}/#/${screen}`);
    await page.locator("main:has(h1) .skeleton").first().waitFor();
    await expectUsable(page, `${screen.split("/")[0]}-loading`);
    fail();
    await expectText(page, "Something went wrong");
    await expectUsable(page, `${screen.split("/")[0]}-error`);
    await page.unrouteAll();
  }
  await button(page, "Try again").click();
  await expectText(page, "does not exist, or is not yours");
  await page.goto(`${url}/#/nowhere`);
  await expectText(page, "There is nothing here");
  await expectUsable(page, "not-found");
});

test("importing, which on the demo company only checks", async () => {
  const page = await visit(`${(await testServer()).url}/#/import`, "E9001");
  await expectText(page, "a file is only checked");
  await page.getByText("Options").click();
  await expectUsable(page, "import-empty");
  await page.getByText("Options").click();
  for (const [name, file, verdict] of [
    [
      "import-refused",
      "test/fixtures/exports/employees-ambiguous-dates.csv",
      "nothing was imported",
    ],
    ["import-checked", "examples/company/employees.csv", "The file is fine"],
  ]) {
    await page.getByLabel("File", { exact: true }).setInputFiles(file);
    await button(page, "Check file").click();
    await expectText(page, verdict);
    await page.getByRole("main").evaluate((main) => main.scrollBy(0, 300));
    await expectUsable(page, name);
  }
  expect(await button(page, "Import").count()).toBe(0);
});

test("signing in", async () => {
  const page = await visit((await testServer({ env: await companyEnv() })).url);
  await page.getByLabel("Access token").fill("not-a-token");
  await button(page, "Sign in").click();
  await page.getByRole("alert").waitFor();
  await expectUsable(page, "sign-in");
});
