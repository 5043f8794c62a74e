import { HelpdeskError } from "../common/errors.js";
import type { ImportList, ImportProblem, ImportReport } from "./report.js";

/** Something wrong with the whole file: reading stops. */
export class BadFile extends HelpdeskError {
  constructor(message: string, options?: ErrorOptions) {
    super("invalid_input", message, options);
  }
}

/** Something wrong with one row: reading goes on, so that every bad row is reported. */
export class BadRow extends Error {}

export interface Place {
  sheet?: string;
  row?: number;
}

type Listed = ImportList["people"][number];
type Gathered = Listed & { details: Set<string> };

const NAMED_IN_A_NOTE = 10;
const MOST_PROBLEMS = 1000;

/** What is learnt about a file while it is read. */
export class Findings {
  readonly problems: ImportProblem[] = [];
  private readonly fieldsByColumn = new Map<string, Set<string>>();
  private readonly subjectsByNote = new Map<string, Set<string>>();
  private readonly peopleByHeading = new Map<string, Map<string, Gathered>>();

  /** Records a column of the file, and the field that it is read as, if any. */
  column(title: string, field?: string): void {
    const fields = this.fieldsByColumn.get(title) ?? new Set();
    this.fieldsByColumn.set(title, field ? fields.add(field) : fields);
  }

  /** One note gathers all of its subjects: "Skipped rows: 4, 9". */
  note(text: string, subject: string): void {
    this.subjectsByNote.set(text, (this.subjectsByNote.get(text) ?? new Set()).add(subject));
  }

  /** Lists someone under a heading such as "Name changed". A detail is never confidential. */
  person(heading: string, { id, name }: Listed, detail?: string): void {
    const people = this.peopleByHeading.get(heading) ?? new Map<string, Gathered>();
    const person = people.get(id) ?? { id, name, details: new Set() };
    if (detail) person.details.add(detail);
    people.set(id, person);
    this.peopleByHeading.set(heading, people);
  }

  problem({ sheet, row }: Place, message: string, names?: ImportProblem["names"]): void {
    if (this.problems.length === MOST_PROBLEMS) {
      throw new BadFile(`Reading stopped after ${MOST_PROBLEMS} problems.`);
    }
    const place = { ...(sheet && { sheet }), ...(row && { row }) };
    this.problems.push({ ...place, message, ...(names && { names }) });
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

  summary(): Pick<ImportReport, "mapping" | "ignored" | "problems" | "lists" | "notes"> {
    const lists = [...this.peopleByHeading].map(([heading, people]) => ({
      heading,
      people: [...people.values()].map(({ details, ...person }): Listed =>
        details.size > 0 ? { ...person, detail: listOf([...details], "; ") } : person,
      ),
    }));
    const notes = [
      ...lists.map(({ heading, people }) => [heading, people.map(describePerson)] as const),
      ...this.subjectsByNote,
    ];
    const columns = [...this.fieldsByColumn];
    return {
      mapping: columns.flatMap(([column, fields]) =>
        [...fields].map((field) => ({ column, field })),
      ),
      ignored: columns.filter(([, fields]) => fields.size === 0).map(([column]) => column),
      problems: this.problems.toSorted(
        (a, b) => (a.sheet ?? "").localeCompare(b.sheet ?? "") || (a.row ?? 0) - (b.row ?? 0),
      ),
      lists,
      notes: notes.map(([text, subjects]) => `${text}: ${listOf([...subjects])}.`),
    };
  }
}

export function listOf(items: string[], separator = ", "): string {
  const more = items.length - NAMED_IN_A_NOTE;
  return items.slice(0, NAMED_IN_A_NOTE).join(separator) + (more > 0 ? ` and ${more} more` : "");
}

export function nameWithId({ id, name }: Listed): string {
  return `${name} (${id})`;
}

export function describePerson(person: Listed): string {
  return person.detail ? `${nameWithId(person)} – ${person.detail}` : nameWithId(person);
}

export function nameOfPlace({ sheet, row }: Place): string {
  return [sheet && `sheet ${sheet}`, row && `row ${row}`].filter(Boolean).join(", ");
}

/** A value for a message. Never pass money, or a cell of a column that is not imported. */
export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}

export function unlessBad<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof BadRow) return undefined;
    throw error;
  }
}
