import { ToolError } from "../../pipeline/result.js";
import type { Employee, People } from "../people/employee.js";
import { meantBy } from "./mentions.js";

export function idsOf(items: readonly { id: string }[]): string[] {
  return items.map(({ id }) => id);
}

export function namesOf(people: readonly { name: string }[]): string {
  return new Intl.ListFormat("en-GB").format(people.map(({ name }) => name));
}

interface Handlers {
  active: Employee[];
  /** What an operator should put right. */
  problems: string[];
}

const ABSENT = { joining: "has not started yet", left: "has left" };

/** Who receives confidential cases. It is only ever the people named, never all of HR. */
export async function findHandlers(named: readonly string[], people: People): Promise<Handlers> {
  const active: Employee[] = [];
  const problems: string[] = [];
  for (const id of new Set(named)) {
    const person = await people.byId(id);
    if (person?.status === "active") active.push(person);
    else
      problems.push(
        `Case handler "${id}" ${person ? ABSENT[person.status] : "is not an employee"}.`,
      );
  }
  if (active.length === 0) {
    problems.push(
      "The confidential route is not set up. Name active employees under confidential.handlers in hrdesk.json.",
    );
  }
  return { active, problems };
}

/** The handlers that ids or names mean. A name that two of them share is refused. */
export function handlersAmong(
  labels: readonly string[] | undefined,
  handlers: readonly Employee[],
): Employee[] {
  const meant = (labels ?? []).flatMap((label) => {
    const found = meantBy(label, handlers);
    if (found.length > 1) throw askWhich(`"${label}" could be more than one handler`, found);
    return found;
  });
  return [...new Set(meant)];
}

/** As `handlersAmong`, where a slip could let the wrong person read and so is refused too. */
export function handlersMeant(
  labels: readonly string[] | undefined,
  handlers: readonly Employee[],
): Employee[] {
  const stray = labels?.find((label) => meantBy(label, handlers).length === 0);
  if (stray) throw askWhich(`"${stray}" is not a case handler. The handlers are`, handlers);
  return handlersAmong(labels, handlers);
}

function askWhich(problem: string, handlers: readonly Employee[]): ToolError {
  const known = handlers.map(({ id, name }) => `${name} (${id})`).join(", ");
  return new ToolError(
    "invalid_arguments",
    `${problem}: ${known}.`,
    "Only handlers can read a case. Ask the user which of them is meant, if any.",
  );
}
