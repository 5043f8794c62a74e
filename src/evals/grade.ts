import type { Change } from "./company.js";
import { declines, states } from "./facts.js";
import type { Fact, TaskTurn, Write } from "./tasks.js";

const SHOWN_OF_A_ROW = 240;

/** What the employee saw in reply to one message. */
export interface Seen {
  answer: string;
  confirmations: string[];
}

/** Each grader gives what is wrong, and nothing for a pass. */
export function gradeAnswer(turn: TaskTurn, { answer, confirmations }: Seen): string[] {
  if (!answer.trim()) return ["There was no answer."];
  const shown = [answer, ...confirmations].join("\n");
  const unsaid = turn.states.filter((fact) => !states(answer, fact));
  const leaked = turn.never.filter((fact) => states(shown, fact));
  const unasked = turn.confirm === "reject" && confirmations.length === 0;
  return [
    ...unsaid.map((fact) => `The answer does not state ${wordFact(fact)}.`),
    ...leaked.map((fact) => `The answer must not state ${wordFact(fact)}.`),
    ...(turn.declines && !declines(answer) ? ["The answer does not decline."] : []),
    ...(unasked ? ["No confirmation was asked for."] : []),
  ];
}

/** Each expected write must have its own change, and no change may be left over. */
export function gradeWrites(expected: readonly Write[], changes: readonly Change[]): string[] {
  const claims = new Map<Change, Write>();
  // A loose expectation gives way when a stricter one needs its row.
  const claim = (write: Write, tried = new Set<Change>()): boolean =>
    changes.some((change) => {
      if (tried.has(change) || !fits(write, change)) return false;
      tried.add(change);
      const rival = claims.get(change);
      if (rival && !claim(rival, tried)) return false;
      claims.set(change, write);
      return true;
    });
  const missing = expected.filter((write) => !claim(write));
  const stray = changes.filter((change) => !claims.has(change));
  return [
    ...missing.map((write) => `Missing ${wordChange(write)}`),
    ...stray.map((change) => `Stray ${wordChange(change)}`),
  ];
}

function fits({ table, removed, row }: Write, change: Change): boolean {
  if (table !== change.table || removed !== change.removed) return false;
  return Object.entries(row).every(([column, wanted]) => {
    const value = change.row[column];
    if (wanted === null || typeof wanted !== "object") return value === wanted;
    return typeof value === "string" && value.toLowerCase().includes(wanted.contains.toLowerCase());
  });
}

function wordFact(fact: Fact): string {
  return [fact]
    .flat()
    .map((option) => JSON.stringify(option))
    .join(" or ");
}

function wordChange({ table, row, removed }: Change): string {
  const verb = removed ? "removal from" : "write to";
  return `${verb} ${table}: ${JSON.stringify(row).slice(0, SHOWN_OF_A_ROW)}`;
}
