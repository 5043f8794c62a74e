import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { LRUCache } from "lru-cache";
import { once } from "../../common/async.js";
import type { Encoder } from "../../search/encoder/encoder.js";
import { featuresOf } from "./features.js";
import { type Model, scoreMeaning, scoreWords, softmax } from "./model.js";

/** Each label's probability. */
export type Odds = ReadonlyMap<string, number>;

/** Says what one message asks for, by what it learnt from examples. */
export interface Router {
  labels(): readonly string[];
  /** By n-grams alone. */
  glance(text: string): Odds;
  /** By the encoder too, if there is one and the n-grams leave any doubt. */
  read(text: string): Promise<Odds>;
}

/** At this probability the encoder would hardly ever change the answer, so it need not even load. */
const BEYOND_DOUBT = 0.98;
const READ_AT_EACH_END = 300;
/** The examples are in Latin letters, so other scripts tell it nothing. */
const OTHER_SCRIPT: Odds = new Map([["other_language", 1]]);

const models = new Map<string, Model>();

export function openRouter(file: string, encoder: () => Promise<Encoder | undefined>): Router {
  const model = once(() => {
    if (!models.has(file)) models.set(file, deserialize(readFileSync(file)) as Model);
    return models.get(file)!;
  });
  // One turn reads the same clauses several times.
  const byWord = new LRUCache<string, Float32Array>({
    max: 256,
    memoMethod: (text) => scoreWords(model().byWord, featuresOf(text), model().labels.length),
  });
  const toOdds = (chances: Float32Array): Odds =>
    new Map(model().labels.map((label, at) => [label, chances[at]!]));

  function glance(whole: string): Odds {
    const text = endsOf(whole);
    if (inOtherScript(text)) return OTHER_SCRIPT;
    return toOdds(softmax([byWord.memo(text), model().calibration.wordsAlone]));
  }

  async function read(whole: string): Promise<Odds> {
    const [text, odds] = [endsOf(whole), glance(whole)];
    if (Math.max(...odds.values()) >= BEYOND_DOUBT) return odds;
    const vector = await (await encoder())?.embed(text).catch(() => undefined);
    if (!vector) return odds;
    const { byMeaning, calibration } = model();
    const { scores } = scoreMeaning(byMeaning, vector);
    return toOdds(softmax([byWord.memo(text), calibration.words], [scores, calibration.meaning]));
  }

  return { labels: () => model().labels, glance, read };
}

function endsOf(text: string): string {
  if (text.length <= 2 * READ_AT_EACH_END) return text;
  return `${text.slice(0, READ_AT_EACH_END)} ${text.slice(-READ_AT_EACH_END)}`;
}

function inOtherScript(text: string): boolean {
  if (!/[\u0370-\uffff]/.test(text)) return false;
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return count(/\p{L}/gu) > 2 * count(/\p{sc=Latin}/gu);
}
