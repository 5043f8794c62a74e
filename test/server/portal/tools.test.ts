import { expect, test, vi } from "vitest";
import { companyEnv } from "../../support/server.js";
import { testPortal } from "./portal.js";

const args = { category: "payroll", summary: "My allowance is missing" };

test("a write is previewed without effect, needs a request id, and happens once", async () => {
  const { api, json, audit } = await testPortal();
  const call = { args, requestId: "one-click" };
  expect((await json("E1042", "/tools/raise_ticket/preview", call)).description).toContain(
    args.summary,
  );
  expect((await api("E1042", "/tools/raise_ticket", { args })).status).toBe(422);
  expect(await audit()).toEqual([]);

  const results = await Promise.all([1, 2].map(() => json("E1042", "/tools/raise_ticket", call)));
  expect(results.map(({ ticket_id }) => ticket_id)).toEqual(["HR-0001", "HR-0001"]);
  expect((await audit()).map(({ outcome }) => outcome).sort()).toEqual(["duplicate", "ok"]);
});

test("the tools' roles hold, and only built-in tools are reached", async () => {
  const { api, json, audit } = await testPortal();
  expect(await json("E1042", "/tools/list_ticket_queue", {})).toMatchObject({ code: "forbidden" });
  expect(await audit()).toMatchObject([{ userId: "E1042", outcome: "forbidden" }]);
  expect((await api("E1042", "/tools/company-calendar__is_working_day", {})).status).toBe(404);
  expect((await api("E1042", "/tools/get_payslip", { as: "E1043" })).status).toBe(422);
  expect((await api("E1042", "/tools/get_payslip", "{")).status).toBe(400);
});

test("a document is downloaded by its owner alone, and the download is audited", async () => {
  const { api, json, audit } = await testPortal();
  await json("E1042", "/tools/start_document", {
    args: { kind: "payslip" },
    requestId: "one-click",
  });
  const response = await vi.waitFor(async () => {
    const response = await api("E1042", "/documents/DOC-0001");
    expect(response.status).toBe(200);
    return response;
  }, 20_000);
  expect(response.headers.get("cache-control")).toBe("no-store");
  expect(await response.text()).toMatch(/^%PDF/);
  expect((await api("E9001", "/documents/DOC-0001")).status).toBe(404);
  expect((await audit()).at(-1)).toMatchObject({ userId: "E9001", tool: "get_document" });
});

test("on a company's own data, nothing is served without sign-in and no people are listed", async () => {
  const { url, api } = await testPortal({ env: await companyEnv() });
  expect((await fetch(`${url}/api/insights`)).status).toBe(401);
  expect((await api("E9001", "/demo/people")).status).toBe(404);
});

test("the page is compressed, cached by its files' names, and under a strict policy", async () => {
  const { url } = await testPortal();
  const page = await fetch(url);
  expect(page.headers.get("cache-control")).toBe("no-cache");
  expect(page.headers.get("content-security-policy")).toMatch(
    /^default-src 'none'; script-src 'self';/,
  );
  expect(page.headers.get("content-security-policy")).not.toMatch(/unsafe|data:|\*/);
  const script = await fetch(url + /\/assets\/[^"]+\.js/.exec(await page.text())![0]);
  await script.arrayBuffer();
  expect(script.headers.get("content-encoding")).toBe("gzip");
  expect(script.headers.get("cache-control")).toContain("immutable");
  const missing = await fetch(`${url}/assets/gone.js`);
  expect([missing.status, missing.headers.get("cache-control")]).toEqual([404, "no-store"]);
});
