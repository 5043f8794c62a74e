// Finds the encoder that the environment chooses, or says why there is none.
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { once } from "../common/async.js";
import type { Log } from "../common/log.js";
import { type Encoder, encoderAt } from "../search/encoder/encoder.js";
import { faultOfFolder, MODEL, modelFolderIn } from "../search/encoder/model.js";

type Environment = Readonly<Record<string, string | undefined>>;

export type EncoderChoice =
  | { state: "ready" | "not_fetched"; folder: string }
  | { state: "off" | "no_runtime" | "wrong_folder"; why: string };

/** Where `hrdesk setup` puts the model. */
function cacheFolder(env: Environment): string {
  const usual: Partial<Record<NodeJS.Platform, string>> = {
    darwin: join(homedir(), "Library", "Caches"),
    win32: process.env.LOCALAPPDATA,
  };
  const caches = env.XDG_CACHE_HOME || process.env.XDG_CACHE_HOME || usual[process.platform];
  return join(caches || join(homedir(), ".cache"), "hrdesk", `encoder-${MODEL.commit.slice(0, 7)}`);
}

function hasRuntime(): boolean {
  try {
    return Boolean(createRequire(import.meta.url).resolve("onnxruntime-node"));
  } catch {
    return false;
  }
}

export function chooseEncoder(env: Environment): EncoderChoice {
  // The encoder belongs to the process, so an `env` that does not mention it leaves it as it is.
  const setting = env.HRDESK_ENCODER ?? process.env.HRDESK_ENCODER;
  if (setting?.toLowerCase() === "off") return { state: "off", why: "HRDESK_ENCODER is off." };
  const folder = setting ? modelFolderIn(resolve(setting)) : cacheFolder(env);
  const fault = faultOfFolder(folder);
  if (setting && fault) {
    const why = `HRDESK_ENCODER must be off, or a folder that holds ${MODEL.name}. ${fault}`;
    return { state: "wrong_folder", why };
  }
  if (!hasRuntime()) {
    const why =
      "Its runtime is not installed. Run: npm install onnxruntime-node@1.31 --ignore-scripts";
    return { state: "no_runtime", why };
  }
  return { state: fault ? "not_fetched" : "ready", folder };
}

/** Gives the encoder for as long as it works, and logs once why it does not. */
export function openEncoder(env: Environment, log: Log): () => Promise<Encoder | undefined> {
  let warned = false;
  function warn(cause: string): undefined {
    if (!warned) log.warn({ cause }, "The encoder cannot be used. Only words are matched.");
    warned = true;
  }
  const chosen = once((): Encoder | undefined => {
    const choice = chooseEncoder(env);
    if (choice.state === "wrong_folder") return warn(choice.why);
    return choice.state === "ready" ? encoderAt(choice.folder) : undefined;
  });
  return async () => {
    const encoder = chosen();
    return encoder?.failure ? warn(encoder.failure.message) : encoder;
  };
}
