import type { Fields } from "./result.js";

export interface Thread {
  id: string;
  ownerId: string;
  metadata: Fields;
  /** Epoch milliseconds. */
  createdAt: number;
  updatedAt: number;
  /** A run holds it now. */
  busy: boolean;
}

export interface Lease {
  /** Aborts if the lease is lost, or when `Threads.cancel` is called in any process. */
  signal: AbortSignal;
  release(): Promise<void>;
}

/** Who owns each conversation, and which run holds it. */
export interface Threads {
  /** Creates the thread unless it exists, and returns it whoever owns it. */
  ensure(id: string, ownerId: string, metadata?: Fields): Promise<Thread>;
  find(id: string): Promise<Thread | undefined>;
  /** Undefined while another run holds the thread. */
  lease(id: string): Promise<Lease | undefined>;
  /** Stops the run that holds the thread, wherever it is. */
  cancel(id: string): Promise<void>;
}
