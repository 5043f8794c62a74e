import { wordRange } from "../../../common/dates.js";
import { escapeMarkdown } from "../../../common/text.js";
import type { Utterance } from "../../../pipeline/tool.js";
import { terms, words } from "../../../search/terms.js";
import { periodSaid } from "../../calendar/phrasing/periods.js";
import { filled, type Filler, idIn, idsShown, numbered, oneOf, pick } from "../../phrasing.js";
import { isLive, type LeaveRequest, waitingChange } from "../request.js";
import type { LeaveDeps } from "../store.js";
import { splitNote } from "./note.js";
import { leaveTypeIn } from "./leave-type.js";

export const LEAVE_REQUEST = numbered("LR", "request");

const MOST_CONSIDERED = 200;
const MOST_LISTED = 10;

/** The caller's requests that are undecided or not yet over, soonest first. */
export async function openRequests(deps: LeaveDeps, { user }: Utterance): Promise<LeaveRequest[]> {
  return (await deps.requests.of(user.id))
    .filter(
      (request) => isLive(request) && (request.status === "pending" || request.end >= user.today),
    )
    .sort((a, b) => a.start.localeCompare(b.start));
}

export function fillCancellation(deps: LeaveDeps): Filler {
  return async (utterance) => {
    const chosen = await choose(deps, utterance, await openRequests(deps, utterance), "to cancel");
    return typeof chosen === "string" ? filled({ request_id: chosen }) : chosen;
  };
}

export function fillDecision(deps: LeaveDeps): Filler {
  return async (utterance) => {
    const { instruction, note } = splitNote(
      utterance.text.replace(/(?<=\d|it)(:|,| -) (?!LR)/i, " note: "),
    );
    const pending = await deps.requests.decidedBy(utterance.user, "pending", MOST_CONSIDERED);
    const chosen = await choose(
      deps,
      { ...utterance, text: instruction },
      pending,
      "waiting for your decision",
    );
    if (typeof chosen !== "string") return chosen;
    const decision = oneOf(instruction, {
      approve: /\b(ap+rove?|accept|grant|sign off|authori[sz]e)\b/i,
      reject: /\b(reject|deny|decline|refuse|turn (\S+ )?down)\b/i,
    });
    // "I can't approve it" is neither an approval nor, yet, a rejection.
    const negated = /(\bnot|n['’]t|\b(cannot|cant|wont|unable|never))\b[^\n]*$/i.test(instruction);
    return decision && !negated
      ? filled({ request_id: chosen, decision, note })
      : { ask: `Should I approve or reject ${chosen}?` };
  };
}

/** The request meant: by id, by what is said of it, by what was just shown, or as the only one. */
export async function choose(
  deps: LeaveDeps,
  utterance: Utterance,
  all: readonly LeaveRequest[],
  purpose: string,
): Promise<string | { ask: string }> {
  const { text, earlier } = utterance;
  const typed = idIn(text, LEAVE_REQUEST);
  if (typed) return typed;
  if (all.length === 0) return { ask: `You have no leave request ${purpose}.` };

  const fitting = await narrow(deps, utterance, all);
  const ids = fitting.map(({ id }) => id);
  const shown = idsShown(earlier, LEAVE_REQUEST);
  // After a question of ours, "the second one" counts in our list.
  const pointsAtShown =
    !text.includes("\n") &&
    shown.length > 0 &&
    /\b(it|that|this|one|those|these|them)\b/i.test(text) &&
    fitting.length === all.length;
  const newest =
    /\b(last|latest|most recent) (leave )?(request|booking)|\bjust (\w+ed|made|put|sent)\b/i.test(
      text,
    )
      ? ids.toSorted().at(-1)
      : undefined;
  const soonest = /\bmy next (leave|holiday|vacation|day off|time off)\b/i.test(text)
    ? ids[0]
    : undefined;
  const id =
    newest ?? soonest ?? (pointsAtShown ? pick(text, shown) : undefined) ?? pick(text, ids);
  if (id) return id;

  const listed = (fitting.length > 0 ? fitting : all).slice(0, MOST_LISTED).map(describe);
  const question =
    fitting.length > 0
      ? "Which request do you mean?"
      : `No request ${purpose} fits that. Is it one of these?`;
  return { ask: `${question} Reply with its id.\n\n${listed.join("\n")}` };
}

async function narrow(
  deps: LeaveDeps,
  { text, user }: Utterance,
  all: readonly LeaveRequest[],
): Promise<LeaveRequest[]> {
  const period = await periodSaid(
    deps,
    text.replace(/\b(first|second|third|fourth|fifth|last) (one|request)\b/gi, ""),
    user,
  );
  const type = leaveTypeIn(text, [...new Set(all.map(({ leaveType }) => leaveType))]);
  const said = new Set(words(text));
  const mentions = ({ employeeName, employeeId }: LeaveRequest): number =>
    words(employeeName).filter((word) => said.has(word)).length +
    Number(text.split(/[\s'’]/).includes(employeeId));
  // A name that matches nobody must not fall back to somebody else's request.
  const namesSomeone =
    /(?<!\b(?:team|\w+day|week|month|tomorrow))['’]s (?:\w+ )?(?:leave|request|time|vacation|holiday)/i.test(
      text,
    );
  const best = Math.max(Number(namesSomeone), ...all.map(mentions));
  const fitting = all.filter(
    (request) =>
      mentions(request) === best &&
      (!period ||
        [request, waitingChange(request) ?? request].some(
          ({ start, end }) => start <= period.end && end >= period.start,
        )) &&
      (!type || request.leaveType === type),
  );
  // "The wedding is off" is about one's own request whose note speaks of a wedding.
  const told = new Set(terms(text));
  const noted = fitting.filter(
    ({ note, employeeId }) =>
      employeeId === user.id && terms(note ?? "").some((term) => told.has(term)),
  );
  return noted.length > 0 ? noted : fitting;
}

function describe(request: LeaveRequest): string {
  const change = waitingChange(request);
  const standing = change ? `asked to move to ${wordRange(change)}` : request.status;
  const facts = [request.employeeName, request.leaveType, wordRange(request), standing];
  return `- **${request.id}**: ${escapeMarkdown(facts.filter(Boolean).join(", "))}`;
}
