// Runs the model. Any error ends this thread, and the main one carries on without it.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { Tokenizer } from "@huggingface/tokenizers";
import type * as Runtime from "onnxruntime-node";
import { meanOf, toUnit } from "../vectors.js";
import { DIMENSIONS, TOKENIZER, WEIGHTS } from "./model.js";
import { type Job, type Reply, type Request, type Start, STATE } from "./protocol.js";

/** The length that the model was trained on. It also bounds a question's wait for a bulk text. */
const MOST_TOKENS = 128;

const { folder, state } = workerData as Start;
const port = parentPort!;

/** Never starts `work` once the process is exiting. */
async function inRuntime<T>(work: () => T | Promise<T>): Promise<T> {
  if (Atomics.compareExchange(state, 0, STATE.idle, STATE.inRuntime) !== STATE.idle)
    return new Promise(() => {});
  try {
    return await work();
  } finally {
    if (Atomics.compareExchange(state, 0, STATE.inRuntime, STATE.idle) === STATE.exiting)
      Atomics.store(state, 0, STATE.stopped);
    Atomics.notify(state, 0);
  }
}

const runtime = await inRuntime(
  () => createRequire(import.meta.url)("onnxruntime-node") as typeof Runtime,
);
const tokenizer = new Tokenizer(JSON.parse(readFileSync(join(folder, TOKENIZER), "utf8")), {});
const session = await inRuntime(() =>
  runtime.InferenceSession.create(join(folder, WEIGHTS), {
    // With one thread the runtime starts no pool, whose threads would spin between runs.
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    logSeverityLevel: 4,
  }),
);

/** One text a run: the model quantizes by the range of a whole batch, which would change vectors. */
async function embed(text: string): Promise<Float32Array> {
  const ids: number[] = tokenizer.encode(text).ids;
  if (ids.length > MOST_TOKENS) ids.splice(MOST_TOKENS - 1, ids.length - MOST_TOKENS);
  const row = (values: number[]): Runtime.Tensor =>
    new runtime.Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
  const output = await inRuntime(() =>
    session.run({
      input_ids: row(ids),
      attention_mask: row(ids.map(() => 1)),
      token_type_ids: row(ids.map(() => 0)),
    }),
  );
  const states = output.last_hidden_state!.data as Float32Array;
  const tokens = ids.map((_, at) => states.subarray(at * DIMENSIONS, (at + 1) * DIMENSIONS));
  return toUnit(meanOf(tokens, DIMENSIONS));
}

const jobs = new Map<number, Job & Reply>();
let working = false;

function nextJob(): (Job & Reply) | undefined {
  for (const job of jobs.values()) if (job.urgent) return job;
  return jobs.values().next().value;
}

async function work(): Promise<void> {
  working = true;
  for (let job = nextJob(); job; job = nextJob()) {
    const { id, texts, vectors } = job;
    if (vectors.length < texts.length) vectors.push(await embed(texts[vectors.length]!));
    if (vectors.length === texts.length && jobs.delete(id))
      port.postMessage({ id, vectors } satisfies Reply);
    // Lets in the questions that came meanwhile.
    await setImmediate();
  }
  working = false;
}

port.on("message", (request: Request) => {
  if ("cancel" in request) jobs.delete(request.cancel);
  else jobs.set(request.id, { ...request, vectors: [] });
  if (!working) void work();
});
