import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, createReadStream, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { loadConfig } from "../../src/app/config.js";
import { openCore } from "../../src/app/core.js";
import { chooseEncoder } from "../../src/app/encoder.js";
import { packageFile } from "../../src/common/package-file.js";
import { defineTool } from "../../src/index.js";
import { encoderAt } from "../../src/search/encoder/encoder.js";
import { MODEL, WEIGHTS } from "../../src/search/encoder/model.js";
import { dot } from "../../src/search/vectors.js";
import { hrdesk } from "../support/cli.js";
import { testDesk } from "../support/desk.js";
import { freshEnv } from "../support/home.js";

const choice = chooseEncoder();
if (choice.state !== "ready") throw new Error(`This suite needs the encoder: ${choice.state}.`);
const { folder } = choice;
const encoder = encoderAt(folder);

const numbered = (count: number) =>
  Array.from({ length: count }, (_, at) => `Rule ${at} says when the office is open.`);

async function openTestCore(env: Record<string, string>) {
  const core = await openCore(loadConfig({ env }));
  onTestFinished(core.close);
  return core;
}

test("vectors have unit length, follow meaning, and do not depend on their batch", async () => {
  const texts = ["I feel ill today", "I am sick", "Convert a PDF", "", "\ud800 你好 🙂"];
  const vectors = await Promise.all(texts.map(encoder.embed));
  for (const vector of vectors) {
    expect(vector).toHaveLength(384);
    expect(dot(vector, vector)).toBeCloseTo(1, 4);
  }
  expect(dot(vectors[0], vectors[1])).toBeGreaterThan(dot(vectors[0], vectors[2]) + 0.4);
  expect(await encoder.embedAll([texts[2]])).toEqual([vectors[2]]);
  expect(await encoder.embedAll(texts)).toEqual(vectors);
  expect(await encoder.embed(" I am sick\n")).toBe(vectors[1]);
});

test("a long text is cut to its first tokens", async () => {
  const start = "leave ".repeat(126);
  expect(await encoder.embed(start + "pay ".repeat(1e6))).toEqual(await encoder.embed(start));
});

test("a question goes ahead of bulk work, which can be cancelled", async () => {
  const stop = new AbortController();
  const bulk = encoder.embedAll(numbered(50_000), stop.signal);
  expect(await Promise.race([bulk, encoder.embed("Am I first?")])).toHaveLength(384);
  stop.abort(new Error("closed"));
  await expect(bulk).rejects.toThrow("closed");
  expect(await encoder.embedAll(["next"])).toHaveLength(1);
});

test("a turn does not wait for many new items, and a restart finds their vectors stored", async () => {
  const env = await freshEnv();
  const items = [...numbered(299), "Bring an umbrella."].map((text) => [text]);
  const scorer = (await (await openTestCore(env)).semantic())!;
  expect(await scorer(items, "rain")).toBeUndefined();
  const reports: number[][] = [];
  expect(await scorer.prepare(items, (...report) => reports.push(report))).toBe(true);
  expect(reports.at(-1)).toEqual([300, 300]);

  const restarted = (await (await openTestCore(env)).semantic())!;
  const cosines = (await restarted(items, "rain", { raw: true }))!;
  const direct = dot(await encoder.embed("rain"), await encoder.embed("Bring an umbrella."));
  expect(cosines[299]).toBeCloseTo(direct, 5);
  expect(Math.max(...cosines)).toBe(cosines[299]);
});

const forecast = defineTool({
  name: "forecast",
  description: "Tells the weather.",
  input: { type: "object" },
  effect: "read",
  run: () => ({}),
});

test("tool search finds by meaning", async () => {
  const desk = await testDesk({ tools: [forecast] });
  expect(await desk.searchTools("will it rain?")).toHaveProperty("0.name", "forecast");
});

test("when the model does not load, search goes by words and doctor names the file", async () => {
  const env = await freshEnv();
  env.HRDESK_ENCODER = join(env.HRDESK_HOME, "model");
  cpSync(folder, env.HRDESK_ENCODER, { recursive: true, dereference: true });
  const weights = join(env.HRDESK_ENCODER, WEIGHTS);
  writeFileSync(weights, Buffer.alloc(statSync(weights).size));
  const desk = await testDesk({ env, tools: [forecast] });
  expect(await desk.searchTools("weather")).toHaveProperty("0.name", "forecast");
  expect((await desk.ask("How much leave do I have left?")).answer).toContain("12");
  expect(await (await openTestCore(env)).encoder()).toBeUndefined();
  expect((await hrdesk(["doctor"], env)).stdout).toContain(`${weights} is damaged`);
});

test.each([
  ["by itself", "", 0],
  ["by process.exit", "setTimeout(() => process.exit(3), 30);", 3],
  ["by an error", "setTimeout(() => { throw new Error(); }, 30);", 1],
])("a process ends cleanly %s in the middle of bulk work", (_, ending, code) => {
  const source = pathToFileURL(packageFile("src/search/encoder/encoder.ts"));
  const program = `
    import { encoderAt } from "${source}";
    const encoder = encoderAt(process.argv[1]);
    await encoder.embed("loaded");
    void encoder.embedAll(Array(50_000).fill("word ".repeat(200)));
    ${ending}`;
  const args = ["--import", "tsx", "--input-type=module", "-e", program, folder];
  const { status, signal } = spawnSync(process.execPath, args, { timeout: 20_000 });
  expect([status, signal]).toEqual([code, null]);
});

test("setup fetches from HF_ENDPOINT once, and then the encoder is on", async () => {
  const paths: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    paths.push(url);
    createReadStream(join(folder, url.split(MODEL.commit)[1])).pipe(response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const HF_ENDPOINT = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const env = await freshEnv({ HRDESK_ENCODER: "", HF_ENDPOINT });
  env.XDG_CACHE_HOME = env.HRDESK_HOME;

  expect(await hrdesk(["setup"], env)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("The encoder is on"),
    stderr: expect.stringMatching(/ 0% of 24 MB\n.*100% of 24 MB\n$/s),
  });
  expect(await hrdesk(["setup", "--optional"], env)).toEqual({ code: 0, stdout: "", stderr: "" });
  expect(paths).toHaveLength(MODEL.files.length);
  expect((await hrdesk(["doctor"], env)).stdout).toContain("ok   encoder: The encoder is on");
});
