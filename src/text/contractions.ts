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
