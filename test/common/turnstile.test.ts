import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Turnstile } from "../../src/common/turnstile.js";

test("messages pass before the replies that wait, each in the order in which it came", async () => {
  const turnstile = new Turnstile();
  const passed: string[] = [];
  const lanes = ["messages", "replies", "replies", "messages"] as const;
  await Promise.all(
    lanes.map((lane, at) => turnstile.enter(lane).then(() => passed.push(`${lane} ${at}`))),
  );
  expect(passed).toEqual(["messages 0", "messages 3", "replies 1", "replies 2"]);
});

test("with no message about, a reply does not wait for the event loop", async () => {
  const turn = setImmediate("the loop turned");
  expect(await Promise.race([turn, new Turnstile().enter("replies")])).toBeUndefined();
});

test("a reply that has run out of patience goes before any number of messages", async () => {
  const turnstile = new Turnstile();
  const messages = Array.from({ length: 50 }, () => turnstile.enter("messages"));
  const reply = turnstile.enter("replies", 0).then(() => "reply");
  expect(await Promise.race([...messages, reply])).toBe("reply");
  await Promise.all(messages);
});
