import { stem, words } from "../../../text/terms.js";

/** A listed phrase that was found, with how many words it has. */
export type Spotted<Meaning> = Meaning & { length: number };

/** For each word, the phrases that start at it. */
export type PhraseFinder<Meaning> = (said: readonly string[]) => Spotted<Meaning>[][];

const DETERMINERS = new Set("a an the my our your his her their".split(" "));

/** Without determiners, so that "hand in my notice" is "hand in notice". */
export function phraseWords(text: string): string[] {
  return words(text).filter((word) => !DETERMINERS.has(word));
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
  return (said) => {
    const stems = said.map(stem);
    return stems.map((first, start) =>
      (byFirstStem.get(first) ?? [])
        .filter(({ parts }) =>
          parts.every(
            (part, at) =>
              stems[start + at] === part.stem && said[start + at]!.startsWith(part.beginning),
          ),
        )
        .map(({ spotted }) => spotted),
    );
  };
}
