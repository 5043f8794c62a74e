export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** At most `length` characters. An ellipsis marks a cut. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** What the last line that says anything says: in a conversation, a reply corrects what came before. */
export function latest<T>(text: string, find: (line: string) => T | undefined): T | undefined {
  for (const line of text.split("\n").reverse()) {
    const found = find(line);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** One line of someone's own words, which Markdown will show as they are. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|~]/g, "\\$&");
}

const PLAIN_LETTERS: Record<string, string> = { ß: "ss", ø: "o", ł: "l", đ: "d", æ: "ae", ı: "i" };

/** In lower case, with the letters that have no accent to take off spelt as people type them. */
export function inPlainLetters(text: string): string {
  return text.toLowerCase().replace(/[ßøłđæı]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** Every way in which one of the words begins, for a text that may stop in the middle of one. */
export function beginningsOf(words: Iterable<string>): Set<string> {
  return new Set([...words].flatMap((word) => [...word].map((_, at) => word.slice(0, at + 1))));
}

const IRREGULAR: Readonly<Record<string, string>> = {
  ca: "can",
  wo: "will",
  ai: "is",
  sha: "shall",
};
const ENDINGS: Readonly<Record<string, string>> = {
  ve: "have",
  m: "am",
  d: "would",
  ll: "will",
  re: "are",
};

/** Lower-case English with its contractions spelled out, typed with an apostrophe or without. */
export function spellOut(text: string): string {
  return text
    .toLowerCase()
    .replace(/[‘’`]/g, "'")
    .replace(
      /\b(do|does|did|is|are|was|were|has|have|had|could|should|would|ca|wo|ai|sha)n'?t\b/g,
      (_, verb: string) => `${IRREGULAR[verb] ?? verb} not`,
    )
    .replace(/\b(what|when|where|who|how|that|there|he|she)'?s\b|\b(it)'s\b/g, "$1$2 is")
    .replace(
      /'(ve|m|d|ll|re)\b|(?<=\bi)(ve|m)\b/g,
      (_, a?: string, b?: string) => ` ${ENDINGS[a ?? b ?? ""]}`,
    )
    .replace(/\bcannot\b/g, "can not");
}

/** How often each key occurs, commonest first. */
export function tally<Key>(
  keys: readonly Key[],
  weightOf: (position: number) => number = () => 1,
): Map<Key, number> {
  const totals = new Map<Key, number>();
  keys.forEach((key, position) => totals.set(key, (totals.get(key) ?? 0) + weightOf(position)));
  return new Map([...totals].sort((a, b) => b[1] - a[1]));
}
