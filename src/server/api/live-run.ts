export interface RunEvent {
  /** Its place in the run, by which a client that lost its connection goes on. */
  id?: number;
  event: string;
  data: unknown;
}

/** A run on this replica: what it has streamed so far, for any number of readers. */
export class LiveRun {
  private readonly events: (RunEvent | undefined)[] = [];
  private latestValues = -1;
  private wakers: (() => void)[] = [];
  private finished = false;
  private readonly cancelled = new AbortController();
  readonly signal: AbortSignal = this.cancelled.signal;

  cancel(): void {
    this.cancelled.abort();
  }

  add(event: string, data: unknown): void {
    const id = this.events.length;
    // Each `values` event is the whole conversation. A reader who is behind needs only the last.
    // Not so one with an interrupt, of which LangGraph's clients read nothing else.
    if (event === "values" && !("__interrupt__" in (data as object))) {
      if (this.latestValues >= 0) this.events[this.latestValues] = undefined;
      this.latestValues = id;
    }
    this.events.push({ id, event, data });
    this.wake();
  }

  finish(): void {
    this.finished = true;
    this.wake();
  }

  /** The events after `lastId`, in batches of all that are ready, until the run ends. */
  async *read(lastId = -1): AsyncGenerator<RunEvent[]> {
    for (let next = lastId + 1; next < this.events.length || !this.finished;) {
      if (next >= this.events.length) {
        await new Promise<void>((resolve) => this.wakers.push(resolve));
        continue;
      }
      const batch = this.events.slice(next).filter((event) => event !== undefined);
      next = this.events.length;
      yield batch;
    }
  }

  private wake(): void {
    // Waking after this tick's other work lets many tokens share one write.
    for (const wake of this.wakers) setImmediate(wake);
    this.wakers = [];
  }
}
