import fc from "fast-check";
import { expect, test } from "vitest";
import { addMonths, lastDayOf, monthOf } from "../../src/common/dates.js";
import { relevantCalls, splitOffline, toTurns } from "../../src/web/chat/turns.js";
import { toInstant, weeksOf } from "../../src/web/lib/dates.js";

test("a month's weeks begin on Monday and hold each of its days once, with no week to spare", () => {
  const check = (months: number) => {
    const month = addMonths("2000-01", months);
    const weeks = weeksOf(month);
    const days = weeks.flat().filter((day) => monthOf(day) === month);
    const length = new Date(2000, months + 1, 0).getDate();
    expect(days.map((day) => Number(day.slice(8)))).toEqual(
      Array.from({ length }, (_, at) => at + 1),
    );
    expect(lastDayOf(month)).toBe(days.at(-1));
    for (const week of weeks) {
      expect([toInstant(week[0]).getUTCDay(), week.length]).toEqual([1, 7]);
      expect(week.map(monthOf)).toContain(month);
    }
  };
  fc.assert(fc.property(fc.integer({ min: -24, max: 1200 }), check), { seed: 6 });
});

test("a turn keeps what the user was told, but no sub-agent's words and no broken-off answer", () => {
  const [turn] = toTurns([
    { type: "human", id: "q", content: "Book Friday" },
    { type: "ai", content: "Looking", response_metadata: { delegation: "d" } },
    { type: "ai", content: "One moment.", tool_calls: [{ id: "c", name: "book", args: {} }] },
    { type: "tool", tool_call_id: "c", content: '{"ok":true}' },
    { type: "ai", content: "It is bo" },
    { type: "ai", content: [{ type: "text", text: "Booked." }] },
  ]);
  expect(turn).toMatchObject({
    remarks: ["One moment."],
    answer: "Booked.",
    calls: [{ name: "book", result: { ok: true } }],
  });
});

test("cards replace an offline answer's lists, and never its other words", () => {
  const offer = "You can report this in confidence.";
  const answer = `Your leave:\n\n- Earned: 12\n- Sick: 7\n\n${offer}\n\n_Answered offline._`;
  expect(splitOffline(answer, true)).toEqual({
    text: offer,
    label: "Answered offline.",
    brief: false,
  });
  expect(splitOffline(answer, false).text).toContain("Your leave:\n\n- Earned: 12");
});

test.each([
  ["has no words yet", {}],
  ["is only calls", { tool_calls: [{ id: "c", name: "look", args: {} }] }],
])("a broken-off answer goes when the next reply %s", (_, next) => {
  const [turn] = toTurns([
    { type: "human", content: "How much?" },
    { type: "ai", content: "You have" },
    { type: "ai", content: "", ...next },
  ]);
  expect(turn).toMatchObject({ answer: "", remarks: [] });
});

test.each<[string[], string[], boolean, string[]]>([
  [[], [], false, ["asked"]],
  [[], [], true, ["asked"]],
  [[], ["guessed"], true, ["asked", "guessed"]],
  [["own"], [], false, ["asked", "own"]],
  [["own"], [], true, ["own"]],
  [["own"], ["asked"], true, ["asked", "own"]],
])(
  "with its own calls %j, drawing on %j, whole: %s, an answer has %j",
  (own, drawnOn, whole, ids) => {
    const calls = (names: string[]) => names.map((id) => ({ id, name: id, args: {} }));
    const response_metadata = { prefetched: true, guesses: ["guessed"] };
    const [turn] = toTurns([
      { type: "human", content: "How much?" },
      { type: "ai", content: "", tool_calls: calls(["asked", "guessed"]), response_metadata },
      { type: "ai", content: "", tool_calls: calls(own) },
      { type: "ai", content: "Plenty.", response_metadata: { drawnOn } },
    ]);
    expect(relevantCalls(turn, whole).map(({ id }) => id)).toEqual(ids);
  },
);

test("a write that the user edited is not taken for a read that was passed over", () => {
  const call = (id: string) => [{ id, name: "book", args: {} }];
  const [turn] = toTurns([
    { type: "human", content: "Book Friday" },
    { type: "ai", content: "", tool_calls: call("first") },
    { type: "ai", content: "", tool_calls: call("edit"), response_metadata: { prefetched: true } },
    { type: "ai", content: "Booked." },
  ]);
  expect(relevantCalls(turn, true).map(({ id }) => id)).toContain("edit");
});
