import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadConfig } from "../../../src/app/config.js";
import { openRealCore } from "../../../src/app/core.js";
import { importPath } from "../../../src/app/imports/index.js";
import { freshEnv } from "../../support/home.js";
import { bearer, companyEnv, testServer, tokenFor } from "../../support/server.js";

/** More sentences than a question would wait for. */
const FILLER = Array.from({ length: 250 }, (_, at) => `# Room ${at}\n\nRoom ${at} seats four.`);
const RULE = "Trainers are allowed on Fridays.";
const HANDBOOK = [...FILLER, `# Footwear\n\n${RULE}`].join("\n\n");
const QUESTION = "are we allowed sneakers";

async function importHandbook(encoder: object) {
  const env = await freshEnv();
  const file = join(loadConfig({ env }).home, "rules.md");
  await writeFile(file, HANDBOOK);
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
  expect(await ask(QUESTION)).toEqual([RULE]);
});

test("a handbook from before the encoder is searched by words while its vectors fill in", async () => {
  const { indexed, ask } = await importHandbook({ HRDESK_ENCODER: "off" });
  expect(indexed).toEqual([]);
  expect(await ask("can I wear trainers on Fridays")).toEqual([RULE]);
  await expect.poll(() => ask(QUESTION), { timeout: 20_000 }).toHaveLength(1);
});

test("an upload is embedded in the background, and a question meanwhile is answered", async () => {
  const { url, core } = await testServer({ env: await companyEnv() });
  const headers = bearer(await tokenFor(core, "E9001"));
  const stored = async () =>
    (await core.database.sql.selectFrom("embeddings").select("id").execute()).length;
  async function upload(body: string): Promise<void> {
    const path = "/api/import?kind=policies&name=rules.md&dryRun=false";
    const response = await fetch(url + path, { method: "POST", headers, body });
    expect(await response.json()).toMatchObject({ documents: 1, dryRun: false });
  }
  const ask = async (text: string) =>
    (await (await core.hr().policies.library.indexFor(undefined))!(text))?.excerpts;

  // No question is asked here, so only the upload can have started the work.
  await upload(HANDBOOK);
  await expect.poll(stored, { timeout: 20_000 }).toBeGreaterThan(FILLER.length);
  expect(await ask(QUESTION)).toEqual([RULE]);

  const desks = Array.from({ length: 3000 }, (_, at) => `# Desk ${at}\n\nDesk ${at} is free.`);
  await upload([HANDBOOK, ...desks].join("\n\n"));
  expect(await ask("can I wear trainers on Fridays")).toEqual([RULE]);
  expect(await stored()).toBeLessThan(desks.length);
});
