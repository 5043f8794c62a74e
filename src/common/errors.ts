import { distance } from "fastest-levenshtein";

export type RefusalCode =
  "invalid_input" | "configuration" | "forbidden" | "not_found" | "busy" | "unavailable";

/** A refusal whose message is written for the person who ran the command or made the request. */
export class HelpdeskError extends Error {
  override readonly name = "HelpdeskError";

  constructor(
    readonly code: RefusalCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The database failed, not the request. The message names the cause, and `cause` is for the log. */
export class StorageError extends HelpdeskError {
  constructor(message: string, options?: ErrorOptions) {
    super("unavailable", message, options);
  }
}

/** Carries the host's own "suspend this run" exception through the pipeline untouched. */
export class Pause extends Error {
  override readonly name = "Pause";

  constructor(cause: unknown) {
    super("The tool is waiting for an answer.", { cause });
  }
}

/** For an object that may hold other keys: names one that is a slip for a key whose absence would go unnoticed. */
export function misspelling(given: object, keys: readonly string[]): string | undefined {
  const bare = (key: string): string => key.toLowerCase().replace(/[_-]/g, "");
  for (const written of Object.keys(given)) {
    const meant = keys.find((key) => !(key in given) && distance(bare(key), bare(written)) <= 1);
    if (meant) return `"${written}" should be "${meant}".`;
  }
  return undefined;
}
