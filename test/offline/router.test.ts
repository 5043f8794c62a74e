import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { examplesToLearn, ROUTER_FILE } from "../../src/hr/offline/examples.js";
import { featuresOf } from "../../src/offline/router/features.js";
import { openRouter } from "../../src/offline/router/index.js";
import { digestOf, train } from "../../src/offline/router/train.js";
import type { Encoder } from "../../src/search/encoder/encoder.js";
import { freshEnv } from "../support/home.js";

const withoutEncoder = openRouter(ROUTER_FILE, async () => undefined);
const best = (odds: ReadonlyMap<string, number>) => [...odds].sort((a, b) => b[1] - a[1])[0][0];
const encoderThat = (embed: Encoder["embed"]) => ({ embed }) as Encoder;

describe("the examples", () => {
  const examples = examplesToLearn();

  test("are the ones that the router learnt: after a change, run `npm run train`", () => {
    expect(deserialize(readFileSync(ROUTER_FILE)).examples).toBe(digestOf(examples));
  });

  test("never give one message two labels", () => {
    const all = Object.values(examples).flatMap((lines) => lines.map((line) => line.toLowerCase()));
    const seen = new Set<string>();
    expect(all.filter((line) => seen.has(line) || !seen.add(line))).toEqual([]);
  });

  test("nearly all lead back to their label, by words alone", () => {
    const sample = Object.entries(examples).flatMap(([label, lines]) =>
      lines.filter((_, at) => at % 10 === 0).map((line) => ({ label, line })),
    );
    const strays = sample.filter(({ label, line }) => best(withoutEncoder.glance(line)) !== label);
    expect(strays.length / sample.length, JSON.stringify(strays)).toBeLessThan(0.02);
  });
});

test("any text gets odds that add up to one", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 900, size: "max" }), (text) => {
      const odds = [...withoutEncoder.glance(text).values()];
      expect(odds.reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 3);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("which date it is makes no difference", () => {
  const day = fc.integer({ min: 1, max: 28 });
  const month = fc.constantFrom("January", "feb", "April", "Sep", "december");
  fc.assert(
    fc.property(day, month, (number, name) => {
      expect(featuresOf(`book ${number} ${name} off`)).toEqual(featuresOf("book 3 June off"));
    }),
    { seed: 1 },
  );
});

test("the encoder is asked only when words leave doubt, and its failure costs nothing", async () => {
  const asked: string[] = [];
  const broken = encoderThat((text) => Promise.reject(new Error(String(asked.push(text)))));
  const router = openRouter(ROUTER_FILE, async () => broken);
  const vague = "the thing from before, regarding Tuesday's stuff";
  for (const text of ["What is my leave balance?", vague])
    expect(await router.read(text)).toEqual(router.glance(text));
  expect(asked).toEqual([vague]);
});

test("training is repeatable, and what only the encoder knows reaches the odds", async () => {
  // Half of the examples are words that occur once, of which n-grams can learn nothing.
  const nonsense = (seed: number) =>
    fc.sample(fc.stringMatching(/^[a-z]{8}$/), { seed, numRuns: 90 });
  const [fruits, tools] = [nonsense(1), nonsense(2)];
  const examples = {
    fruit: [...fruits.slice(0, 45), ...fruits.slice(45).map((word) => `${word} pears`)],
    tool: [...tools.slice(0, 45), ...tools.slice(45).map((word) => `${word} drills`)],
  };
  const isFruit = (text: string) => text === "quince" || examples.fruit.includes(text);
  const encoder = encoderThat(async (text) => Float32Array.from(isFruit(text) ? [1, 0] : [0, 1]));
  const stored = serialize((await train(examples, encoder)).model);
  expect(serialize((await train(examples, encoder)).model)).toEqual(stored);

  const file = join((await freshEnv()).HRDESK_HOME, "router.bin");
  writeFileSync(file, stored);
  const router = openRouter(file, async () => encoder);
  expect(best(router.glance("some pears"))).toBe("fruit");
  expect(best(router.glance("some drills"))).toBe("tool");
  expect(best(await router.read("quince"))).toBe("fruit");
  expect(best(await router.read("chisel"))).toBe("tool");
});
