export interface Row {
  label: string;
  value: string;
  strong?: boolean;
}

export type Block =
  | { type: "heading" | "paragraph" | "note"; text: string }
  /** Amounts are set flush right. */
  | { type: "facts" | "amounts"; rows: Row[] }
  | { type: "new page" };

/** All that a document says, fixed when it is asked for. */
export interface DocumentContent {
  title: string;
  issuer: string | null;
  blocks: Block[];
}

// What the bundled font has, less the scripts that run right to left.
const UNPRINTABLE =
  /[^\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Armenian}\p{sc=Georgian}\p{sc=Common}\p{sc=Inherited}]+|[\u0526-\u052f\u058f\u1c80-\u1dbf\u20bb\u20bc\u20be-\u20cf\ua640-\uab6f\u3000-\u30ff\uff00-\uffef\u{10000}-\u{10ffff}]+/u;

export const MEDIA_TYPES = { pdf: "application/pdf", html: "text/html; charset=utf-8" };

/** Text that a PDF would show as empty boxes or in the wrong order is left to a browser. */
export function formatOf(content: DocumentContent): keyof typeof MEDIA_TYPES {
  return UNPRINTABLE.test(JSON.stringify(content)) ? "html" : "pdf";
}

export const DOCUMENT_KINDS = ["payslip", "employment_letter"] as const;
export const DOCUMENT_STATUSES = ["queued", "running", "ready", "failed"] as const;

export interface NewDocument {
  employeeId: string;
  kind: (typeof DOCUMENT_KINDS)[number];
  month: string | null;
  content: DocumentContent;
}

export interface Document extends NewDocument {
  id: string;
  status: (typeof DOCUMENT_STATUSES)[number];
  fileKey: string;
  createdAt: Date;
}

/** A job that one process holds, until it finishes, dies or runs out of time. */
export interface Claim {
  document: Document;
  /** A failed job goes back in the queue while it has attempts left. */
  finish(succeeded: boolean): Promise<void>;
}

export interface Documents {
  /** Queues the job, and returns its id. */
  create(document: NewDocument): Promise<string>;
  /** One of this person's own documents: without `id`, the latest. */
  owned(employeeId: string, id?: string): Promise<Document | undefined>;
  /** Waits for the write that queued the job. Undefined if it is done, held, or was rolled back. */
  claim(id: string): Promise<Claim | undefined>;
  /** Jobs that are neither ready nor failed. */
  unfinished(): Promise<string[]>;
}

/** The documents folder of one process or replica. */
export interface DocumentFiles {
  /** The path of the document's file, if it is here. */
  find(document: Document): Promise<string | undefined>;
  /** Returns the path. */
  save(document: Document, bytes: Uint8Array): Promise<string>;
}

export function fileNameOf({ kind, month, content }: NewDocument): string {
  return `${kind === "payslip" ? `payslip-${month}` : "employment-letter"}.${formatOf(content)}`;
}
