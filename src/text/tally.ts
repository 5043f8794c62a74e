/** How often each key occurs, commonest first. */
export function tally<Key>(
  keys: readonly Key[],
  weightOf: (position: number) => number = () => 1,
): Map<Key, number> {
  const totals = new Map<Key, number>();
  keys.forEach((key, position) => totals.set(key, (totals.get(key) ?? 0) + weightOf(position)));
  return new Map([...totals].sort((a, b) => b[1] - a[1]));
}
