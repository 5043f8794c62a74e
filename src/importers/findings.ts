import { LIMITS } from "./limits.js";
import type { ImportProblem, ImportReport } from "./report.js";

/** Something wrong with the whole file: reading stops. */
export class BadFile extends Error {}

/** Something wrong with one row: reading goes on, so that every bad row is reported. */
export class BadRow extends Error {}

export interface Place {
  sheet?: string | undefined;
  row?: number;
}

const NAMED_IN_A_NOTE = 10;

/** What is learnt about a file while it is read. */
export class Findings {
  readonly problems: ImportProblem[] = [];
  private readonly fieldsByColumn = new Map<string, Set<string>>();
  private readonly subjectsByNote = new Map<string, Set<string>>();

  /** Records a column of the file, and the field that it is read as, if any. */
  column(title: string, field?: string): void {
    const fields = this.fieldsByColumn.get(title) ?? new Set();
    this.fieldsByColumn.set(title, field ? fields.add(field) : fields);
  }

  /** One note gathers all of its subjects: "Skipped rows: 4, 9". */
  note(text: string, subject: string): void {
    this.subjectsByNote.set(text, (this.subjectsByNote.get(text) ?? new Set()).add(subject));
  }

  problem({ sheet, row }: Place, message: string): void {
    if (this.problems.length === LIMITS.problems) {
      throw new BadFile(`Reading stopped after ${LIMITS.problems} problems.`);
    }
    this.problems.push({ ...(sheet && { sheet }), ...(row && { row }), message });
  }

  /** Runs `work`, and records its `BadRow` as a problem at `place`. */
  at(place: Place, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      this.problem(place, error.message);
    }
  }

  summary(): Pick<ImportReport, "mapping" | "ignored" | "problems" | "notes"> {
    const columns = [...this.fieldsByColumn];
    return {
      mapping: columns.flatMap(([column, fields]) =>
        [...fields].map((field) => ({ column, field })),
      ),
      ignored: columns.filter(([, fields]) => fields.size === 0).map(([column]) => column),
      problems: this.problems.toSorted(
        (a, b) => (a.sheet ?? "").localeCompare(b.sheet ?? "") || (a.row ?? 0) - (b.row ?? 0),
      ),
      notes: [...this.subjectsByNote].map(
        ([text, subjects]) => `${text}: ${listOf([...subjects])}.`,
      ),
    };
  }
}

export function listOf(items: string[]): string {
  const more = items.length - NAMED_IN_A_NOTE;
  return items.slice(0, NAMED_IN_A_NOTE).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export function nameOfPlace({ sheet, row }: Place): string {
  return [sheet && `sheet ${sheet}`, row && `row ${row}`].filter(Boolean).join(", ");
}

/** A value for a message. Never pass pay, or a cell of a column that is not imported. */
export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}
