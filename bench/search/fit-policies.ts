// Writes precedents.bin, off-topic.json and weights.json in src/hr/policies/search. It needs the encoder.
// npm run bench:run -- search/fit-policies <folder with india/ and us/>
import { writeFileSync } from "node:fs";
import { openEncoder } from "../../src/app/encoder.js";
import { tally } from "../../src/common/text.js";
import { readExamples } from "../../src/hr/offline/examples.js";
import { candidateFinder } from "../../src/hr/policies/search/candidates.js";
import type { OffTopic } from "../../src/hr/policies/search/off-topic.js";
import { BYTE_SCALE, readPrecedents } from "../../src/hr/policies/search/precedents.js";
import { readQuestion } from "../../src/hr/policies/search/question.js";
import { shelfOf } from "../../src/hr/policies/search/shelf.js";
import { vocabulary } from "../../src/hr/policies/search/vocabulary.js";
import { stem, words } from "../../src/search/terms.js";
import { meanOf, toUnit } from "../../src/search/vectors.js";
import { fitWeights, type Sample } from "./fit-weights.js";
import { byHandbook, openWithHandbook, readQuestions } from "./policy-questions.js";

const [root] = process.argv.slice(2);
if (!root) throw new Error("Name the folder that holds the handbooks.");
const encoder = await openEncoder(process.env, console)();
if (!encoder) throw new Error("There is no encoder. Run: hrdesk setup");

/** Lower than is acceptable, as unseen questions fare worse than these. */
const WRONGLY_ANSWERED = { words: 0.19, encoder: 0.1 };
const OFF_TOPIC_FOR_EACH_HANDBOOK = 50;
const LEAST_USES_OF_A_TERM = 3;
/** In the vector that a precedent is found by, beside its question. */
const SHARE_OF_ANSWER = 0.6;

function write(name: string, value: object): void {
  writeFileSync(`src/hr/policies/${name}`, `${JSON.stringify(value, null, 2)}\n`);
}

async function meanVector(texts: readonly string[]): Promise<Float32Array> {
  const each = await Promise.all(texts.map(encoder!.embed));
  return meanOf(each, each[0]!.length);
}

function inBytes(vector: Float32Array): string {
  const scale = 127 / Math.max(...vector.map(Math.abs));
  const bytes = Int8Array.from(vector, (value) => Math.round(value * scale));
  return Buffer.from(bytes.buffer).toString("base64");
}

function logOdds(these: readonly string[], those: readonly string[]): Record<string, number> {
  const [ours, theirs] = [these, those].map((texts) => texts.flatMap(words).map(stem));
  const [here, there] = [tally(ours!), tally(theirs!)];
  const odds = [...tally([...ours!, ...theirs!])]
    .filter(([, uses]) => uses >= LEAST_USES_OF_A_TERM)
    .map(([term]) => {
      const ratio = ((here.get(term) ?? 0) + 0.5) / ((there.get(term) ?? 0) + 0.5);
      return [term, Number(Math.log((ratio * theirs!.length) / ours!.length).toFixed(1))] as const;
    });
  return Object.fromEntries(odds.filter(([, value]) => Math.abs(value) >= 0.5));
}

const precedents = readPrecedents();
const vectors: number[] = [];
for (const { question, answer } of precedents) {
  const asked = await encoder.embed(readQuestion(question, () => true).text);
  const said = await encoder.embed(answer);
  vectors.push(...toUnit(asked.map((value, at) => value + SHARE_OF_ANSWER * said[at]!)), ...said);
}
writeFileSync(
  "src/hr/policies/precedents.bin",
  Int8Array.from(vectors, (value) => Math.max(-127, Math.min(127, Math.round(value * BYTE_SCALE)))),
);

// The off-topic messages that the weights are fitted on are kept out of what is learned first.
const { off_topic: allOffTopic = [], search_policies: asked = [] } = readExamples();
const unseen = allOffTopic.filter((_, at) => at % 3 === 0);
const offTopic = allOffTopic.filter((_, at) => at % 3 !== 0);
const topics = vocabulary().concepts.filter(({ incidental }) => !incidental);
const onTopic = [
  ...asked,
  ...precedents.map(({ question }) => question),
  ...topics.flatMap(({ names }) => names.split(", ")),
];
const [off, on] = [await meanVector(offTopic), await meanVector(onTopic)];
write("off-topic.json", {
  vector: inBytes(off.map((value, at) => value - on[at]!)),
  terms: logOdds(offTopic, onTopic),
} satisfies OffTopic);

const samples = { words: [] as Sample[], encoder: [] as Sample[] };
for (const set of ["tuning", "demo", "bench/search/samples"]) {
  for (const [handbook, questions] of byHandbook(readQuestions(set))) {
    const { core, country } = await openWithHandbook(handbook, { public: root, set });
    const shelves = [await shelfOf(await core.hr().policies.library.applyingIn(country))];
    const find = { words: candidateFinder(shelves), encoder: candidateFinder(shelves, core) };
    const strays = unseen
      .splice(0, OFF_TOPIC_FOR_EACH_HANDBOOK)
      .map((question) => ({ question, fact: undefined }));
    for (const [at, { question, fact }] of [...questions, ...strays].entries()) {
      for (const mode of ["words", "encoder"] as const) {
        const { candidates } = await find[mode](question);
        const texts = candidates.flatMap(({ entry }) => entry.statements());
        samples[mode].push({
          statements: candidates.flatMap(({ signals }) => signals),
          right: texts.map(({ text }) => fact?.test(text) ?? false),
          covered: fact !== undefined,
          offTopic: at >= questions.length,
        });
      }
    }
    await core.close();
  }
}

write("weights.json", {
  words: fitWeights(samples.words, WRONGLY_ANSWERED.words),
  encoder: fitWeights(samples.encoder, WRONGLY_ANSWERED.encoder),
});
console.log(`Fitted to ${samples.words.length} questions.`);
