import { expect, test } from "vitest";
import { centredCosines, dot } from "../../src/search/vectors.js";

test.each([0, 1, 3, 4, 5, 8, 11])("the dot product takes in all of %i dimensions", (length) => {
  const rising = Float32Array.from({ length }, (_, at) => at + 1);
  expect(dot(rising, rising)).toBe((length * (length + 1) * (2 * length + 1)) / 6);
});

test("centring keeps only what sets a vector apart", async () => {
  const cosinesTo = await centredCosines([Float32Array.of(5, 1), Float32Array.of(5, 3)], 2);
  expect(await cosinesTo(Float32Array.of(0, 1))).toEqual(Float32Array.of(-1, 1));
  expect(await cosinesTo(Float32Array.of(1, 0))).toEqual(Float32Array.of(0, 0));
});
