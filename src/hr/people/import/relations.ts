import { type Findings, listOf } from "../../../import/findings.js";
import type { Revision } from "./revision.js";

/** Sign-in finds a person by email, so no two who are still here may share one. */
export function checkEmails(everyone: Map<string, Revision>, findings: Findings): void {
  const owners = new Map<string, string>();
  for (const [
    id,
    {
      now: { email },
      is,
    },
  ] of everyone) {
    if (!email || is === "left") continue;
    const owner = owners.get(email);
    const place = owner && (everyone.get(id)?.place ?? everyone.get(owner)?.place);
    if (place)
      findings.problem(place, `Employees ${owner} and ${id} have the same email, ${email}.`);
    owners.set(email, id);
  }
}

export function checkCycles(everyone: Map<string, Revision>, findings: Findings): void {
  const seen = new Set<string>();
  for (const start of everyone.keys()) {
    const chain: string[] = [];
    let id: string | null | undefined = start;
    for (; id && !seen.has(id); id = everyone.get(id)?.now.manager_id) {
      seen.add(id);
      chain.push(id);
    }
    if (!id || !chain.includes(id)) continue;
    const cycle = chain.slice(chain.indexOf(id));
    const place = cycle.map((member) => everyone.get(member)?.place).find(Boolean) ?? {};
    findings.problem(place, `The managers form a cycle: ${listOf(cycle)} report to one another.`);
  }
}
