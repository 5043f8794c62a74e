/** A message that has just arrived, or a model's reply that has just begun to. */
type Lane = "messages" | "replies";

/** Beyond this, a flood of messages holds a reply back no longer. */
const LONGEST_WAIT_MS = 1000;

/**
 * Orders the work of a burst, one piece in each turn of the event loop. Messages go first, so that
 * their requests leave early, and the models think while this process reads the earlier replies.
 * With no message about, a reply does not wait at all.
 */
export class Turnstile {
  readonly #lanes: Record<Lane, { due: number; pass(): void }[]> = { messages: [], replies: [] };
  #turning = false;

  async enter(lane: Lane, patienceMs = Infinity): Promise<void> {
    if (!this.#turning && lane === "replies") return;
    if (!this.#turning) this.#turnSoon();
    const due = Date.now() + Math.min(patienceMs, LONGEST_WAIT_MS);
    return new Promise((pass) => this.#lanes[lane].push({ due, pass }));
  }

  #turnSoon(): void {
    this.#turning = true;
    setImmediate(() => {
      const { messages, replies } = this.#lanes;
      const isOverdue = replies[0] && replies[0].due <= Date.now();
      const next = isOverdue ? replies.shift() : (messages.shift() ?? replies.shift());
      next?.pass();
      if (next) this.#turnSoon();
      else this.#turning = false;
    });
  }
}

/** The process has one event loop, and so one of these. */
export const turnstile = new Turnstile();
