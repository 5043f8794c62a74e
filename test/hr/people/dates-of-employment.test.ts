import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { hrdesk } from "../../support/cli.js";
import { office } from "../../support/office.js";
import { bearer, testServer } from "../../support/server.js";

// Midnight in Los Angeles after 29 January, and in Auckland before 1 March.
const [LAST_MINUTE, GONE] = ["2027-01-30T07:59:00Z", "2027-01-30T08:00:00Z"];
const [EVE, FIRST_MINUTE] = ["2027-02-28T10:59:00Z", "2027-02-28T11:00:00Z"];

const post = (url: string, headers: Record<string, string>, body = {}) =>
  fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });

async function mcpTools(url: string, token: string) {
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  const requestInit = { headers: bearer(token) };
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp/hr", url), { requestInit }));
  return (await client.listTools()).tools;
}

test("a leaver is locked out everywhere from his own midnight, with no further import", async () => {
  const company = await office();
  await company.benLeavesOn("2027-01-29");
  const made = await hrdesk(["token", "--as", "A2"], company.env);
  const token = made.stdout.trim();

  const before = await company.at(LAST_MINUTE);
  const { url } = await testServer({ env: before.env });
  const signedIn = await post(`${url}/auth/token`, {}, { token });
  const cookie = signedIn.headers.getSetCookie()[0].split(";")[0];
  const statuses = (url: string) =>
    Promise.all(
      [bearer(token), { cookie }].map(
        async (headers) => (await post(`${url}/api/tools/get_my_profile`, headers)).status,
      ),
    );
  expect(await statuses(url)).toEqual([200, 200]);
  expect(await mcpTools(url, token)).not.toEqual([]);
  const { threadId, pending } = await before.desk.ask("Book annual leave on 2027-01-28", {
    as: "A2",
  });

  const after = await company.at(GONE);
  const later = await testServer({ env: after.env });
  expect(await statuses(later.url)).toEqual([401, 401]);
  expect((await post(`${later.url}/auth/token`, {}, { token })).status).toBe(401);
  await expect(mcpTools(later.url, token)).rejects.toThrow(/not a current employee|401/);
  await expect(after.call("A2", "get_payslip")).rejects.toThrow("has left");
  await expect(
    after.desk.resume({ as: "A2", threadId, decisions: { [pending[0].id]: "approve" } }),
  ).rejects.toThrow("has left");
  expect((await after.call("M1", "list_team_requests")).requests).toEqual([]);
  for (const command of [["tool", "get_my_profile"], ["mcp", "hr"], ["token"]]) {
    const { code, stdout, stderr } = await hrdesk([...command, "--as", "A2"], after.env);
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining("has left")]);
  }
});

test("leave after the last day is refused, and the profile and payday know that day", async () => {
  const settings = { payroll: { payday: { default: { days: [28] } } } };
  const { request, call, benLeavesOn, at } = await office({ settings });
  await benLeavesOn("2027-01-29");
  for (const end of ["2027-02-01", "2028-02-01"]) {
    expect(await request("A2", "2027-01-29", end)).toMatchObject({
      code: "rejected",
      error: expect.stringContaining("your last day of employment is Fri 29 Jan 2027"),
    });
  }
  expect(await request("A2", "2027-01-29")).toMatchObject({ days: 1 });
  expect(await call("A2", "get_my_profile")).toMatchObject({ leaving_date: "2027-01-29" });
  expect(await call("A2", "get_next_payday")).not.toHaveProperty("caveat");
  expect((await (await at(LAST_MINUTE)).call("A2", "get_next_payday")).caveat).toContain(
    "after your last day",
  );
});

test("a joiner's token is made early, and works from her first day", async () => {
  const company = await office();
  const made = await hrdesk(["token", "--as", "A4", "--days", "1"], company.env);
  expect(made.stderr).toContain("from 2027-03-01");
  const profileAt = async (now: string) => {
    const { url } = await testServer({ env: { ...company.env, HRDESK_NOW: now } });
    return post(`${url}/api/tools/get_my_profile`, bearer(made.stdout.trim()));
  };
  const early = await profileAt(EVE);
  expect([early.status, await early.text()]).toEqual([401, expect.stringContaining("2027-03-01")]);
  await expect(company.desk.ask("hello", { as: "A4" })).rejects.toThrow("starts on Mon 1 Mar 2027");
  expect((await profileAt(FIRST_MINUTE)).status).toBe(200);
});

test.each([
  ["leaves", "A2", { M1: GONE, A2: LAST_MINUTE }],
  ["joins", "A4", { M1: EVE, A4: FIRST_MINUTE }],
])("HR decides while a manager who %s is not here", async (_, manager, moments) => {
  const company = await office();
  await company.benLeavesOn("2027-01-29");
  await company.load({ employees: `Employee ID,Name,Manager\nA1,Ada Birch,${manager}` });
  const { request_id } = await company.request("A1", "2027-04-05");

  const withHr = await company.at(moments.M1);
  expect((await withHr.call("M1", "list_team_requests")).requests).toMatchObject([{ request_id }]);
  expect((await withHr.call("A1", "get_my_profile")).manager).toBeNull();

  const withManager = await company.at(Object.values(moments)[1]);
  expect((await withManager.call("M1", "list_team_requests")).requests).toEqual([]);
  expect((await withManager.approve(request_id, "M1")).code).toBe("forbidden");
  expect((await withManager.approve(request_id, manager)).status).toBe("approved");
});

test("the manager role ends with the last report", async () => {
  const company = await office();
  await company.load({
    employees: "Employee ID,Name,Manager,Leaving Date\nA2,Ben Cole,A1,2027-01-29",
  });
  expect((await (await company.at(LAST_MINUTE)).call("A1", "who_is_out")).ok).toBe(true);
  expect((await (await company.at(GONE)).call("A1", "who_is_out")).code).toBe("forbidden");
});
