// A message that edits a booking which is still a draft.
import type { Fields } from "../../../common/json.js";
import { spellOut } from "../../../common/text.js";
import type { Utterance } from "../../../pipeline/tool.js";
import { accountOf } from "../account.js";
import { isLive } from "../request.js";
import type { LeaveDeps } from "../store.js";
import { bookingCalls, fillLeave } from "./booking.js";
import { editOf } from "./day-edits.js";
import { type Days, daysOfDraft, holds, type Workdays, workdaysOf } from "./draft.js";
import { editByFollowUp, GIVES_UP, type Reviser } from "./follow-up.js";
import { leaveTypeIn } from "./leave-type.js";
import { dropsNote, splitNote } from "./note.js";
import { attempt, orQuestion } from "./questions.js";

/** It takes back the last edit, and names no date of its own. */
const GOES_BACK =
  /^\D*\b(right the first time|(back to|stick (with|to)|keep) (the |my )?original|(back )?(as|how|what) (it was|i had)( before| originally)|revert)\b\D*$/i;

/** After a question in between, "use those" and "include it" mean what that was about. */
function withReferent(
  line: string,
  earlier: Utterance["earlier"],
  types: readonly string[],
): string {
  const { name, args = {} } = earlier.at(-1) ?? {};
  const { day, leave_type: type } = args;
  if (typeof day === "string")
    return line.replace(
      /(?<=\b(?:add|include|skip|exclude|take|book) )(?:it|that(?: day| one)?)(?=\W*$| (?:too|as well|also|in|then))/i,
      day,
    );
  if (name !== "get_leave_balance" || typeof type !== "string" || leaveTypeIn(line, types))
    return line;
  return line.replace(
    /(?<=\b(?:use|from|out of) )(?:those|these|them|that|it|there)\b/i,
    () => type,
  );
}

/** "No, the 31st" after "through the 30th" is still about the end. */
function withSameRole(line: string, previous: string, draft: Days, workdays: Workdays): string {
  const date = /^(?:(?:no|sorry|oops|wait|actually|i meant?)\b\W*)+((?:the )?\w+)\W*$/i.exec(
    line,
  )?.[1];
  const last = date && attempt(() => editOf(previous, draft, workdays));
  if (!last || last instanceof Error || last.phrases.length !== 1) return line;
  const { role } = last.phrases[0]!;
  return ["start", "end", "back"].includes(role) ? `${role} ${date}` : line;
}

export function reviseLeave(deps: LeaveDeps): Reviser {
  return ({ text, user, earlier }, draft) =>
    orQuestion(async () => {
      const [{ types, requests }, workdays] = await Promise.all([
        accountOf(deps, user.id),
        workdaysOf(deps, user.id, user.today),
      ]);
      const before = daysOfDraft(draft, workdays);
      if (!before) return undefined;
      const [said = "", previous = "", ...older] = text.split("\n").reverse();
      if (older.length > 0 && GOES_BACK.test(said))
        return fillLeave(deps)({ text: older.reverse().join("\n"), user, earlier });
      const line = withSameRole(withReferent(said, earlier, types), previous, before, workdays);
      const [newNote, dropped] = [splitNote(line).note, dropsNote(line)];
      const edit = editByFollowUp(line, before, types, workdays);
      const isAboutNote =
        dropped || (newNote && !GIVES_UP.test(spellOut(splitNote(line).instruction)));
      const days = edit?.days ?? (isAboutNote ? before : undefined);
      if (!days) return undefined;

      // Once the draft has been confirmed, "and the 6th too" asks for the 6th alone.
      const isMade = ({ start, end }: Fields): boolean =>
        earlier.some(
          ({ name, result }) =>
            name === "request_leave" &&
            result.start === start &&
            result.end === end &&
            requests.some((request) => request.id === result.request_id && isLive(request)),
        );
      if (!draft.every(isMade))
        return bookingCalls(days, dropped ? undefined : (newNote ?? draft[0]?.note), workdays);
      const further = days.filter(({ date }) => !holds(before, date));
      return further.length > 0 ? bookingCalls(further, newNote, workdays) : undefined;
    });
}
