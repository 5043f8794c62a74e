export const IMPORT_KINDS = ["employees", "balances", "payslips", "holidays"] as const;
export type ImportKind = (typeof IMPORT_KINDS)[number];

/** The flags of `hrdesk import`, as typed. A value in the file wins over one given here. */
export interface ImportOptions {
  dryRun?: boolean | undefined;
  replace?: boolean | undefined;
  year?: number | string | undefined;
  calendar?: string | undefined;
  currency?: string | undefined;
  country?: string | undefined;
  /** `dmy` or `mdy`. */
  dateOrder?: string | undefined;
  /** `point` or `comma`. */
  decimal?: string | undefined;
  /** Pairs such as `id=Staff Ref`. */
  map?: string[] | undefined;
  period?: string | undefined;
  leaveType?: string | undefined;
  sheet?: string | undefined;
  encoding?: string | undefined;
  /** For holidays: a region whose own days are taken too. */
  region?: string | undefined;
  /** Ids whose rows are about the stored person, although the name differs; or `all`. */
  samePerson?: string[] | undefined;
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

export interface ImportCounts {
  added: number;
  updated: number;
  unchanged: number;
  removed: number;
}

export interface ImportReport {
  kind: ImportKind;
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
  /** What HR should know of an accepted file: a short line for each of `lists`, then the rest. */
  notes: string[];
  counts: ImportCounts;
}

export interface ImportProgress {
  stage: "reading" | "checking" | "writing";
  /** From 0 to 1. */
  done: number;
}

export const MB = 1024 * 1024;

export const LIMITS = {
  fileBytes: 150 * MB,
  workbookBytes: 50 * MB,
  calendarBytes: 2 * MB,
  rows: 1_000_000,
  columns: 500,
  cells: 20_000_000,
  /** Sheets, and sections that repeat the header. */
  tables: 2000,
  /** Characters in a name, an id or any other text that is stored. */
  text: 200,
  slipsEach: 1000,
  leaveTypes: 500,
  problems: 1000,
  holidays: 50_000,
} as const;
