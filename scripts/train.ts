// Trains the router on every capability's examples.txt: npm run train [-- --misses]
import { writeFileSync } from "node:fs";
import { serialize } from "node:v8";
import { chooseEncoder } from "../src/app/encoder.js";
import { examplesToLearn, ROUTER_FILE } from "../src/hr/offline/examples.js";
import { train } from "../src/offline/router/train.js";
import { encoderAt } from "../src/search/encoder/encoder.js";

const choice = chooseEncoder();
if (choice.state !== "ready") {
  console.error(
    `Training needs the encoder. ${"why" in choice ? choice.why : 'Run "npx hrdesk setup".'}`,
  );
  process.exit(1);
}

const examples = examplesToLearn();
console.log(
  `Learning ${Object.values(examples).flat().length} examples. This takes a few minutes.`,
);
const { model, trial } = await train(examples, encoderAt(choice.folder));
writeFileSync(ROUTER_FILE, serialize(model));

const toolOf = (label: string): string | undefined => label.split(".")[0];
const missed = (by: "byWords" | "byBoth"): typeof trial =>
  trial.filter((row) => toolOf(row[by]) !== toolOf(row.label));
const right = (by: "byWords" | "byBoth"): string =>
  `${(100 - (100 * missed(by).length) / trial.length).toFixed(1)}%`;
if (process.argv.includes("--misses"))
  for (const { text, label, byBoth } of missed("byBoth"))
    console.log(`${label} as ${byBoth}: ${text}`);
console.log(
  `Of ${trial.length} examples kept from a trial run, ${right("byBoth")} were read rightly, and ${right("byWords")} without the encoder.`,
);
