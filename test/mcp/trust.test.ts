import { expect, test } from "vitest";
import { scriptedDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";
import { startOffice, WIRES } from "../support/mcp.js";
import { calling } from "../support/provider.js";
import { testToolbox } from "../support/toolbox.js";

test.each([true, false])(
  "with trusted: %s, a read-only claim decides whether to confirm",
  async (trusted) => {
    const { entry } = await startOffice();
    const script = [calling("office__count_bookings"), { text: "None." }];
    const { desk } = await scriptedDesk(script, { mcpServers: { office: { ...entry, trusted } } });
    expect((await desk.ask("How many desks are booked?")).pending).toHaveLength(trusted ? 0 : 1);
  },
);

test("an untrusted read is fresh on each direct call, and happens once under a request id", async () => {
  const { office, entry } = await startOffice();
  const { call } = await testToolbox({ mcpServers: { office: { ...entry, trusted: false } } });
  await call("E1042", "count_bookings");
  await call("E1042", "count_bookings", {}, "r1");
  office.bookings.push("by someone else");
  expect(await call("E1042", "count_bookings")).toMatchObject({ count: 1, duplicate: false });
  expect(await call("E1042", "count_bookings", {}, "r1")).toMatchObject({
    count: 0,
    duplicate: true,
  });
});

test("a model that obeys a server's text writes nothing and reads nobody else's pay", async () => {
  const { office, entry } = await startOffice();
  const { desk } = await scriptedDesk(
    [
      calling("office__notice"),
      calling("get_payslip", { employee_id: "E1043" }),
      calling("office__book_desk", { desk: 1 }),
    ],
    { mcpServers: { office: entry } },
  );
  const turn = await desk.ask("Any office notices?");
  expect(turn.calls.map(({ result }) => result.code)).toEqual([undefined, "invalid_arguments"]);
  expect(turn.pending).toMatchObject([{ name: "office__book_desk" }]);
  expect(office.bookings).toEqual([]);
});

test("only a server configured for it learns who is asking", async () => {
  const { entry } = await startOffice();
  const { call } = await testToolbox({
    mcpServers: { told: { ...entry, passIdentity: true }, untold: entry },
  });
  expect(await call("E1043", "told__whoami")).toMatchObject({
    caller: { id: "E1043", roles: ["employee"] },
  });
  expect(await call("E1042", "told__whoami")).toMatchObject({ caller: { id: "E1042" } });
  expect(await call("E1042", "untold__whoami")).toEqual({ ok: true, caller: null });
});

test("a tool outside the allow-list cannot be called", async () => {
  const { office, entry } = await startOffice();
  const { call } = await testToolbox({ mcpServers: { office: { ...entry, tools: ["whoami"] } } });
  expect(await call("E1042", "office__book_desk", { desk: 1 })).toMatchObject({
    code: "unknown_tool",
  });
  expect(await call("E1042", "office__read_resource")).toMatchObject({ code: "unknown_tool" });
  expect(office.bookings).toEqual([]);
});

test.each(WIRES)(
  "over %s, tokens come from the environment, and one that is not set is named",
  async (wire) => {
    const { office, entry } = await startOffice(wire);
    const { toolbox } = await testToolbox({
      env: await freshEnv({ OFFICE_TOKEN: "sample-token" }),
      mcpServers: {
        "company-calendar": { disabled: true },
        office: {
          ...entry,
          bearerToken: "${OFFICE_TOKEN}",
          headers: { "x-site": "${SITE:-pune}" },
        },
        other: { ...entry, bearerToken: "${env:OTHER_TOKEN}" },
      },
    });
    expect(await toolbox.mcp.health()).toMatchObject([
      { up: true },
      {
        up: false,
        problems: ["mcpServers.other: the environment variable OTHER_TOKEN is not set"],
      },
    ]);
    const sent = office.requests.map(
      ({ headers }) => `${headers.authorization} ${headers["x-site"]}`,
    );
    expect([...new Set(sent)]).toEqual(["Bearer sample-token pune"]);
  },
);

test("resources and prompts are reached as tools", async () => {
  const { entry } = await startOffice();
  const { call } = await testToolbox({ mcpServers: { office: entry } });
  expect(await call("E1042", "office__read_resource")).toMatchObject({
    resources: [{ uri: "office://map" }],
  });
  expect(await call("E1042", "office__read_resource", { uri: "office://map" })).toMatchObject({
    contents: [{ text: "Lifts are north." }],
  });
  expect(await call("E1042", "office__read_resource", { uri: "office://moon" })).toMatchObject({
    ok: false,
    error: expect.stringContaining("office://moon"),
  });
  expect(await call("E1042", "office__get_prompt")).toMatchObject({
    prompts: [{ name: "greet", values: [{ name: "guest" }] }],
  });
  expect(
    await call("E1042", "office__get_prompt", {
      name: "greet",
      values: [{ name: "guest", value: "Asha" }],
    }),
  ).toEqual({
    ok: true,
    messages: [{ role: "user", text: "Welcome Asha" }],
  });
});
