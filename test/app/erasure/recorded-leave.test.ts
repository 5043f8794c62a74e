import { expect, test } from "vitest";
import { approveWaiting } from "../../support/activity.js";
import { hrdesk } from "../../support/cli.js";
import { scriptedDesk, testDesk } from "../../support/desk.js";
import { call, company, erase } from "../../support/erasure.js";
import { calling, resultsIn } from "../../support/provider.js";
import { found, storedText } from "../../support/stored-text.js";

const ABSENCE = {
  employee_id: "Zofia",
  leave_type: "unpaid",
  start: "2026-10-06",
  end: "2026-10-06",
};

test("who recorded leave is in its owner's export, and goes when they are erased", async () => {
  const env = await company();
  const desk = await testDesk({ env });
  await call(desk, "H1", "record_leave", ABSENCE);
  await call(desk, "007", "change_leave", { request_id: "LR-0001", start: "2026-10-07" });
  expect((await desk.ask("Show my leave requests", { as: "007" })).answer).toContain(
    "Recorded by Hugo Reyes",
  );
  expect((await hrdesk(["person", "export", "007"], env)).stdout).toMatch(/"entered_by": ?"H1"/);

  expect(await erase("H1", env)).toMatchObject({ code: 0 });
  expect((await call(desk, "007", "list_leave_requests")).requests).toMatchObject([
    { status: "approved", recorded_by: "a former colleague" },
  ]);
  expect(found(await storedText(env), /Hugo|Reyes/)).toEqual([]);
});

test("whom leave was recorded for goes from the recorder's chats, keys and audit", async () => {
  const env = await company();
  const { desk } = await scriptedDesk(
    (body) => (resultsIn(body).length > 0 ? { text: "Done." } : calling("record_leave", ABSENCE)),
    { env },
  );
  await desk.ask("Zofia is off on Tuesday", { as: "M1", threadId: "card" });
  await desk.ask("Zofia is off on Tuesday", { as: "M1", threadId: "done" });
  await approveWaiting(desk, "done", "M1");
  const wednesday = { start: "2026-10-07", end: "2026-10-07" };
  await call(desk, "M1", "record_leave", { ...ABSENCE, ...wednesday, employee_id: "quarrie" });
  await desk.callTool("record_leave", { ...ABSENCE, employee_id: "Zed" }, { as: "M1" });

  expect(await erase("007", env)).toMatchObject({ code: 0 });
  expect(found(await storedText(env), /Zofia|Quarrie|"007"/i)).toEqual([]);
});
