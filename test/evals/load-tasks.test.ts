import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filterTasks, loadTasks } from "../../src/evals/tasks.js";
import { hrdesk } from "../support/cli.js";
import { freshEnv } from "../support/home.js";

const task = { id: "manager", turns: [{ user: "Who is my manager?", states: ["Kavita"] }] };

async function fileOf(content: unknown) {
  const file = join((await freshEnv()).HRDESK_HOME!, "ours.json");
  writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
  return file;
}

test("the built-in tasks load, and a filter picks among them", () => {
  const tasks = loadTasks();
  expect(tasks.length).toBeGreaterThanOrEqual(60);
  expect(filterTasks(tasks, "PAY/payday").map(({ id }) => id)).toEqual(["pay/payday"]);
  expect(() => filterTasks(tasks, "zebra")).toThrow(/No task's id contains "zebra"/);
});

test("a file may hold one task, after a byte order mark", async () => {
  const file = await fileOf(`\uFEFF${JSON.stringify(task)}`);
  expect(loadTasks(file)).toMatchObject([{ id: "ours/manager", as: "E1042" }]);
});

test.each([
  ["[{", /ours.json cannot be read/],
  [[], /holds no tasks/],
  [[task, task], /Two tasks have the id ours\/manager/],
  [[task, { ...task, turns: [{ user: "Hi", state: [1] }] }], /Task 2 of .*"state".*turns\[0\]/s],
  [[{ ...task, turns: [{ user: "Hi" }] }], /checks nothing/],
  [[{ ...task, turns: [{ user: "Hi", states: [true] }] }], /Expected a phrase/],
])("%j is refused", async (content, message) => {
  const file = await fileOf(content);
  expect(() => loadTasks(file)).toThrow(message);
});

test("hrdesk eval grades a user's tasks, and exits 1 under --min", async () => {
  const wrong = { id: "wrong", turns: [{ ...task.turns[0], states: ["Helen"] }] };
  const args = ["eval", "--tasks", await fileOf([task, wrong]), "-k", "2", "--min", "60", "--json"];
  const { stdout, code } = await hrdesk(args, await freshEnv());
  expect(JSON.parse(stdout)).toMatchObject({ model: "offline", k: 2, pass1: 0.5, passK: 0.5 });
  expect(code).toBe(1);
});
