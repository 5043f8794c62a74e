import { isMainThread, Worker } from "node:worker_threads";
import { LRUCache } from "lru-cache";
import { once } from "../../common/async.js";
import { workerFile } from "../../common/package-file.js";
import { type Reply, type Request, type Start, STATE } from "./protocol.js";

/** Turns a text into 384 numbers of unit length. Only its first 128 tokens count. */
export interface Encoder {
  /**
   * For a question: it goes ahead of bulk work, and recent ones are remembered, so do not change
   * the vector. It rejects when the model cannot be loaded or run.
   */
  embed(text: string): Promise<Float32Array>;
  /** For bulk work, which gives way to questions and does not keep the process alive. */
  embedAll(texts: readonly string[], signal?: AbortSignal): Promise<Float32Array[]>;
  /** Starts loading the model, which otherwise waits for the first text. */
  warm(): void;
  /** Why it stopped working, if it did. It stays so until the process ends. */
  readonly failure: Error | undefined;
}

/** Far more than the tokens that count. The rest would only cost time to read. */
const LONGEST_TEXT = 2000;
const LONGEST_WAIT_AT_EXIT_MS = 10_000;

const encoders = new Map<string, Encoder>();

/** All who name one folder share one thread. */
export function encoderAt(folder: string): Encoder {
  if (!encoders.has(folder)) encoders.set(folder, createEncoder(folder));
  return encoders.get(folder)!;
}

interface Waiting {
  urgent: boolean;
  resolve(vectors: Float32Array[]): void;
  reject(error: unknown): void;
}

function createEncoder(folder: string): Encoder {
  const waiting = new Map<number, Waiting>();
  // Questions are personal, so their vectors are never stored.
  const questions = new LRUCache<string, Promise<Float32Array>>({ max: 256 });
  // Helpdesks in one process, such as those of `hrdesk eval`, mostly have the same texts.
  const recent = new LRUCache<string, Float32Array>({ max: 2000 });
  let lastId = 0;
  let failure: Error | undefined;

  function fail(error: Error): void {
    failure ??= error;
    for (const { reject } of waiting.values()) reject(failure);
  }

  const thread = once((): Worker | undefined => {
    try {
      const worker = startThread(folder)
        .on("message", ({ id, vectors }: Reply) => waiting.get(id)?.resolve(vectors))
        .on("error", fail)
        .on("exit", () => fail(new Error("Its thread ended.")));
      worker.unref();
      return worker;
    } catch (error) {
      return void fail(error as Error);
    }
  });

  async function run(
    texts: readonly string[],
    urgent: boolean,
    signal?: AbortSignal,
  ): Promise<Float32Array[]> {
    const worker = thread();
    if (!worker || failure) throw failure;
    const id = ++lastId;
    const cancel = (): void => {
      worker.postMessage({ cancel: id } satisfies Request);
      waiting.get(id)?.reject(signal?.reason);
    };
    signal?.addEventListener("abort", cancel);
    if (urgent) worker.ref();
    try {
      return await new Promise((resolve, reject) => {
        waiting.set(id, { urgent, resolve, reject });
        worker.postMessage({ id, texts: texts.map(shortened), urgent } satisfies Request);
      });
    } finally {
      waiting.delete(id);
      signal?.removeEventListener("abort", cancel);
      if (![...waiting.values()].some((other) => other.urgent)) worker.unref();
    }
  }

  return {
    embed(text) {
      const key = shortened(text);
      const vector = questions.get(key) ?? run([key], true).then(([only]) => only!);
      questions.set(key, vector);
      return vector;
    },
    async embedAll(texts, signal) {
      signal?.throwIfAborted();
      const known = texts.map((text) => recent.get(text));
      const missing = texts.filter((_, at) => !known[at]);
      const fresh = missing.length > 0 ? await run(missing, false, signal) : [];
      missing.forEach((text, at) => recent.set(text, fresh[at]));
      return known.map((vector) => vector ?? fresh.shift()!);
    },
    warm: () => void thread(),
    get failure() {
      return failure;
    },
  };
}

function shortened(text: string): string {
  return text.trim().slice(0, LONGEST_TEXT);
}

function startThread(folder: string): Worker {
  // The runtime reports to its maker unless the process's own environment forbids it.
  if (isMainThread) process.env.ORT_DISABLE_TELEMETRY = "1";
  else if (process.env.ORT_DISABLE_TELEMETRY !== "1")
    throw new Error("Inside a worker thread, start the process with ORT_DISABLE_TELEMETRY=1.");

  const state = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  process.once("exit", () => {
    if (Atomics.exchange(state, 0, STATE.exiting) === STATE.inRuntime)
      Atomics.wait(state, 0, STATE.exiting, LONGEST_WAIT_AT_EXIT_MS);
  });
  return new Worker(workerFile("encoder"), {
    execArgv: [],
    workerData: { folder, state } satisfies Start,
  });
}
