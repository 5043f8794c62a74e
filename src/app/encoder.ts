// Finds the encoder that the environment chooses, or says why there is none.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { once } from "../common/async.js";
import type { Log } from "../common/log.js";
import { type Encoder, encoderAt } from "../search/encoder/encoder.js";
import { faultOfFolder, MODEL, modelFolderIn } from "../search/encoder/model.js";

type Environment = Readonly<Record<string, string | undefined>>;

type EncoderChoice =
  /** A `cached` folder is the one that `hrdesk setup` fills. */
  | { state: "ready" | "not_fetched"; folder: string; cached: boolean }
  | { state: "off" | "no_runtime" | "wrong_folder"; why: string };

export function chooseEncoder(given: Environment = {}): EncoderChoice {
  // The encoder belongs to the process, so an `env` that does not mention it leaves it as it is.
  const read = (name: string): string | undefined => given[name] ?? process.env[name];
  const setting = read("HRDESK_ENCODER");
  if (setting?.toLowerCase() === "off") return { state: "off", why: "HRDESK_ENCODER is off." };
  const folder = setting
    ? modelFolderIn(resolve(setting))
    : resolve(
        read("XDG_CACHE_HOME") || usersCaches(),
        "hrdesk",
        `encoder-${MODEL.commit.slice(0, 7)}`,
      );
  const fault = faultOfFolder(folder);
  if (setting && fault) {
    const why = `HRDESK_ENCODER must be off, or a folder that holds ${MODEL.name}. ${fault}`;
    return { state: "wrong_folder", why };
  }
  const why = whyNoRuntime();
  if (why) return { state: "no_runtime", why };
  return { state: fault ? "not_fetched" : "ready", folder, cached: !setting };
}

function usersCaches(): string {
  if (process.platform === "win32" && process.env.LOCALAPPDATA) return process.env.LOCALAPPDATA;
  try {
    return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  } catch {
    // A container's user may have no home.
    return ".cache";
  }
}

function whyNoRuntime(): string | undefined {
  const { platform, arch } = process;
  try {
    const manifest = createRequire(import.meta.url).resolve("onnxruntime-node/package.json");
    if (existsSync(join(manifest, "..", "bin", "napi-v6", platform, arch))) return undefined;
    return `The encoder's runtime, onnxruntime-node, has no build for ${platform} on ${arch}.`;
  } catch {
    return 'The encoder\'s runtime is not installed. Add it with "npm install --ignore-scripts onnxruntime-node@1.31", and run "hrdesk setup".';
  }
}

/** Starts loading the model on its own thread, for a command that is likely to need it. */
export function warmEncoder(): void {
  const choice = chooseEncoder();
  if (choice.state === "ready") encoderAt(choice.folder).warm();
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
