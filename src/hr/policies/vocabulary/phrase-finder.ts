import { remembered, stem, words } from "../../../search/terms.js";

/** A listed phrase that was found, with how many words it has. */
export type Spotted<Meaning> = Meaning & { length: number };

/** For each word, the phrases that start at it. */
export type PhraseFinder<Meaning> = (said: readonly string[]) => Spotted<Meaning>[][];

const DETERMINERS = new Set("a an the my our your his her their".split(" "));

const wordsInPiece = remembered((piece) => words(piece).filter((word) => !DETERMINERS.has(word)));

/** Without determiners, so that "hand in my notice" is "hand in notice". */
export function phraseWords(text: string): string[] {
  const found: string[] = [];
  for (const piece of text.split(" ")) for (const word of wordsInPiece(piece)) found.push(word);
  return found;
}

/** Finds comma-separated phrases, and their longer forms: "vest" finds "vesting", "dating" not "date". */
export function phraseFinder<Meaning>(
  lists: readonly [phrases: string, meaning: Meaning][],
): PhraseFinder<Meaning> {
  type Entry = { parts: { stem: string; beginning: string }[]; spotted: Spotted<Meaning> };
  const byFirstStem = new Map<string, Entry[]>();
  for (const [phrases, meaning] of lists) {
    for (const phrase of phrases.split(",").filter(Boolean)) {
      const parts = phraseWords(phrase).map((word) => ({
        stem: stem(word),
        beginning: word.replace(/[ey]$/, ""),
      }));
      const entries = byFirstStem.get(parts[0]!.stem) ?? [];
      entries.push({ parts, spotted: { ...meaning, length: parts.length } });
      byFirstStem.set(parts[0]!.stem, entries);
    }
  }
  const none: Spotted<Meaning>[] = [];
  return (said) => {
    const stems = said.map(stem);
    const isAt = (start: number, { parts }: Entry): boolean => {
      for (let at = parts.length - 1; at >= 0; at--) {
        const part = parts[at]!;
        if (stems[start + at] !== part.stem || !said[start + at]!.startsWith(part.beginning))
          return false;
      }
      return true;
    };
    return stems.map((first, start) => {
      let found = none;
      for (const entry of byFirstStem.get(first) ?? [])
        if (isAt(start, entry)) found = [...found, entry.spotted];
      return found;
    });
  };
}
