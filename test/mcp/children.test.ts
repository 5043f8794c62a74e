import { expect, test } from "vitest";
import { freshEnv } from "../support/home.js";
import { isRunning, officeChild, PATIENT } from "../support/mcp.js";
import { testToolbox } from "../support/toolbox.js";

test("a child gets only its own environment, is started again after it dies, and ends with us", async () => {
  const { core, call } = await testToolbox({
    env: await freshEnv({ OPENAI_API_KEY: "ours", SITE: "pune" }),
    mcpServers: {
      office: { ...officeChild("--stubborn"), trusted: true, env: { OFFICE: "${SITE}", PORT: 80 } },
    },
  });
  const first = await call("E1042", "process");
  const given = Object.entries(first.env as object).filter(
    ([name]) => !/^(HOME|LOGNAME|PATH|SHELL|TERM|USER|__CF_\w+)$/.test(name),
  );
  expect(Object.fromEntries(given)).toEqual({ OFFICE: "pune", PORT: "80" });

  expect(await call("E1042", "book_and_die", { desk: 1 })).toMatchObject({
    code: "outcome_unknown",
  });
  expect(await call("E1042", "count_bookings")).toEqual({ ok: true, count: 0 });
  const { pid } = await call("E1042", "process");
  expect(isRunning(pid)).toBe(true);
  await core.close();
  expect(isRunning(pid)).toBe(false);
});

test("a child that speaks only revision 2026-07-28 works", async () => {
  const { call } = await testToolbox({ mcpServers: { office: officeChild("--modern-only") } });
  expect(await call("E1042", "book_desk", { desk: 1 })).toMatchObject({ ok: true, booking: 1 });
});

test("the health check says why a child ended, without its secrets", async () => {
  const { toolbox } = await testToolbox({
    env: await freshEnv({ KEY: "sample-secret" }),
    mcpServers: {
      "company-calendar": { disabled: true },
      absent: { command: "hrdesk-no-such-command", ...PATIENT },
      failing: {
        command: process.execPath,
        args: ["-e", "console.error('bad key', process.argv[1])", "${KEY}"],
        ...PATIENT,
      },
    },
  });
  expect((await toolbox.mcp.health()).flatMap(({ problems }) => problems)).toEqual([
    expect.stringMatching(/^mcpServers.absent: .*hrdesk-no-such-command ENOENT/),
    expect.stringMatching(/^mcpServers.failing: .*bad key \*\*\*$/),
  ]);
});
