import type { Database } from "../../db/database.js";
import { ToolError } from "../../pipeline/result.js";
import type { Caller } from "../../pipeline/tool.js";
import { words } from "../../search/terms.js";
import { type Employee, nameKey, type People, recordOf } from "./employee.js";

const MOST_LISTED = 10;

export type Person = Pick<Employee, "id" | "name">;

interface Records {
  database: Database;
  people: People;
}

/** For a manager, their active reports. For HR, everyone else, leavers too. In the order of their ids. */
export async function peopleActedFor(
  { database, people }: Records,
  user: Caller,
): Promise<Person[]> {
  const all = user.roles.includes("hr")
    ? await database.sql.selectFrom("employees").select(["id", "name"]).orderBy("id").execute()
    : await people.reportsOf(user.id);
  return all.filter(({ id }) => id !== user.id).map(({ id, name }) => ({ id, name }));
}

/** The people that an id, a name or a part of one may mean, by the strictest reading that fits any. */
function peopleMatching(said: string, people: readonly Person[]): Person[] {
  const [key, parts] = [nameKey(said), words(said)];
  const readings: ((person: Person) => boolean)[] = [
    ({ id }) => id === said,
    ({ id, name }) => nameKey(id) === key || nameKey(`${name} (${id})`) === key,
    ({ name }) => nameKey(name) === key,
    ({ name }) => {
      const own = words(name);
      return parts.length > 0 && parts.every((part) => own.includes(part));
    },
  ];
  for (const fits of readings) {
    const found = people.filter(fits);
    if (found.length > 0) return found;
  }
  return [];
}

/** Whom `said` means. Someone that the caller may not act for looks the same as nobody. */
export async function personActedFor(
  records: Records,
  user: Caller,
  said: string,
): Promise<Employee> {
  const people = await peopleActedFor(records, user);
  // The caller is among them so that their own name is never taken for a colleague's.
  const found = peopleMatching(said, [...people, user]);
  const matches = found.filter(({ id }) => id !== user.id);
  const [only] = matches;
  if (only && found.length === 1) return recordOf(records, only.id);
  if (only) throw whichOf(matches, "invalid_arguments", `"${said}" could be more than one person.`);
  if (found.length > 0) {
    throw new ToolError(
      "forbidden",
      "You can do this only for other people, not for yourself.",
      "Do not retry. Use the tool for the user's own records.",
    );
  }
  if (!user.roles.includes("hr"))
    throw whichOf(people, "not_found", `None of your reports has the name or id "${said}".`);
  throw new ToolError("not_found", `Nobody has the name or id "${said}".`, "Ask who is meant.");
}

function whichOf(
  people: readonly Person[],
  code: "invalid_arguments" | "not_found",
  problem: string,
): ToolError {
  const listed = people.slice(0, MOST_LISTED);
  const names = listed.map(({ id, name }) => `${name} (${id})`);
  const others =
    people.length > listed.length ? [`one of ${people.length - listed.length} others`] : [];
  return new ToolError(
    code,
    `${problem} Do you mean ${new Intl.ListFormat("en", { type: "disjunction" }).format([...names, ...others])}?`,
    "Ask the user who is meant, then call again with that id. Do not guess.",
    { candidates: listed.map(({ id, name }) => ({ employee_id: id, employee: name })) },
  );
}
