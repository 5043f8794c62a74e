// The one index of vectors. It serves the handbook and tool search, from either embedder.
import { createHash } from "node:crypto";
import { once, pacedMap, within } from "../common/async.js";
import type { Log } from "../common/log.js";
import type { Embedder } from "./embedders.js";
import { centredCosines, dot, meanOf, toUnit } from "./vectors.js";

interface SemanticDeps {
  embedder: Embedder;
  cache: {
    find(ids: readonly string[]): Promise<Map<string, Float32Array>>;
    save(vectors: ReadonlyMap<string, Float32Array>): Promise<void>;
  };
  log: Log;
  /** Aborts when the agent closes. */
  closed: AbortSignal;
}

/** What is searched: for each item, one or more texts, whose mean stands for it. */
type Items = readonly (readonly string[])[];
/** Counts the texts that had no stored vector. */
type OnProgress = (done: number, total: number) => void;

interface ScoreOptions {
  patient?: boolean;
  raw?: boolean;
  /** Gives the vector to search by, for the query's own. */
  adjust?: (vector: Float32Array) => Float32Array;
}

export interface SemanticScorer {
  /**
   * Each item's cosine to the query, or undefined when it cannot be had in time. Items are embedded
   * once for each array, and only a `patient` caller waits for many new ones. Unless `raw`, what all
   * items have in common is taken away first.
   */
  (items: Items, query: string, options?: ScoreOptions): Promise<Float32Array | undefined>;
  /** Embeds and stores the items ahead of any query, and says whether that worked. */
  prepare(items: Items, onProgress?: OnProgress): Promise<boolean>;
  /** Whether the cosines are the built-in encoder's. An endpoint's are on a scale of their own. */
  readonly builtIn: boolean;
}

interface Embedded {
  vectors: readonly Float32Array[];
  centred(): ReturnType<typeof centredCosines>;
}

/** The embedding of one array of items. Both promises give undefined for a failure. */
interface Job {
  whole: Promise<Embedded | undefined>;
  /** It also gives undefined once a turn should wait no longer. */
  soon: Promise<Embedded | undefined>;
  watchers: Set<OnProgress>;
}

const BATCH_SIZE = 32;
const REST_AFTER_FAILURE_MS = 30_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function semanticScorer({ embedder, cache, log, closed }: SemanticDeps): SemanticScorer {
  const { model, patience, builtIn } = embedder;
  const jobs = new WeakMap<Items, Job>();
  // Lists may share items, whose vectors are then held once.
  const vectorOfItem = new WeakMap<Items[number], Float32Array>();
  let restingUntil = 0;

  function rest(error: Error): undefined {
    if (!closed.aborted && Date.now() >= restingUntil)
      log.warn(
        { cause: error.message },
        `The ${builtIn ? "encoder" : "embeddings endpoint"} failed. Search is lexical for now.`,
      );
    restingUntil = Date.now() + REST_AFTER_FAILURE_MS;
  }

  async function embedItems(
    items: Items,
    dimensions: number,
    report: OnProgress,
  ): Promise<Embedded> {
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
    for (let done = 0; done < missing.length; done += BATCH_SIZE) {
      report(done, missing.length);
      const batch = missing.slice(done, done + BATCH_SIZE);
      const vectors = await embedder.batch(batch.map((id) => texts.get(id)!));
      if (vectors.some(({ length }) => length !== dimensions))
        throw new Error("Its vectors differ in length.");
      const fresh = new Map(batch.map((id, at) => [id, vectors[at]!]));
      await cache.save(fresh);
      for (const [id, vector] of fresh) known.set(id, vector);
    }
    if (missing.length > 0) report(missing.length, missing.length);
    await pacedMap(unseen, (item, at) => {
      const own = ids[at]!.map((id) => known.get(id)!);
      vectorOfItem.set(item, own.length === 1 ? own[0]! : toUnit(meanOf(own, dimensions)));
    });
    const vectors = items.map((item) => vectorOfItem.get(item)!);
    return { vectors, centred: once(() => centredCosines(vectors, dimensions)) };
  }

  function jobFor(items: Items, dimensions: number): Job {
    const known = jobs.get(items);
    if (known) return known;
    const watchers = new Set<OnProgress>();
    const tooMany = new Promise<undefined>((resolve) =>
      watchers.add((_, total) => total > patience.texts && resolve(undefined)),
    );
    const whole = embedItems(items, dimensions, (done, total) =>
      watchers.forEach((watcher) => watcher(done, total)),
    ).catch((error: Error) => {
      jobs.delete(items);
      return rest(error);
    });
    const job = { whole, soon: within(patience.ms, Promise.race([whole, tooMany])), watchers };
    jobs.set(items, job);
    return job;
  }

  function vectorsOf({ whole, soon }: Job, patient: boolean): Promise<Embedded | undefined> {
    // Bulk work does not keep the process alive, so the timer of whoever waits for it must.
    return patient ? within(LONGEST_TIMER_MS, whole) : Promise.race([whole, soon]);
  }

  async function score(
    items: Items,
    query: string,
    { patient = false, raw = false, adjust }: ScoreOptions = {},
  ): Promise<Float32Array | undefined> {
    if (Date.now() < restingUntil) return undefined;
    const asked = embedder.question(query).then(adjust).catch(rest);
    // Stored vectors are read while the encoder loads.
    const dimensions = embedder.dimensions ?? (await asked)?.length;
    if (!dimensions) return undefined;
    const embedded = await vectorsOf(jobFor(items, dimensions), patient);
    const wanted = embedded && (await asked);
    if (!wanted || embedded.vectors.some(({ length }) => length !== dimensions)) return undefined;
    if (!raw) return (await embedded.centred())(wanted);
    return Float32Array.from(await pacedMap(embedded.vectors, (vector) => dot(vector, wanted)));
  }

  async function prepare(items: Items, onProgress?: OnProgress): Promise<boolean> {
    const sample = items[0]?.[0];
    if (sample === undefined) return true;
    if (Date.now() < restingUntil) return false;
    const dimensions = embedder.dimensions ?? (await embedder.question(sample).catch(rest))?.length;
    if (!dimensions) return false;
    const job = jobFor(items, dimensions);
    if (onProgress) job.watchers.add(onProgress);
    return (await vectorsOf(job, true)) !== undefined;
  }

  return Object.assign(score, { prepare, builtIn });
}
