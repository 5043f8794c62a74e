/** Something that a handbook may cover, and the comma-separated words for it. */
export interface Concept {
  /** Words that mean it wherever they stand: in a policy or in a question. */
  names: string;
  /** Words that only hint at it, and so count in questions alone. */
  cues?: string;
}
