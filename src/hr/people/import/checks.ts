import { listOf, nameWithId } from "../../../import/findings.js";
import { isSaidToBeSame } from "./directory.js";
import { isNearer, keyOfName, likeness } from "./names.js";
import type { Everyone, Revision, StaffJob } from "./revisions.js";

/** Records as problems what must not hold of the staff once the file is in. */
export function checkRevisions(job: StaffJob, everyone: Everyone): void {
  const revisions = [...everyone.values()];
  checkEmails(job, everyone);
  checkCycles(job, everyone);
  checkSamePeople(job, revisions);
  checkNamesakes(job, revisions);
  if (job.isUpload) checkUpload(job, revisions);
  checkHrRemains(job, revisions);
}

/** Sign-in finds a person by email, so no two who are still here may share one. */
function checkEmails({ findings }: StaffJob, everyone: Everyone): void {
  const owners = new Map<string, string>();
  for (const { now, is } of everyone.values()) {
    const { id, email } = now;
    if (!email || is === "left") continue;
    const owner = owners.get(email);
    const place = owner && (everyone.get(id)?.place ?? everyone.get(owner)?.place);
    if (place)
      findings.problem(place, `Employees ${owner} and ${id} have the same email, ${email}.`);
    owners.set(email, id);
  }
}

function checkCycles({ findings }: StaffJob, everyone: Everyone): void {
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

/** Whoever holds an id has its pay, conversations and cases, so it never passes to someone else. */
function checkSamePeople({ findings, options }: StaffJob, revisions: Revision[]): void {
  const renamed = revisions.flatMap(({ old, ...revision }) =>
    old && likeness(old.name, revision.now.name) !== "same" ? { ...revision, old } : [],
  );
  const givenUp = new Set(renamed.map(({ old }) => keyOfName(old.name)));
  for (const { old, now, was, is, place = {} } of renamed) {
    const isNewEmployment =
      (was === "left" && is !== "left") ||
      (old.hire_date && now.hire_date && old.hire_date !== now.hire_date);
    const isInDoubt =
      likeness(old.name, now.name) === "unrelated" ||
      isNewEmployment ||
      givenUp.has(keyOfName(now.name));
    if (!isInDoubt || isSaidToBeSame(options, old.id)) continue;
    findings.problem(
      place,
      `Employee ${old.id} is ${old.name}, but the row names ${now.name}. If that is the same person, give --same-person ${old.id}. If not, they would see ${old.name}'s pay and cases: give them an id that nobody has had, or have the operator free this one with hrdesk person erase.`,
      { id: old.id, stored: old.name, given: now.name },
    );
  }
}

/** Names cannot show that two namesakes' ids are swapped, but their emails can. */
function checkNamesakes({ findings, options }: StaffJob, revisions: Revision[]): void {
  const holders = new Map(
    revisions.flatMap(({ old, was }) => (old?.email && was !== "left" ? [[old.email, old]] : [])),
  );
  for (const { old, now, place = {} } of revisions) {
    const holder = holders.get(now.email ?? "");
    if (!old || !holder || holder === old || isSaidToBeSame(options, old.id)) continue;
    if (!isNearer(likeness(now.name, holder.name), "surname")) continue;
    findings.problem(
      place,
      `The row gives ${nameWithId(old)} the email of ${nameWithId(holder)}, who would then see the other's pay and cases. Correct the id, or if it is right, give --same-person ${old.id}.`,
    );
  }
}

/** With no HR user, nobody could upload the file that puts it right. */
function checkHrRemains({ findings }: StaffJob, revisions: Revision[]): void {
  const before = revisions.flatMap(({ old, was }) =>
    old?.role === "hr" && was === "active" ? old : [],
  );
  const after = revisions.filter(({ now, is }) => now.role === "hr" && is === "active");
  for (const { now } of after.every(({ now }) => now.leaving_date) ? after : [])
    findings.person("Every HR user is leaving, so give someone else the hr role", now);
  const canSignIn = after.some(({ now }) => now.email) || !before.some(({ email }) => email);
  const [last] = before;
  if (!last || (after.length > 0 && canSignIn)) return;
  findings.problem(
    {},
    `This would leave no HR user who can sign in. Keep the hr role, the email and the status of ${nameWithId(last)}, or give the role to someone else.`,
  );
}

/**
 * What only the operator may do. With an email that they control, HR could sign in as someone
 * else; and by shutting a handler out, they could decide who reads confidential cases.
 */
function checkUpload({ findings, settings }: StaffJob, revisions: Revision[]): void {
  const { handlers } = settings.confidential;
  for (const revision of revisions) {
    const { old, now, place = {} } = revision;
    const change = handlers.includes(now.id) ? changeOfSignIn(revision) : undefined;
    const isMoved = old && now.email && now.email !== old.email;
    const what = change
      ? `${change} ${nameWithId(old ?? now)}, who handles confidential cases`
      : isMoved && `changes the email that ${nameWithId(old)} signs in with`;
    if (what)
      findings.problem(place, `This ${what}. Only the operator can do that, with hrdesk import.`);
  }
}

function changeOfSignIn({ old, now, was, is }: Revision): string | undefined {
  if (!old) return "creates the record of";
  if (now.email !== old.email) return "changes the email of";
  // A reporter leaves a handler out by name.
  if (likeness(old.name, now.name) !== "same") return "changes the name of";
  if (is !== was) return is === "left" ? "marks as left" : "changes the access of";
  const movesStart = is === "joining" && now.hire_date !== old.hire_date;
  const movesEnd = is !== "left" && now.leaving_date !== old.leaving_date;
  return movesStart || movesEnd ? "changes the dates of" : undefined;
}
