import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkEncoder } from "../../src/app/encoder-setup.js";
import { downloadModel } from "../../src/search/encoder/download.js";
import { MODEL } from "../../src/search/encoder/model.js";
import { hrdesk } from "../support/cli.js";
import { freshEnv } from "../support/home.js";

const content = randomBytes(200_000);
const sha256 = createHash("sha256").update(content).digest("hex");
const model = {
  name: "maker/toy",
  commit: "abc",
  files: [{ path: "onnx/toy.onnx", bytes: content.length, sha256 }],
};

async function startHub(answer: (response: ServerResponse, path: string) => unknown) {
  const paths: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    paths.push(url);
    answer(response, url);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { paths, hub: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}

const newFolder = async () => (await freshEnv()).HRDESK_HOME;
const download = (folder: string, hub: string, firstAnswerMs = 20_000) =>
  downloadModel(model, folder, { hub, firstAnswerMs, onProgress: () => {} });

test("a download follows the hub's redirect, reports progress, and happens once", async () => {
  const { hub, paths } = await startHub((response, path) =>
    path === "/cdn" ? response.end(content) : response.writeHead(302, { location: "/cdn" }).end(),
  );
  const folder = await newFolder();
  const shares: number[] = [];
  const onProgress = (bytes: number, total: number) => void shares.push(bytes / total);
  await downloadModel(model, folder, { hub, firstAnswerMs: 20_000, onProgress });
  await download(folder, hub);
  expect(paths).toEqual(["/maker/toy/resolve/abc/onnx/toy.onnx", "/cdn"]);
  expect(shares.at(-1)).toBe(1);
  expect(readFileSync(join(folder, "onnx/toy.onnx")).equals(content)).toBe(true);
});

test("downloads at once replace a damaged file, and clear what a killed one left", async () => {
  const { hub } = await startHub((response) => response.end(content));
  const folder = await newFolder();
  mkdirSync(join(folder, "onnx"));
  writeFileSync(join(folder, "onnx/toy.onnx"), Buffer.alloc(content.length));
  writeFileSync(join(folder, "onnx/toy.onnx.old.partial"), "half");
  utimesSync(join(folder, "onnx/toy.onnx.old.partial"), 0, 0);
  await Promise.all([download(folder, hub), download(folder, hub), download(folder, hub)]);
  expect(readdirSync(join(folder, "onnx"))).toEqual(["toy.onnx"]);
  expect(readFileSync(join(folder, "onnx/toy.onnx")).equals(content)).toBe(true);
});

test.each<[string, RegExp, (response: ServerResponse) => unknown]>([
  ["other bytes", /pinned SHA-256/, (response) => response.end(content.toReversed())],
  ["too many bytes", /pinned SHA-256/, (response) => response.write(Buffer.alloc(300_000))],
  ["a refusal", /status 403/, (response) => response.writeHead(403).end()],
  ["a cut", /could not be fetched/, (response) => response.write("x", () => response.destroy())],
  ["silence", /in time/, () => {}],
])("after %s from the hub, nothing is kept", async (fault, message, answer) => {
  const { hub } = await startHub(answer);
  const folder = await newFolder();
  await expect(download(folder, hub, fault === "silence" ? 50 : 20_000)).rejects.toThrow(message);
  expect(readdirSync(join(folder, "onnx"))).toEqual([]);
});

test("a wrong folder and another model's files are named", async () => {
  const folder = await newFolder();
  const detailFor = async (HRDESK_ENCODER: string) => {
    const { status, detail } = await checkEncoder({ HRDESK_ENCODER });
    expect(status).toBe("failed");
    return detail;
  };
  expect(await detailFor(join(folder, "none"))).toContain("none does not exist");
  expect(await detailFor(folder)).toContain("has no tokenizer.json");
  const snapshot = join(folder, "models--Xenova--all-MiniLM-L6-v2", "snapshots", MODEL.commit);
  mkdirSync(snapshot, { recursive: true });
  writeFileSync(join(snapshot, "tokenizer.json"), "{}");
  expect(await detailFor(folder)).toContain(`${join(snapshot, "tokenizer.json")} is damaged, or`);
});

test("with no hub, setup fails, an optional one does not, and doctor says what is on", async () => {
  const { hub, paths } = await startHub((response) => response.writeHead(503).end());
  const env = await freshEnv({ HRDESK_ENCODER: "", HF_ENDPOINT: hub });
  env.XDG_CACHE_HOME = env.HRDESK_HOME;
  const doctor = await hrdesk(["doctor"], env);
  expect(doctor.stdout).toMatch(/warn encoder: .*(words alone.*setup|setup.*words alone)/);
  expect(await hrdesk(["setup"], { ...env, HRDESK_ENCODER: "off" })).toHaveProperty("code", 0);
  expect(paths).toEqual([]);
  const [plain, optional] = await Promise.all([
    hrdesk(["setup"], env),
    hrdesk(["setup", "--optional"], env),
  ]);
  expect(plain).toMatchObject({ code: 1, stderr: expect.stringContaining("words alone") });
  expect(optional).toMatchObject({ code: 0, stdout: "" });
});
