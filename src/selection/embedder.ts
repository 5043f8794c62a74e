import { z } from "zod";
import { parseJson } from "../runtime/json.js";
import { toUnit } from "./vectors.js";

export interface Endpoint {
  /** The base, such as http://127.0.0.1:8081/v1. */
  url: string;
  model: string;
  key: string | undefined;
}

/** One vector of unit length for each text. */
export type Embed = (texts: readonly string[], signal: AbortSignal) => Promise<Float32Array[]>;

const reply = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })),
});

export function embedderAt({ url, model, key }: Endpoint): Embed {
  const address = new URL(url);
  address.pathname = address.pathname.replace(/(\/embeddings)?\/?$/, "/embeddings");
  return async (texts, signal) => {
    const response = await fetch(address, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        ...(key && { authorization: `Bearer ${key}` }),
      },
      body: JSON.stringify({ model, input: texts }),
      redirect: "error",
      signal,
    });
    const body = await response.text();
    if (!response.ok) throw new Error(`It answered with status ${response.status}.`);
    const data = reply.safeParse(parseJson(body)).data?.data;
    if (data?.length !== texts.length) throw new Error("It did not answer with one vector a text.");
    return data
      .sort((a, b) => (a.index ?? 0) - (b.index ?? 0))
      .map(({ embedding }) => toUnit(Float32Array.from(embedding)));
  };
}
