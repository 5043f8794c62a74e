import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { pacedMap } from "../common/async.js";
import { parseJson } from "../common/json.js";
import type { Log } from "../common/log.js";
import { centredCosines, meanOf, toUnit } from "./vectors.js";

interface Endpoint {
  /** The base, such as http://127.0.0.1:8081/v1. */
  url: string;
  model: string;
  key: string | undefined;
  /** For each text of a request. */
  timeoutMs: number;
}

interface SemanticDeps {
  endpoint: Endpoint;
  cache: {
    find(ids: readonly string[]): Promise<Map<string, Float32Array>>;
    save(vectors: ReadonlyMap<string, Float32Array>): Promise<void>;
  };
  log: Log;
  /** Aborts when the agent closes. */
  closed: AbortSignal;
}

/** What is searched: for each item, one or more texts that stand for it. */
type Items = readonly (readonly string[])[];
type Embedded =
  { dimensions: number; cosinesTo(query: Float32Array): Promise<Float32Array> } | undefined;

/**
 * Each item's cosine to the query, or undefined when the endpoint cannot give it in time. Items are
 * embedded once for each array, and only a `patient` caller waits until a new one is done.
 */
export type SemanticScorer = (
  items: Items,
  query: string,
  patient?: boolean,
) => Promise<Float32Array | undefined>;

const BATCH_SIZE = 32;
/** Small models take 512 tokens, and some servers refuse more. */
const LONGEST_INPUT = 1000;
const REST_AFTER_FAILURE_MS = 30_000;

export function semanticScorer({ endpoint, cache, log, closed }: SemanticDeps): SemanticScorer {
  const { model, timeoutMs } = endpoint;
  const embed = embedderAt(endpoint, closed);
  // Questions are personal, so their vectors are never stored.
  const queries = new LRUCache<string, Float32Array>({ max: 256 });
  const jobs = new WeakMap<Items, { whole: Promise<Embedded>; soon: Promise<Embedded> }>();
  // Lists may share items, whose vectors are then held once.
  const vectorOfItem = new WeakMap<Items[number], Float32Array>();
  let restingUntil = 0;

  function rest(error: Error): undefined {
    restingUntil = Date.now() + REST_AFTER_FAILURE_MS;
    if (!closed.aborted)
      log.warn(
        { cause: error.message },
        "The embeddings endpoint failed. Search is lexical for now.",
      );
  }

  async function embedItems(items: Items, dimensions: number): Promise<Embedded> {
    const unseen = items.filter((item) => vectorOfItem.get(item)?.length !== dimensions);
    const texts = new Map<string, string>();
    const ids = await pacedMap(unseen, (item) =>
      item.map((text) => {
        const hash = createHash("sha256").update(`${model} ${dimensions} `).update(text);
        const id = hash.digest("base64url");
        texts.set(id, text);
        return id;
      }),
    );
    const known = await cache.find([...texts.keys()]);
    const missing = [...texts.keys()].filter((id) => !known.has(id));
    while (missing.length > 0) {
      const batch = missing.splice(0, BATCH_SIZE);
      const vectors = await embed(batch.map((id) => texts.get(id)!));
      if (vectors.some(({ length }) => length !== dimensions))
        throw new Error("Its vectors differ in length.");
      const fresh = new Map(batch.map((id, at) => [id, vectors[at]!]));
      await cache.save(fresh);
      for (const [id, vector] of fresh) known.set(id, vector);
    }
    await pacedMap(unseen, (item, at) => {
      const own = ids[at]!.map((id) => known.get(id)!);
      vectorOfItem.set(item, own.length === 1 ? own[0]! : toUnit(meanOf(own, dimensions)));
    });
    const vectors = items.map((item) => vectorOfItem.get(item)!);
    return { dimensions, cosinesTo: await centredCosines(vectors, dimensions) };
  }

  function vectorsOf(items: Items, dimensions: number, patient: boolean): Promise<Embedded> {
    let job = jobs.get(items);
    if (!job) {
      const whole = embedItems(items, dimensions).catch((error: Error) => {
        jobs.delete(items);
        return rest(error);
      });
      job = { whole, soon: sleep(timeoutMs, undefined, { ref: false }) };
      jobs.set(items, job);
    }
    return patient ? job.whole : Promise.race([job.whole, job.soon]);
  }

  return async (items, query, patient = false) => {
    if (Date.now() < restingUntil) return undefined;
    const wanted = queries.get(query) ?? (await embed([query]).catch(rest))?.[0];
    if (!wanted) return undefined;
    queries.set(query, wanted);
    const embedded = await vectorsOf(items, wanted.length, patient);
    return embedded?.dimensions === wanted.length ? embedded.cosinesTo(wanted) : undefined;
  };
}

const reply = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })),
});

/** Gives one vector of unit length for each text. */
function embedderAt(
  { url, model, key, timeoutMs }: Endpoint,
  closed: AbortSignal,
): (texts: string[]) => Promise<Float32Array[]> {
  const address = new URL(url);
  address.pathname = address.pathname.replace(/(\/embeddings)?\/?$/, "/embeddings");
  // On Node 20, AbortSignal.any can lose a timeout signal to the garbage collector.
  const underWay = new Set<() => void>();
  closed.addEventListener("abort", () => underWay.forEach((stop) => stop()));

  return async (texts) => {
    closed.throwIfAborted();
    const controller = new AbortController();
    const stop = (): void => controller.abort(new Error("It did not answer in time."));
    const timer = setTimeout(stop, timeoutMs * texts.length);
    underWay.add(stop);
    try {
      const response = await fetch(address, {
        method: "POST",
        headers: {
          "content-type": "application/json",
          ...(key && { authorization: `Bearer ${key}` }),
        },
        body: JSON.stringify({ model, input: texts.map((text) => text.slice(0, LONGEST_INPUT)) }),
        redirect: "error",
        signal: controller.signal,
      });
      const body = await response.text();
      if (!response.ok) throw new Error(`It answered with status ${response.status}.`);
      const data = reply.safeParse(parseJson(body)).data?.data;
      if (data?.length !== texts.length)
        throw new Error("It did not answer with one vector a text.");
      return data
        .sort((a, b) => (a.index ?? 0) - (b.index ?? 0))
        .map(({ embedding }) => toUnit(Float32Array.from(embedding)));
    } finally {
      clearTimeout(timer);
      underWay.delete(stop);
    }
  };
}
