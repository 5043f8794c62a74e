const LISTING = /^(- |\|)/;

/**
 * Takes the closing label off an offline answer. When cards show its results, its lists and tables
 * go too, with the lines that lead into them, because they would say the same twice.
 */
export function splitOffline(
  answer: string,
  pictured: boolean,
): { text: string; label: string | undefined } {
  const blocks = answer.split("\n\n");
  const label = /^_(.+)_$/.exec(blocks.at(-1) ?? "")?.[1];
  if (label) blocks.pop();
  const repeats = (block: string, at: number): boolean =>
    LISTING.test(block) || (block.endsWith(":") && LISTING.test(blocks[at + 1] ?? ""));
  return {
    text: blocks.filter((block, at) => !(pictured && repeats(block, at))).join("\n\n"),
    label,
  };
}
