const SHORTEST = 4;
/** Below this length, a changed or added letter too often makes another word: "lease", "wager". */
const LONG = 7;

/** Whether `typed` is `word` with one slip of the fingers after the first letter. */
export function isTypoOf(typed: string, word: string): boolean {
  const extra = typed.length - word.length;
  if (typed.length < SHORTEST || Math.abs(extra) > 1 || typed[0] !== word[0] || typed === word)
    return false;
  let at = 1;
  while (typed[at] === word[at]) at++;
  if (extra < 0) return typed.slice(at) === word.slice(at + 1);
  const long = word.length >= LONG;
  if (extra > 0)
    return typed.slice(at + 1) === word.slice(at) && (long || typed[at] === word[at - 1]);
  const swapped = typed[at] === word[at + 1] && typed[at + 1] === word[at];
  const rest = swapped ? at + 2 : at + 1;
  return (swapped || long) && typed.slice(rest) === word.slice(rest);
}
