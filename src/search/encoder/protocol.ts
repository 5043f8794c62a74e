// What the encoder's thread and the main one say to each other.

export interface Start {
  folder: string;
  /** One cell that both threads share. It holds a `STATE`. */
  state: Int32Array;
}

/** A thread that is stopped inside the runtime aborts the process, so an exit waits for it. */
export const STATE = { idle: 0, inRuntime: 1, exiting: 2, stopped: 3 };

export interface Job {
  id: number;
  texts: readonly string[];
  /** It goes ahead of all bulk work. */
  urgent: boolean;
}

export type Request = Job | { cancel: number };

export interface Reply {
  id: number;
  vectors: Float32Array[];
}
