/** The flags of `hrdesk import`, as typed. A value in the file wins. An importer may add its own. */
export interface ImportOptions {
  dryRun?: boolean;
  replace?: boolean;
  year?: number | string;
  calendar?: string;
  currency?: string;
  country?: string;
  /** `dmy` or `mdy`. */
  dateOrder?: string;
  /** `point` or `comma`. */
  decimal?: string;
  /** Pairs such as `id=Our Ref`. */
  map?: string[];
  period?: string;
  sheet?: string;
  encoding?: string;
  /** For a calendar: a region whose own days are taken too. */
  region?: string;
  /** Ids whose rows are about the stored person, although the name differs; or `all`. */
  samePerson?: string[];
}

/** Without a row, it concerns the whole file. Rows are numbered as a spreadsheet shows them. */
export interface ImportProblem {
  sheet?: string;
  row?: number;
  message: string;
  /** Set when `samePerson` with this id would settle it. */
  names?: { id: string; stored: string; given: string };
}

/** Everyone to whom one thing happens, or of whom one thing should be known. */
export interface ImportList {
  heading: string;
  people: { id: string; name: string; detail?: string }[];
}

export type ImportCounts = Record<"added" | "updated" | "unchanged" | "removed", number>;

export interface ImportReport {
  kind: string;
  fileName: string;
  /** The file has no problem. */
  ok: boolean;
  /** False for a dry run and for a refused file. */
  written: boolean;
  mapping: { column: string; field: string }[];
  /** Columns that were not read. */
  ignored: string[];
  problems: ImportProblem[];
  /** What an accepted file changes for whom, in full. */
  lists: ImportList[];
  /** What one should know of an accepted file: a short line for each of `lists`, then the rest. */
  notes: string[];
  counts: ImportCounts;
}

export interface ImportProgress {
  stage: "reading" | "checking" | "writing" | "indexing";
  /** From 0 to 1. */
  done: number;
}
