import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import { HelpdeskError } from "../common/errors.js";
import { packageFile } from "../common/package-file.js";
import { DEMO_PERSON } from "../hr/people/callers.js";

const MAX_FILE_BYTES = 5_000_000;

const words = z.string().trim().min(1);
const oneFact = z.union([words, z.number()]);

/** A phrase, a YYYY-MM-DD date or a number; or a list of them, of which one is enough. */
const fact = z.union([oneFact, z.array(oneFact).min(1)], {
  error: "Expected a phrase, a date, a number, or a list of alternatives",
});

const cell = z.union([z.string(), z.number(), z.null(), z.strictObject({ contains: words })], {
  error: 'Expected text, a number, null or { "contains": "text" }',
});

const turn = z.strictObject({
  user: words,
  /** The answer to every confirmation. With `reject`, one must be asked for. */
  confirm: z.enum(["approve", "reject"]).default("approve"),
  states: z.array(fact).default([]),
  never: z.array(fact).default([]),
  /** The answer says that something is unknown, not allowed or not done. */
  declines: z.boolean().default(false),
});

/** A row that the conversation adds or changes, or with `removed` deletes. */
const write = z.strictObject({
  table: words,
  row: z.record(z.string(), cell),
  removed: z.boolean().default(false),
});

const setupCall = z.strictObject({
  as: words,
  tool: words,
  args: z.record(z.string(), z.unknown()).default({}),
});

export const taskSchema = z
  .strictObject({
    id: z.string().regex(/^[\w-]{1,80}$/, "Expected up to 80 letters, digits, - and _"),
    as: words.default(DEMO_PERSON),
    setup: z.array(setupCall).default([]),
    turns: z.array(turn).min(1).max(50),
    writes: z.array(write).default([]),
  })
  .refine(
    ({ turns, writes }) =>
      writes.length > 0 ||
      turns.some(
        ({ states, never, declines, confirm }) =>
          states.length + never.length > 0 || declines || confirm === "reject",
      ),
    'The task checks nothing. Give it "writes", or give a turn "states", "never" or "declines"',
  );

export type Task = z.output<typeof taskSchema>;
export type TaskTurn = z.output<typeof turn>;
export type Fact = z.output<typeof fact>;
export type Write = z.output<typeof write>;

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
