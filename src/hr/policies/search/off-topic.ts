import { readFileSync } from "node:fs";
import { once } from "../../../common/async.js";
import { packageFile } from "../../../common/package-file.js";
import { stem, words } from "../../../search/terms.js";
import { dot, toUnit } from "../../../search/vectors.js";
import type { Signals } from "./judge.js";

/** What sets off-topic messages apart from handbook questions. bench/search/fit-policies.ts finds it. */
export interface OffTopic {
  /** A direction, as signed bytes in base64. */
  vector: string;
  /** Log odds. */
  terms: Record<string, number>;
}

const offTopic = once(() => {
  const file = packageFile("src", "hr", "policies", "search", "off-topic.json");
  const { vector, terms } = JSON.parse(readFileSync(file, "utf8")) as OffTopic;
  return {
    vector: toUnit(new Float32Array(new Int8Array(Buffer.from(vector, "base64")))),
    terms: new Map(Object.entries(terms)),
  };
});

/** How much a text is like messages that have nothing to do with work. */
export function offTopicSignals(text: string, vector: Float32Array | undefined): Signals {
  const odds = words(text).map((word) => offTopic().terms.get(stem(word)) ?? 0);
  return {
    offTopicWords: odds.reduce((sum, each) => sum + each, 0) / (odds.length + 1),
    ...(vector && { offTopicCosine: dot(offTopic().vector, vector) }),
  };
}
