import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import type { Body } from "../../support/provider.js";
import { bearer, clientOf, deciding, saying } from "../../support/server.js";
import { type Company, lastText } from "./company.js";

/** fetch does not let a caller set Host. */
export async function statusAtHost(url: string, host: string) {
  const [response] = await once(request(url, { headers: { host } }).end(), "response");
  return response.resume().statusCode;
}

/** The demo company, which needs no sign-in, on both servers. */
export function showingTheDemo(company: Company) {
  async function whoAnswers(headers: Record<string, string>, context?: object) {
    const client = clientOf(company.url, headers);
    const { thread_id } = await client.threads.create();
    await client.runs.wait(thread_id, "helpdesk", { ...saying("who"), context });
    return /"name":"(\w+)/.exec(lastText((await client.threads.getState(thread_id)).values))?.[1];
  }

  test("a visitor is E1042, or whoever the context or the cookie picks", async () => {
    expect(await whoAnswers({})).toBe("Priya");
    expect(await whoAnswers({ "x-api-key": "lsv2_pt_sent_by_the_sdk" }, { as: "E2001" })).toBe(
      "Oliver",
    );
    expect(await whoAnswers({ cookie: "hrdesk_as=E3001" })).toBe("Maya");
    expect(await whoAnswers({ cookie: "hrdesk_as=%00; hrdesk_session=stale" })).toBe("Priya");
  });

  test("a visitor confirms a write", async () => {
    const { threads, runs } = clientOf(company.url);
    const { thread_id } = await threads.create();
    await runs.wait(thread_id, "helpdesk", saying("ticket from the demo"));
    expect(lastText(await runs.wait(thread_id, "helpdesk", deciding("approve")))).toMatch(
      /^Result: HR-/,
    );
  });

  test("a conversation stays with the person who began it", async () => {
    const { threads, runs } = clientOf(company.url);
    const { thread_id } = await threads.create();
    await runs.wait(thread_id, "helpdesk", saying("hi"));
    const stolen: Body = await runs
      .wait(thread_id, "helpdesk", { ...saying("who"), context: { as: "E2001" } })
      .catch(String);
    expect(stolen).toContain("belongs to someone else");
    await expect(
      clientOf(company.url, { cookie: "hrdesk_as=E2001" }).threads.get(thread_id),
    ).rejects.toMatchObject({ status: 404 });
  });

  test("a token is still checked, and then decides", async () => {
    await expect(whoAnswers(bearer("hrd_wrong"))).rejects.toMatchObject({ status: 401 });
    expect(
      await whoAnswers({ ...bearer(company.token), cookie: "hrdesk_as=E3001" }, { as: "E2001" }),
    ).toBe("Priya");
  });

  test("no other site reaches it, by its own name or by ours", async () => {
    const headers = { origin: "https://elsewhere.example" };
    expect((await fetch(`${company.url}/threads`, { method: "POST", headers })).status).toBe(403);
    for (const path of ["/assistants/helpdesk", "/auth/session", "/api/anything"]) {
      expect(await statusAtHost(company.url + path, "elsewhere.example"), path).toBe(403);
    }
    expect(await statusAtHost(`${company.url}/assistants/helpdesk`, "localhost")).toBe(200);
  });
}
