import { expect, test } from "vitest";
import { findVectors, saveVectors } from "../../src/db/embeddings.js";
import { testToolbox } from "../support/toolbox.js";

test("vectors come back as they were saved, and saving one twice is harmless", async () => {
  const { database } = (await testToolbox()).core;
  const vectors = new Map([["a", Float32Array.of(0.1, -2)]]);
  await saveVectors(database, vectors);
  await saveVectors(database, vectors);
  expect(await findVectors(database, [...Array<string>(600).fill("missing"), "a"])).toEqual(
    vectors,
  );
});
