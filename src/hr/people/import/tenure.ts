import type { Tables } from "../../../db/tables.js";
import { anyOf, wordsOf } from "../../../import/cell.js";
import { BadRow, quoted } from "../../../import/findings.js";
import { standingOn } from "../employee.js";

export type Tenure = Pick<Tables["employees"], "hire_date" | "leaving_date" | "status">;

/**
 * What a status says. A leaving date settles `notice`, `resigned` and `either`; without one, the
 * first is still here, the second has left and the third is refused. `unsaid` is a word such as
 * "Full-Time", which does not bring a leaver back.
 */
export type Status = "active" | "joining" | "notice" | "resigned" | "left" | "either" | "unsaid";

/** What a row says. A date is null for a blank cell, and undefined for an absent column. */
export interface Stated {
  status: Status;
  statusText: string;
  hireDate: string | null | undefined;
  leavingDate: string | null | undefined;
}

const RESIGNED = anyOf("resigned, retired");
const LEFT = anyOf(`left, leavers?, terminated, terminations, termed, in ?active, not active,
  deactivated, separated, exited, exits, relieved, former(ly)?, ex employees?, dismissed, fired,
  laid off, redundant, deceased, absconded, offboarded, alumni, no longer \\w+, no show,
  (contract|employment) (ended|expired)`);
const NO_NOTICE = anyOf("(without|no|w o|in lieu of) (\\w+ )?notice( period| given| served)?");
const NOTICE = anyOf(`notice, resigning, retiring, leaving,
  (pending|future) (termination|exit|leaver), (termination|exit) pending`);
const JOINING = anyOf(`future( start(er)?| hire| joiner)?, pre ?(hire|start|boarding|joining),
  pending (start|hire|joining), (yet to|to) (join|start), not (yet )?(started|joined), incoming,
  offer accepted, starting soon`);
const ACTIVE =
  anyOf(`active, live, current, employed, working, leave, loa, probation, probationary, confirmed,
  suspended, furloughed, onboarding, sabbatical, rehired?, reinstated`);
const KIND_OF_CONTRACT = anyOf(
  "full ?time, part ?time, permanent, regular, contract(or)?, temporary, intern",
);
/** What follows one of these is mostly the reason, as in "Terminated - failed probation". */
const LEFT_FOR_A_REASON = /^(terminated|dismissed|fired|left|separated|exited)\b/;
const NOT_A_REASON = anyOf(`notice, active, leave, working, employed, pending, rehired, reinstated,
  cancell?ed, withdrawn, rescinded, revoked, future`);
/** Words that can turn the rest of a status round: "Probation failed", "Not terminated". */
const DOUBT = anyOf(`not, never, non(?! exempt), ex, was, previously, end(ed)?, expired, failed,
  completed?, finished, over, served, closed, cancell?ed, withdrawn, rescinded, revoked, pending,
  termination, resignation, dismissal, exit, terminal, to be`);

export function statusOf(text: string): Status | undefined {
  let rest = wordsOf(text);
  if (/^(no?|false|0|t|i)$/.test(rest)) return "left";
  if (/^(y|yes|true|1|a|l)$/.test(rest)) return "active";
  if (LEFT_FOR_A_REASON.test(rest) && !NOT_A_REASON.test(rest)) return "left";
  /** Takes a phrase out, so that the "active" of "not active" is not read again. */
  function says(phrases: RegExp): boolean {
    const before = rest;
    while (phrases.test(rest)) rest = rest.replace(phrases, " ").trim();
    return rest !== before;
  }
  const isServing = /\b(serving|on|in|under) notice\b/.test(rest);
  const [noNotice, notice, joining] = [says(NO_NOTICE), says(NOTICE), says(JOINING)];
  const [left, resigned, active] = [says(LEFT), says(RESIGNED), says(ACTIVE)];
  if (noNotice) return (left || resigned) && !active ? "left" : "either";
  if (DOUBT.test(rest)) return "either";
  if (notice) return left || (resigned && !isServing) ? "either" : "notice";
  if (left || resigned) return active || joining ? "either" : left ? "left" : "resigned";
  if (joining || active) return joining ? "joining" : "active";
  return KIND_OF_CONTRACT.test(rest) ? "unsaid" : undefined;
}

