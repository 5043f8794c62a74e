import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadConfig } from "../../../src/app/config.js";
import { openRealCore } from "../../../src/app/core.js";
import { importPath } from "../../../src/app/imports/index.js";
import { freshEnv } from "../../support/home.js";

/** More sentences than a question would wait for. */
const FILLER = Array.from({ length: 250 }, (_, at) => `# Room ${at}\n\nRoom ${at} seats four.`);
const QUESTION = "are we allowed sneakers";

async function importHandbook(encoder: object) {
  const env = await freshEnv();
  const file = join(loadConfig({ env }).home, "rules.md");
  await writeFile(file, [...FILLER, "# Footwear\n\nTrainers are allowed on Fridays."].join("\n\n"));
  const indexed: number[] = [];
  await importPath(loadConfig({ env: { ...env, ...encoder } }), file, {
    kind: "policies",
    onProgress: ({ stage, done }) => stage === "indexing" && indexed.push(done),
  });
  const core = await openRealCore(loadConfig({ env }));
  onTestFinished(() => core.close());
  const search = (await core.hr().policies.library.indexFor(undefined))!;
  return {
    indexed,
    ask: async (text: string) => (await search(text))?.excerpts,
  };
}

test("an import embeds ahead with progress, so the first question goes by meaning", async () => {
  const { indexed, ask } = await importHandbook({});
  expect([indexed[0], indexed.length > 3, indexed.at(-1)]).toEqual([0, true, 1]);
  expect(await ask(QUESTION)).toEqual(["Trainers are allowed on Fridays."]);
});

test("a handbook from before the encoder is searched by words while its vectors fill in", async () => {
  const { indexed, ask } = await importHandbook({ HRDESK_ENCODER: "off" });
  expect(indexed).toEqual([]);
  expect(await ask("can I wear trainers on Fridays")).toEqual(["Trainers are allowed on Fridays."]);
  await expect.poll(() => ask(QUESTION), { timeout: 20_000 }).toHaveLength(1);
});
