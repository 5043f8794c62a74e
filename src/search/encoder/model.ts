// Which model the encoder is, and where its files are.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";

export interface ModelFile {
  /** Within the hub's repository. */
  path: string;
  bytes: number;
  sha256: string;
}

export interface PinnedModel {
  name: string;
  commit: string;
  files: readonly ModelFile[];
}

export const WEIGHTS = "onnx/model_quantized.onnx";
export const TOKENIZER = "tokenizer.json";
export const DIMENSIONS = 384;

/** The router is trained on this model's vectors, so no other can take its place. */
export const MODEL: PinnedModel = {
  name: "Xenova/all-MiniLM-L6-v2",
  commit: "751bff37182d3f1213fa05d7196b954e230abad9",
  files: [
    {
      path: TOKENIZER,
      bytes: 711_661,
      sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
    {
      path: WEIGHTS,
      bytes: 22_972_370,
      sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
  ],
};

/** The folder itself or, when it is a Hugging Face cache or a model in one, the pinned snapshot. */
export function modelFolderIn(folder: string): string {
  const snapshot = join("snapshots", MODEL.commit);
  const inCache = join(`models--${MODEL.name.replace("/", "--")}`, snapshot);
  return [join(folder, snapshot), join(folder, inCache)].find(existsSync) ?? folder;
}

/** What is wrong with a folder, by the sizes of its files. Hashing them would slow every start. */
export function faultOfFolder(folder: string): string | undefined {
  if (!existsSync(folder)) return `${folder} does not exist.`;
  for (const { path, bytes } of MODEL.files) {
    const file = join(folder, path);
    if (!existsSync(file)) return `${folder} has no ${path}.`;
    if (statSync(file).size !== bytes) return notTheModel(file);
  }
  return undefined;
}

export function notTheModel(file: string): string {
  return `${file} is damaged, or is not that of ${MODEL.name} at commit ${MODEL.commit.slice(0, 7)}.`;
}
