import { expect, test } from "vitest";
import { stateOf } from "../support/activity.js";
import { scriptedDesk, testDesk } from "../support/desk.js";
import { calling } from "../support/provider.js";

test("a thread reads the same from the cache as from the database, whichever process took each turn", async () => {
  const { desk, env, provider } = await scriptedDesk(({ messages }) =>
    messages.at(-1).role === "tool" ? { text: "Done." } : calling("get_holidays"),
  );
  const other = await testDesk({ env });
  const asked = Array.from({ length: 45 }, (_, n) => `question ${n}`);
  for (const [n, question] of asked.entries())
    await (n % 7 === 6 ? other : desk).ask(question, { threadId: "t" });

  const { messages } = await stateOf(desk, "t");
  expect(messages).toEqual((await stateOf(await testDesk({ env }), "t")).messages);
  expect(messages.filter((line: string) => line.startsWith("human"))).toEqual(
    asked.map((text) => `human: ${text}`),
  );
  expect(messages).toHaveLength(4 * asked.length);
  expect(JSON.stringify(provider.requests.at(-1))).toContain("question 41");
});
