/** Something that a handbook may cover, and the comma-separated words for it. */
export interface Concept {
  /** Words that mean it wherever they stand: in a policy or in a question. */
  names: string;
  /** Words that only hint at it, and so count in questions alone. */
  cues?: string;
  /** Concepts, by their first name, under which a handbook may have put this one. */
  near?: string[];
  /** Concepts that a figure belongs to instead, when its sentence names one of them too. */
  yieldsTo?: string[];
  /** Questions mention it in passing, so a passage can answer them without it. */
  incidental?: true;
}
