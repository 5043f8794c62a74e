import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Log } from "../runtime/log.js";
import type { Tool } from "../runtime/tool.js";
import { embedderAt, type Endpoint } from "./embedder.js";
import { embeddedText } from "./tool-text.js";

export interface VectorCache {
  find(ids: readonly string[]): Promise<Map<string, Float32Array>>;
  save(vectors: ReadonlyMap<string, Float32Array>): Promise<void>;
}

export interface SemanticParts {
  endpoint: Endpoint & { timeoutMs: number };
  cache: VectorCache;
  log: Log;
  /** Aborts when the helpdesk closes. */
  closed: AbortSignal;
}

/**
 * Each tool's cosine to the query, or undefined when the endpoint cannot give it in time. Only a
 * `patient` caller waits for a new catalogue to be embedded whole.
 */
export type SemanticScorer = (
  tools: readonly Tool[],
  query: string,
  patient: boolean,
) => Promise<Float32Array | undefined>;

const BATCH_SIZE = 32;
/** Small models take 512 tokens, and some servers refuse more. */
const LONGEST_INPUT = 1000;
const REST_AFTER_FAILURE_MS = 30_000;

export function semanticScorer({ endpoint, cache, log, closed }: SemanticParts): SemanticScorer {
  const { model, timeoutMs } = endpoint;
  const embed = embedderAt(endpoint);
  // Questions are personal, so their vectors are never stored.
  const queries = new LRUCache<string, Float32Array>({ max: 256 });
  const catalogues = new WeakMap<
    readonly Tool[],
    { whole: Promise<Vectors>; soon: Promise<Vectors> }
  >();
  let restingUntil = 0;
  // On Node 20, AbortSignal.any can lose a timeout signal to the garbage collector.
  const underWay = new Set<() => void>();
  closed.addEventListener("abort", () => underWay.forEach((stop) => stop()));

  async function embedInTime(texts: string[]): Promise<Float32Array[]> {
    closed.throwIfAborted();
    const controller = new AbortController();
    const stop = (): void => controller.abort(new Error("It did not answer in time."));
    const timer = setTimeout(stop, timeoutMs * texts.length);
    underWay.add(stop);
    try {
      return await embed(
        texts.map((text) => text.slice(0, LONGEST_INPUT)),
        controller.signal,
      );
    } finally {
      clearTimeout(timer);
      underWay.delete(stop);
    }
  }

  function rest(error: Error): undefined {
    restingUntil = Date.now() + REST_AFTER_FAILURE_MS;
    if (!closed.aborted)
      log.warn(
        { cause: error.message },
        "The embeddings endpoint failed. Tool search is lexical for now.",
      );
  }

  async function embedTools(tools: readonly Tool[], dimensions: number): Promise<Float32Array[]> {
    const texts = tools.map(embeddedText);
    const ids = texts.map((text) =>
      createHash("sha256").update(`${model} ${dimensions} ${text}`).digest("base64url"),
    );
    const known = await cache.find(ids);
    const missing = [...ids.keys()].filter((position) => !known.has(ids[position]!));
    while (missing.length > 0) {
      const batch = missing.splice(0, BATCH_SIZE);
      const vectors = await embedInTime(batch.map((position) => texts[position]!));
      const fresh = new Map(batch.map((position, at) => [ids[position]!, vectors[at]!]));
      await cache.save(fresh);
      for (const [id, vector] of fresh) known.set(id, vector);
    }
    return ids.map((id) => known.get(id)!);
  }

  function vectorsOf(
    tools: readonly Tool[],
    dimensions: number,
    patient: boolean,
  ): Promise<Vectors> {
    let job = catalogues.get(tools);
    if (!job) {
      const whole = embedTools(tools, dimensions).catch((error: Error) => {
        catalogues.delete(tools);
        return rest(error);
      });
      job = { whole, soon: sleep(timeoutMs, undefined, { ref: false }) };
      catalogues.set(tools, job);
    }
    return patient ? job.whole : Promise.race([job.whole, job.soon]);
  }

  return async (tools, query, patient) => {
    if (Date.now() < restingUntil) return undefined;
    const wanted = queries.get(query) ?? (await embedInTime([query]).catch(rest))?.[0];
    if (!wanted) return undefined;
    queries.set(query, wanted);
    const vectors = await vectorsOf(tools, wanted.length, patient);
    if (vectors?.[0]?.length !== wanted.length) return undefined;
    return Float32Array.from(vectors, (vector) => dot(vector, wanted));
  };
}

type Vectors = Float32Array[] | undefined;

function dot(one: Float32Array, other: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < one.length; i++) sum += one[i]! * other[i]!;
  return sum;
}
