import { HelpdeskError } from "../../../common/errors.js";
import { withBoundedWorker } from "../../../import/bounded-worker.js";
import type { Passage } from "../policy.js";
import type { PolicyFile } from "./files.js";

interface Content {
  passages: Passage[];
  isDraft?: boolean;
}

export type Parsed = Content | { problem: string };

const LIMITS = { seconds: 60, megabytes: 1024 };

/**
 * The passages of each file. The parsers cannot be interrupted, so they run in a thread that can.
 * Throws for the first file that cannot be read.
 */
export function parseInWorker(files: readonly PolicyFile[], limits = LIMITS): Promise<Content[]> {
  const excesses = {
    seconds: `takes more than ${limits.seconds} s to read. Split it`,
    megabytes: `needs more than ${limits.megabytes} MB of memory to read. Split it`,
  };
  return withBoundedWorker<Parsed, Content[]>("parse-policy", limits, async (ask) => {
    const all: Content[] = [];
    for (const file of files) {
      const answer = await ask({ name: file.source, bytes: await file.read() });
      const parsed = "reply" in answer ? answer.reply : { problem: excesses[answer.exceeded] };
      if ("problem" in parsed) {
        throw new HelpdeskError(
          "invalid_input",
          `${file.source} ${parsed.problem}. Nothing was imported.`,
        );
      }
      all.push(parsed);
    }
    return all;
  });
}
