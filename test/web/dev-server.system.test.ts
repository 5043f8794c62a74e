import { onTestFinished, test } from "vitest";
import { spawnDevServer } from "../support/dev-server.js";
import { freshEnv } from "../support/home.js";
import { ask, become, button, link, expectText, useChromium } from "./browser.js";

const visit = useChromium();

test("the same page works under LangGraph's own server", async () => {
  const server = await spawnDevServer(await freshEnv());
  onTestFinished(async () => void (await server.stop()));
  const page = await visit(server.url);
  await ask(page, "Book earned leave from 16 to 18 November");
  await button(page, "Approve").waitFor();
  await page.reload();
  await button(page, "Approve").click();
  await expectText(page, "Requested as LR-0002");
  await ask(page, "How much earned leave do I have?");
  await expectText(page, "9 days left");
  await button(page, "Helpful").last().click();
  await link(page, "Book earned leave from 16 to 18 November").waitFor();

  await become(page, "E9001");
  await expectText(page.getByRole("navigation"), "None yet");
  await link(page, "Dashboard").click();
  await expectText(page, /Questions\s+2[^]*of 1 rating/);
});
