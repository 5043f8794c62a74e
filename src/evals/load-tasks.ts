import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import { HelpdeskError } from "../common/errors.js";
import { packageFile } from "../common/package-file.js";
import { type Task, taskSchema } from "./task.js";

const MAX_FILE_BYTES = 5_000_000;

/** The tasks of a JSON file, or of a folder of them. Each id gets its file's name in front. */
export function loadTasks(path = packageFile("evals")): Task[] {
  const tasks = reading(path, () => filesAt(path)).flatMap(tasksIn);
  if (tasks.length === 0) throw new HelpdeskError("invalid_input", `${path} holds no tasks.`);
  const seen = new Set<string>();
  for (const { id } of tasks) {
    if (seen.has(id)) throw new HelpdeskError("invalid_input", `Two tasks have the id ${id}.`);
    seen.add(id);
  }
  return tasks;
}

export function filterTasks(tasks: readonly Task[], text: string): Task[] {
  const kept = tasks.filter(({ id }) => id.toLowerCase().includes(text.toLowerCase()));
  if (kept.length > 0) return kept;
  throw new HelpdeskError("not_found", `No task's id contains "${text}".`);
}

function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => /\.json$/i.test(name));
  return names.sort().map((name) => join(path, name));
}

function tasksIn(file: string): Task[] {
  const content = reading(file, (): unknown => {
    if (statSync(file).size > MAX_FILE_BYTES) throw new Error("it is over 5 MB.");
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  });
  return [content].flat().map((given, index) => {
    const parsed = taskSchema.safeParse(given);
    if (parsed.success)
      return { ...parsed.data, id: `${basename(file).replace(/\.json$/i, "")}/${parsed.data.id}` };
    throw new HelpdeskError(
      "invalid_input",
      `Task ${index + 1} of ${file} is not valid:\n${z.prettifyError(parsed.error)}`,
    );
  });
}

function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new HelpdeskError("invalid_input", `${path} cannot be read: ${(cause as Error).message}`);
  }
}
