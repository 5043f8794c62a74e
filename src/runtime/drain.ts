/** Runs a generator to its end, for what it returns. */
export async function drain<T>(source: AsyncGenerator<unknown, T>): Promise<T> {
  for (;;) {
    const next = await source.next();
    if (next.done) return next.value;
  }
}
