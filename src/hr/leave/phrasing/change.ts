// A change to a request that has been made. Its days are edited as a draft's are.
import type { Fields } from "../../../common/json.js";
import type { Filled, Utterance } from "../../../pipeline/tool.js";
import { lastLine } from "../../answers.js";
import { mentionsIn } from "../../calendar/date-mentions.js";
import { filled, type Filler } from "../../phrasing.js";
import { accountOf } from "../account.js";
import { halfDaysOf } from "../days.js";
import { isLive, type LeaveRequest, waitingChange } from "../request.js";
import type { LeaveDeps } from "../store.js";
import { phrasesIn } from "./date-phrases.js";
import { bookingsOf, type Days, daysOfDraft, touches, type Workdays, workdaysOf } from "./draft.js";
import { editByFollowUp, type Reviser } from "./follow-up.js";
import { attempt, orQuestion } from "./questions.js";
import { choose, LEAVE_REQUEST, openRequests } from "./requests.js";
import { reworded } from "./rewording.js";

/** An answer to "Which request do you mean?" */
const PICKS_ONE = /^(?:the )?(?:(?:.* )?one\b.*|first|second|third|last)\W*$/i;
/** What follows these is a new date, and so does not say which request is meant. */
const LEADS_TO_NEW =
  /\b(?:to|till?|until|through|by|back on|(?:start|end|return)\w*|add|include|make it)\b.*/;
const BOOKS_MORE =
  /^(?:\w+,? ){0,3}(?:book|apply|request)\b(?!.*\b(?:instead|rather|not)\b)|^(?!.*\b(?:extend|lengthen|stretch|run|shift|move|instead)\b).*\b(?:too|as well|also|(?<!\bme )again|another (?:request|booking))\b/i;

/** The days that were last asked for, or `dates` if the request is on a card with others. */
function daysOfRequest(request: LeaveRequest, workdays: Workdays, dates?: Fields): Days {
  const { start, end, days } = waitingChange(request) ?? request;
  const own = { leave_type: request.leaveType, start, end, half_days: halfDaysOf(days) };
  const moved = dates?.start !== undefined && dates.end === undefined && start === end;
  return daysOfDraft([{ ...own, ...(moved && { end: dates.start }), ...dates }], workdays) ?? [];
}

function changeTo(request: LeaveRequest, before: Days, days: Days, workdays: Workdays): Filled {
  const { id, leaveType } = request;
  const [only, other] = bookingsOf(days, workdays);
  if (days.some(({ type }) => type !== leaveType))
    return {
      ask: `The type of a request cannot be changed. Ask me to cancel ${id}, and then book it again.`,
    };
  if (!only)
    return { ask: `That would leave no days. Give me other dates, or ask me to cancel ${id}.` };
  if (other)
    return {
      ask: `${id} must stay one unbroken period. Which first and last day should it have? You can book the other days afterwards.`,
    };
  const cleared = before.some(({ part }) => part) ? [] : undefined;
  return filled({
    request_id: id,
    start: only.start,
    end: only.end,
    half_days: only.half_days ?? cleared,
  });
}

/** The words that say which request is meant, with a date that is in one spelt out. */
function naming(line: string, open: readonly LeaveRequest[], workdays: Workdays): string {
  const { today, week } = workdays;
  const old = open.flatMap((request) => {
    const days = daysOfRequest(request, workdays);
    const read = attempt(() => phrasesIn(reworded(line, days, workdays), days, workdays).phrases);
    const named = Array.isArray(read)
      ? read.filter(({ role }) => role === "remove" || role === "named")
      : [];
    return named.flatMap(({ ranges }) => ranges).filter((range) => touches(days, range));
  });
  if (old[0]) return old[0].start;
  const head = line
    .toLowerCase()
    .replace(/^.*?\b(?:want|need|like|have) to\b/, "")
    .replace(LEADS_TO_NEW, "");
  const { mentions } = mentionsIn(head, today, week);
  // In "change my leave from 19 to 21 October", 19 is no request's day, so both dates are new.
  return mentions[0]?.before.endsWith("from ") && open.length === 1 ? "" : head;
}

export function fillChange(deps: LeaveDeps): Filler {
  return (utterance) =>
    orQuestion(async () => {
      const { text, user } = utterance;
      const workdays = await workdaysOf(deps, user.id, user.today);
      const open = await openRequests(deps, utterance);
      const [first = "", ...answers] = text.split("\n");
      const id = LEAVE_REQUEST.typed;
      const picks = answers.filter((line) => PICKS_ONE.test(line) || id.test(line));
      const which = [
        id.exec(first)?.[0] ?? naming(first.replace(/\bmove it\b/i, "it"), open, workdays),
        ...picks,
      ].join("\n");
      const chosen = await choose(deps, { ...utterance, text: which }, open, "to change");
      if (typeof chosen !== "string") return chosen;
      const request = (await deps.requests.of(user.id)).find((own) => own.id === chosen);
      if (!request) return filled({ request_id: chosen });

      const { types } = await accountOf(deps, user.id);
      const before = daysOfRequest(request, workdays);
      const lines = [first, ...answers.filter((line) => !PICKS_ONE.test(line))];
      const anyId = new RegExp(`(?:from |in |on )?${id.source}`, "gi");
      const said = lines.map((line, at) => line.replace(anyId, at === 0 ? "it" : "")).join(" ");
      const edit = editByFollowUp(said, before, types, workdays);
      return edit
        ? changeTo(request, before, edit.days, workdays)
        : { ask: `Which dates should ${chosen} have?` };
    });
}

function lastMade({ earlier }: Utterance): unknown {
  return earlier.findLast(({ name }) => name === "request_leave" || name === "change_leave")?.result
    .request_id;
}

/** With no draft, the message is about the request that was made or changed last. */
export function reviseChange(deps: LeaveDeps): Reviser {
  return (utterance, [draft]) =>
    orQuestion(async () => {
      const { text, user } = utterance;
      const { types, requests } = await accountOf(deps, user.id);
      const request = requests.find(({ id }) => id === (draft?.request_id ?? lastMade(utterance)));
      const line = lastLine(text);
      if (!request || !isLive(request) || (!draft && BOOKS_MORE.test(line))) return undefined;
      const workdays = await workdaysOf(deps, user.id, user.today);
      const before = daysOfRequest(request, workdays, draft);
      const edit = editByFollowUp(line, before, types, workdays);
      if (!edit || (edit.days.length === 0 && !draft)) return undefined;
      const isSeparate =
        edit.phrases.some(({ role }) => role === "add") &&
        bookingsOf(edit.days, workdays).length > 1;
      return isSeparate && !draft ? undefined : changeTo(request, before, edit.days, workdays);
    });
}
