import { expect, test } from "vitest";
import { hrdesk } from "../../support/cli.js";
import { testDesk } from "../../support/desk.js";
import { call, company, STAFF } from "../../support/erasure.js";

test("an export holds chats for the person alone, and for a handler only the named cases that they read", async () => {
  const env = await company(STAFF, ["C1", "H1"]);
  const desk = await testDesk({ env });
  await call(desk, "007", "raise_ticket", { category: "other", summary: "An ordinary ticket" });
  await call(desk, "007", "report_concern", { summary: "A named report", exclude: ["H1"] });
  await call(desk, "007", "report_concern", { summary: "An unsigned report", anonymous: true });
  await desk.ask("A private chat", { as: "007" });

  // By then she has left.
  const later = { ...env, HRDESK_NOW: "2027-06-01" };
  const [own, reader, leftOut] = await Promise.all(
    ["007", "C1", "H1"].map(
      async (as) => (await hrdesk(["person", "export", "007", "--as", as], later)).stdout,
    ),
  );
  const held = (text: string) =>
    [
      ...new Set(
        text.match(
          /ordinary ticket|named report|unsigned report|private chat|report_concern|CASE-/g,
        ),
      ),
    ].sort();
  expect(held(own)).toHaveLength(6);
  expect(held(reader)).toEqual(["CASE-", "named report", "ordinary ticket"]);
  expect(held(leftOut)).toEqual(["ordinary ticket"]);
});
