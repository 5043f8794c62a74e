import { expect, test } from "vitest";
import { scriptedDesk } from "../support/desk.js";
import { clientOf, testServer } from "../support/server.js";

test("a body of 400,000 bad values gets a short refusal on every route", async () => {
  const { url } = await testServer();
  await clientOf(url).threads.create({ threadId: "t" });
  const many = Array(400_000).fill(1);
  const bodies = {
    "/threads/search": { ids: many },
    "/threads/count": { select: many },
    "/threads/t/runs/wait": { assistant_id: "helpdesk", stream_mode: many },
    "/threads/t/runs": { assistant_id: "helpdesk", command: { resume: { decisions: many } } },
    "/api/tools/preview_leave": { args: { half_days: many } },
    "/api/ratings": Object.fromEntries(many.slice(0, 4000).map((_, n) => [`unknown_${n}`, 1])),
    "/mcp/hr": many,
  };
  for (const [path, body] of Object.entries(bodies)) {
    const response = await fetch(url + path, { method: "POST", body: JSON.stringify(body) });
    expect([path, response.status]).toEqual([path, 422]);
    expect((await response.text()).length).toBeLessThan(1500);
  }
});

test("a long thread's history comes in bounded pages, which together hold every state, whole", async () => {
  const TURNS = 60;
  const { desk, env } = await scriptedDesk(() => ({ text: "Noted." }));
  const said = Array.from({ length: TURNS }, (_, n) => `${n} ${"word ".repeat(500)}`);
  for (const message of said) await desk.ask(message, { threadId: "long" });
  const { threads } = clientOf((await testServer({ env })).url);

  const lengths: number[] = [];
  let page = await threads.getHistory("long", { limit: 100 });
  expect(page.length).toBeLessThan(TURNS);
  expect(page[0].values.messages.map(({ content }) => content)).toEqual(
    said.flatMap((text) => [text, "Noted."]),
  );
  while (page.length > 0) {
    expect(JSON.stringify(page).length).toBeLessThan(2_500_000);
    lengths.push(...page.map(({ values }) => values.messages.length));
    page = await threads.getHistory("long", {
      limit: 100,
      before: { configurable: page.at(-1)!.checkpoint },
    });
  }
  expect(lengths).toEqual([...said.map((_, n) => (TURNS - n) * 2), 0]);
});
