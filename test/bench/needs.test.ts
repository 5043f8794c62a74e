import { expect, test } from "vitest";
import { meets } from "../../bench/speed/needs.js";

const [casual, sick] = [{ leave_type: "Casual Leave" }, { leave_type: "Sick Leave" }];
const listOf = (...records: object[]) => ({ ok: true, records });

test.each([
  ["the default holds the record", true, "casual left?", casual, [casual], {}, [casual, sick]],
  ["the default lacks it", false, "casual left?", casual, [casual], {}, [sick]],
  ["narrowed as asked", true, "CL left?", {}, [casual, sick], casual, [casual]],
  ["narrowed unasked", false, "leave left?", {}, [casual, sick], casual, [casual]],
  ["another month", false, "May's slip", { month: 5 }, [{ net: 1 }], { month: 6 }, [{ net: 2 }]],
  ["the month asked for", true, "in January?", {}, [casual], { month: 1, year: 2027 }, []],
  ["that month in the past", false, "in January?", {}, [casual], { month: 1, year: 2026 }, []],
  ["an empty list, narrowed unasked", false, "my leave", {}, [], { status: "approved" }, []],
])("the speed benchmark's model, when %s, answers: %s", (_, right, question, ...calls) => {
  const [labelled, wanted, args, records] = calls;
  const need = { question, as: "E1042", tool: "list", args: labelled, result: listOf(...wanted) };
  expect(meets(need, { name: "list", args, result: listOf(...records) })).toBe(right);
  expect(meets(need, { name: "other", args, result: listOf(...records) })).toBe(false);
});

test("a handbook result must hold the labelled words, or come from the labelled query", () => {
  const args = { query: "notice" };
  const need = { question: "", as: "", tool: "search", args, holds: "one month", result: {} };
  const found = (query: string, text: string) =>
    meets(need, { name: "search", args: { query }, result: listOf({ text }) });
  expect(found("quitting", "It is **one\nmonth**.")).toBe(true);
  expect(found("quitting", "It is two months.")).toBe(false);
  expect(found("notice", "It is two months.")).toBe(true);
});
