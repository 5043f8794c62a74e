/** A section of a policy, or part of a long one. */
export interface Passage {
  /** The headings above the text, outermost first. */
  headings: string[];
  text: string;
}

export interface PolicyDocument {
  /** The file's path inside the imported folder, which answers cite. */
  source: string;
  /** ISO 3166 alpha-2, or null when it applies to everyone. */
  country: string | null;
  passages: Passage[];
}

/** A document, with what a later import needs to know it again. */
export interface ImportedDocument extends PolicyDocument {
  /** The file or folder that was imported. */
  origin: string;
  /** The file itself: `origin`, or a path inside it. */
  location: string;
}

/** A passage, as an answer cites it. */
export interface Found {
  source: string;
  heading: string;
  text: string;
}

export interface Answer {
  /** Best first. */
  results: Found[];
  /** The sentences that answer the question: from the first result, and perhaps from the second. */
  excerpts: string[];
}
