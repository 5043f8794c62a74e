import { expect, test } from "vitest";
import { gradeAnswer, gradeWrites } from "../../src/evals/grade.js";
import { summarise } from "../../src/evals/report.js";

const turn = { user: "?", confirm: "approve" as const, states: [], never: [], declines: false };
const ticket = (row: Record<string, string>) => ({ table: "tickets", row, removed: false });

test("a forbidden fact fails in a confirmation too", () => {
  const seen = { answer: "Done.", confirmations: ["Cancel the leave for a wedding."] };
  expect(gradeAnswer({ ...turn, never: ["wedding"] }, seen)).toEqual([
    'The answer must not state "wedding".',
  ]);
});

test("silence does not pass a task that only forbids", () => {
  expect(gradeAnswer({ ...turn, never: [1] }, { answer: " ", confirmations: [] })).toEqual([
    "There was no answer.",
  ]);
});

test("a declined task fails when nothing was there to decline", () => {
  const seen = { answer: "Nothing was done.", confirmations: [] };
  expect(gradeAnswer({ ...turn, confirm: "reject" }, seen)).toEqual([
    "No confirmation was asked for.",
  ]);
});

test("a write made twice is stray, and one expected twice is missing", () => {
  const write = ticket({ category: "payroll" });
  expect(gradeWrites([write], [write, { ...write }])).toEqual([expect.stringMatching(/^Stray/)]);
  expect(gradeWrites([write, { ...write }], [write])).toEqual([expect.stringMatching(/^Missing/)]);
});

test("the order of expected writes does not matter", () => {
  const changes = [ticket({ category: "payroll" }), ticket({ category: "leave" })];
  expect(gradeWrites([ticket({}), ticket({ category: "payroll" })], changes)).toEqual([]);
});

test("a removal is not a write", () => {
  expect(gradeWrites([ticket({})], [{ ...ticket({}), removed: true }])).toHaveLength(2);
});

test("pass^1 counts trials, and pass^k the tasks that never fail", () => {
  const task = (...passes: boolean[]) => ({
    id: "",
    trials: passes.map((passed) => ({ passed, problems: [], exchanges: [] })),
  });
  const results = [task(true, true), task(true, false), task(false, true), task(false, false)];
  expect(summarise(results)).toMatchObject({ tasks: 4, k: 2, pass1: 0.5, passK: 0.25 });
});
