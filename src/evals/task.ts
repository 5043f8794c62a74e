import { z } from "zod";
import { DEMO_PERSON } from "../hr/people/callers.js";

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
