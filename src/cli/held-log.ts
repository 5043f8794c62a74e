import type { Fields } from "../common/json.js";
import type { Log } from "../common/log.js";

/** A log whose lines can wait. One that landed in a reply would cut it in two, and keep it from being erased. */
export class HeldLog implements Log {
  #held: (() => void)[] | undefined;

  constructor(private readonly log: Log) {}

  readonly info = this.#writer("info");
  readonly warn = this.#writer("warn");
  readonly error = this.#writer("error");

  hold(): void {
    this.#held ??= [];
  }

  release(): void {
    for (const write of this.#held ?? []) write();
    this.#held = undefined;
  }

  #writer(level: keyof Log): (fields: Fields, message: string) => void {
    return (fields, message) => {
      const write = (): void => this.log[level](fields, message);
      if (this.#held) this.#held.push(write);
      else write();
    };
  }
}