/** Whether a sheet's name or a heading speaks of leavers. */
export function namesLeavers(text: string): boolean {
  return LEFT.test(wordsOf(text)) || RESIGNED.test(wordsOf(text));
}

/** Whether a group row or a sheet such as "Terminated Employees" stands above leavers. */
export function headsLeavers(heading = ""): boolean {
  const words = wordsOf(heading).replace(/ (employees|staff|workers)$/, "");
  return [LEFT, RESIGNED].some((phrases) => phrases.exec(words)?.[0] === words);
}

export function hasLeft({ leaving_date, status }: Tenure, today: string): boolean {
  return standingOn(today, { hireDate: null, leavingDate: leaving_date, status }) === "left";
}

/** Someone who has left with no date given: their last day is today, unless it is known to be past. */
export function leftBy<T extends Tenure>(today: string, old: T): T {
  return { ...old, status: "left", leaving_date: hasLeft(old, today) ? old.leaving_date : today };
}

/** A person's dates after a row. Where its status and date disagree, the one that ends access wins. */
export function tenureOf(stated: Stated, old: Tenure | undefined, today: string): Tenure {
  const { status, statusText } = stated;
  const hire_date = stated.hireDate === undefined ? (old?.hire_date ?? null) : stated.hireDate;
  const isHere = status === "active" || status === "joining";
  const isHiredAfter = (date: string | null | undefined): boolean =>
    Boolean(date && hire_date && hire_date > date);
  const wasGone = old !== undefined && hasLeft(old, today);
  if (
    status === "joining" &&
    (!hire_date || (wasGone && !stated.hireDate && !stated.leavingDate))
  ) {
    throw new BadRow(`The status ${quoted(statusText)} needs a hire date to start on.`);
  }

  if (stated.leavingDate) {
    const dated = { hire_date, leaving_date: stated.leavingDate };
    if (status === "left") return { ...dated, status: "left" };
    if (!isHiredAfter(stated.leavingDate))
      return { ...dated, status: status === "unsaid" ? (old?.status ?? "active") : "active" };
    // Exports keep the end of a rehire's earlier employment.
    if (isHere) return { hire_date, leaving_date: null, status: "active" };
    throw new BadRow(
      `The leaving date ${stated.leavingDate} is before the hire date ${hire_date}. Give the status Active for a rehire, or Left for someone who never started.`,
    );
  }

  const keptDate = stated.leavingDate === null ? null : (old?.leaving_date ?? null);
  const kept: Tenure = { hire_date, leaving_date: keptDate, status: old?.status ?? "active" };
  if (status === "left" || (status === "resigned" && !keptDate)) {
    return old ? { ...leftBy(today, old), hire_date } : { ...kept, status: "left" };
  }
  if (status === "either" && !keptDate) {
    throw new BadRow(
      `The status ${quoted(statusText)} could mean that they have left, or that they still work here. Write Active or Left, or give a leaving date.`,
    );
  }
  const isRehire =
    status === "unsaid" && hire_date !== old?.hire_date && isHiredAfter(old?.leaving_date);
  if (wasGone && (isHere || isRehire)) return { hire_date, leaving_date: null, status: "active" };
  if (status === "notice" && !keptDate) return { ...kept, status: "active" };
  return old?.status === "left" ? { ...kept, leaving_date: old.leaving_date } : kept;
}

/** Where a row seems to say one thing and its result is another. */
export function conflictIn(
  { status, statusText, leavingDate }: Stated,
  old: Tenure | undefined,
  now: Tenure,
  today: string,
): { heading: string; detail?: string } | undefined {
  const detail = `status ${quoted(statusText)}, leaving date ${leavingDate}`;
  if (status === "active" && hasLeft(now, today))
    return {
      heading: "Listed as active, but past their leaving date, so taken to have left",
      detail,
    };
  if (status === "left" && leavingDate && leavingDate > today)
    return { heading: "Listed as left before their leaving date, so without access now", detail };
  const seemsHere = status === "unsaid" && !(leavingDate && leavingDate < today);
  return seemsHere && old && hasLeft(old, today) && hasLeft(now, today)
    ? { heading: "In this file, but had left (the status Active brings them back)" }
    : undefined;
}
