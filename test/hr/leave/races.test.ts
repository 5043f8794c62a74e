import { expect, test } from "vitest";
import { hrdesk } from "../../support/cli.js";
import { freshEnv } from "../../support/home.js";
import { ANJALI, leaveCompany, MEERA } from "../../support/leave.js";

test("of two processes that start a new demo and race for one balance, one wins", async () => {
  const env = await freshEnv();
  const book = async (start: string, end: string) => {
    const args = JSON.stringify({ leave_type: "earned", start, end });
    return JSON.parse((await hrdesk(["tool", "request_leave", args], env)).stdout);
  };
  const results = await Promise.all([
    book("2027-02-01", "2027-02-10"),
    book("2027-04-05", "2027-04-14"),
  ]);
  expect(results.filter(({ ok }) => ok)).toMatchObject([{ request_id: "LR-0002", days: 8 }]);
  expect(results.filter(({ ok }) => !ok)).toMatchObject([{ code: "rejected", available: 4 }]);
});

test("many requests at once never overdraw, and one of two decisions stands", async () => {
  const { request, decide, balance } = await leaveCompany();
  const weeks = ["02-01", "02-08", "02-15", "03-01", "03-08", "04-05"];
  const results = await Promise.all(
    weeks.map((monday) => request(MEERA, `2027-${monday}`, "Wednesday")),
  );
  expect(results.filter(({ ok }) => ok)).toHaveLength(3);
  expect((await balance(MEERA)).available).toBe(1);
  const decisions = await Promise.all(
    ["approve", "reject"].map((decision) => decide(ANJALI, "LR-0001", decision)),
  );
  expect(decisions.filter(({ ok }) => ok)).toHaveLength(1);
});
