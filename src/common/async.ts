import { setImmediate, setTimeout as sleep } from "node:timers/promises";

/** Defers `make` to the first use and keeps its value. A rejected promise is not kept. */
export function once<T>(make: () => T): () => T {
  let kept: { value: T } | undefined;
  return () => {
    if (kept) return kept.value;
    const value = make();
    kept = { value };
    if (value instanceof Promise) value.catch(() => (kept = undefined));
    return value;
  };
}

/** Runs a generator to its end, for what it returns. */
export async function drain<T>(source: AsyncGenerator<unknown, T>): Promise<T> {
  for (;;) {
    const next = await source.next();
    if (next.done) return next.value;
  }
}

/** A turn of the event loop that takes longer than this had other work in it. */
const IDLE_TURN_MS = 0.3;
/** Enough for several trips to the database, each of which would otherwise wait for a whole slice. */
const REST_MS = 5;

let last: Promise<void> = Promise.resolve();

/**
 * Lets waiting requests in, between two slices of a long job. All such jobs share one slice for
 * each turn of the event loop, so ten of them delay others no more than one does.
 */
export function giveWay(): Promise<void> {
  return (last = last.then(async () => {
    const began = performance.now();
    await setImmediate();
    if (performance.now() - began > IDLE_TURN_MS) await sleep(REST_MS);
  }));
}

/** Short, because a request waits this long at each of its many turns of the event loop. */
const STRETCH_MS = 3;

/** Like `Array.from`, but it lets the event loop serve others between stretches of work. */
export async function pacedMap<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item, position: number) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let pauseAt = performance.now() + STRETCH_MS;
  for (const item of items) {
    results.push(work(item, results.length));
    if (performance.now() < pauseAt) continue;
    await giveWay();
    pauseAt = performance.now() + STRETCH_MS;
  }
  return results;
}

export type InTurn = <T>(key: string, work: () => Promise<T>) => Promise<T>;

/** Work under one key runs one piece at a time, in the order in which it came. */
export function queues(): InTurn {
  const lastInLine = new Map<string, Promise<unknown>>();
  return (key, work) => {
    const mine = (lastInLine.get(key) ?? Promise.resolve()).then(work, work);
    lastInLine.set(key, mine);
    return mine.finally(() => lastInLine.get(key) === mine && lastInLine.delete(key));
  };
}

/** The work's value, or undefined once the time is up. The work itself goes on. */
export async function within<T>(ms: number, work: Promise<T> | T): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), Math.max(ms, 0));
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}

/** Waits for a generator's first value, so that a failure to begin is thrown here. No value is lost. */
export async function begun<T>(source: AsyncGenerator<T>): Promise<AsyncIterable<T>> {
  const unread = [source.next()];
  await unread[0];
  const iterator: AsyncIterator<T> = {
    next: () => unread.pop() ?? source.next(),
    return: (value) => source.return(value),
  };
  return { [Symbol.asyncIterator]: () => iterator };
}
