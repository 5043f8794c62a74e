import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, hrdesk } from "../support/cli.js";
import { GRACE, leaveCompany, MEERA, TOM } from "../support/leave.js";

const MARK = ["export", "leave", "--mark-recorded"];

test("approved leave is exported once, by year, and again if it is cancelled", async () => {
  const { env, request, decide, cancel, change, balance } = await leaveCompany({
    now: "2026-12-01T09:00:00Z",
  });
  await change(TOM, { name: "=1+1" });
  await request(TOM, "24 Dec", "5 Jan", {
    note: "Private",
    half_days: [{ date: "5 Jan", part: "morning" }],
  });
  await request(MEERA, "2027-03-01");
  await decide(GRACE, "LR-0001");
  expect((await hrdesk(MARK, env)).stdout.split("\n").slice(1)).toEqual([
    "LR-0001,approved,021,'=1+1,Annual Leave,2026,2026-12-24,2026-12-31,,4,4,days,040",
    "LR-0001,approved,021,'=1+1,Annual Leave,2027,2027-01-01,2027-01-05,2027-01-05 morning,1.5,1.5,days,040",
    "",
  ]);
  expect(await balance(TOM)).toMatchObject({ imported: 23.5, taken: 0, available: 23.5 });

  await cancel(TOM, "LR-0001");
  expect((await balance(TOM)).available).toBe(25);
  const file = join(env.HRDESK_HOME, "leave.csv");
  await hrdesk([...MARK, "--output", file], env);
  expect(readFileSync(file, "utf8")).toMatch(/^\uFEFFRequest ID,.*\nLR-0001,cancelled/);
  expect(await balance(TOM)).toMatchObject({ imported: 25, available: 25 });
});

test("nothing is marked when the export cannot be written", async () => {
  const { env, request, decide, balance } = await leaveCompany();
  await request(TOM, "2027-03-01");
  await decide(GRACE, "LR-0001");
  const existing = await hrdesk([...MARK, "--output", join(env.HRDESK_HOME, "hrdesk.sqlite")], env);
  expect(existing).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("nothing was marked"),
  });
  const unread = spawn(process.execPath, [CLI, ...MARK], { env });
  unread.stdout.destroy();
  await once(unread, "exit");
  expect(unread.exitCode).toBe(1);
  expect(await balance(TOM)).toMatchObject({ imported: 25, taken: 1 });
});
