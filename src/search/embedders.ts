// The two sources of vectors: the built-in encoder, and an OpenAI-compatible endpoint.
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { parseJson } from "../common/json.js";
import type { Encoder } from "./encoder/encoder.js";
import { DIMENSIONS, MODEL } from "./encoder/model.js";
import { toUnit } from "./vectors.js";

/** Its vectors have unit length. */
export interface Embedder {
  /** Stored vectors are kept apart by this. */
  model: string;
  builtIn: boolean;
  /** A turn waits this long for new items, and not at all when more than `texts` are to be embedded. */
  patience: { ms: number; texts: number };
  /** When it is known without asking. */
  dimensions?: number;
  question(text: string): Promise<Float32Array>;
  batch(texts: string[]): Promise<Float32Array[]>;
}

export function builtInEmbedder(encoder: Encoder, closed: AbortSignal): Embedder {
  return {
    model: `${MODEL.name}@${MODEL.commit}`,
    builtIn: true,
    patience: { ms: 5000, texts: 200 },
    dimensions: DIMENSIONS,
    question: encoder.embed,
    batch: (texts) => encoder.embedAll(texts, closed),
  };
}

interface Endpoint {
  /** The base, such as http://127.0.0.1:8081/v1. */
  url: string;
  model: string;
  key: string | undefined;
  /** For each text of a request. */
  timeoutMs: number;
}

export function endpointEmbedder(endpoint: Endpoint, closed: AbortSignal): Embedder {
  const batch = requester(endpoint, closed);
  // Questions are personal, so their vectors are never stored.
  const questions = new LRUCache<string, Float32Array>({ max: 256 });
  return {
    model: endpoint.model,
    builtIn: false,
    patience: { ms: endpoint.timeoutMs, texts: Infinity },
    async question(text) {
      const vector = questions.get(text) ?? (await batch([text]))[0]!;
      questions.set(text, vector);
      return vector;
    },
    batch,
  };
}

/** Small models take 512 tokens, and some servers refuse more. */
const LONGEST_INPUT = 1000;

const reply = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })),
});

function requester(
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
