// Fetches the encoder for `hrdesk setup`, and checks it for that and for `hrdesk doctor`.
import { join } from "node:path";
import { HelpdeskError } from "../common/errors.js";
import { type Download, downloadModel, lackingFiles } from "../search/encoder/download.js";
import { encoderAt } from "../search/encoder/encoder.js";
import { MODEL, notTheModel } from "../search/encoder/model.js";
import { chooseEncoder } from "./encoder.js";
import type { Environment } from "./host.js";

const WORDS_ALONE = "Messages are understood by their words alone.";

/** Fills the user's cache, unless the environment chooses otherwise. */
export async function fetchEncoder(options: Omit<Download, "hub">): Promise<void> {
  const choice = chooseEncoder();
  if (!("folder" in choice) || !choice.cached) return;
  const hub = process.env.HF_ENDPOINT || "https://huggingface.co";
  if (!/^https?:\/\/[^@]+$/.test(hub) || !URL.canParse(hub))
    throw new HelpdeskError(
      "configuration",
      "HF_ENDPOINT must be an http or https URL, with no user name or password.",
    );
  await downloadModel(MODEL, choice.folder, { ...options, hub });
}

/** Which mode is on, and why. It hashes the files and runs the model. */
export async function checkEncoder(
  env?: Environment,
): Promise<{ status: "ok" | "warning" | "failed"; detail: string }> {
  const choice = chooseEncoder(env);
  if ("why" in choice) {
    const status = ({ off: "ok", no_runtime: "warning", wrong_folder: "failed" } as const)[
      choice.state
    ];
    return { status, detail: `${choice.why} ${WORDS_ALONE}` };
  }
  const { state, folder, cached } = choice;
  if (state === "not_fetched")
    return {
      status: "warning",
      detail: `The encoder is not fetched. ${WORDS_ALONE} Run "hrdesk setup".`,
    };
  const [damaged] = await lackingFiles(MODEL, folder);
  if (damaged) {
    const advice = cached ? 'Run "hrdesk setup".' : "Change HRDESK_ENCODER.";
    return { status: "failed", detail: `${notTheModel(join(folder, damaged.path))} ${advice}` };
  }
  try {
    await encoderAt(folder).embed("Does it run?");
    return { status: "ok", detail: `The encoder is on: ${MODEL.name}, from ${folder}.` };
  } catch (error) {
    const [cause] = (error as Error).message.split("\n");
    return {
      status: "warning",
      detail: `The encoder does not run here (${cause}). ${WORDS_ALONE}`,
    };
  }
}
