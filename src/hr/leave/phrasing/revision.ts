// A message that edits a booking which is still a draft.
import type { Fields } from "../../../common/json.js";
import { spellOut } from "../../../common/text.js";
import type { Utterance } from "../../../pipeline/tool.js";
import { unreadable } from "../../calendar/date-forms.js";
import type { Phrase } from "../../phrasing.js";
import { accountOf } from "../account.js";
import { isLive } from "../request.js";
import type { LeaveDeps } from "../store.js";
import { calls, checkNotPast, fillLeave, orQuestion, whichType } from "./booking.js";
import { type Days, daysOfDraft, isIn, type Workdays, workdaysOf } from "./draft.js";
import { type Edit, editOf } from "./edits.js";
import { speaksOfHalves, withHalves } from "./halves.js";
import { leaveTypeIn, namesOrdinaryType, ordinaryType, typesToBook } from "./leave-type.js";
import { attempt } from "./near.js";
import { dropsNote, splitNote } from "./note.js";
import { WHICH_DATES } from "./story.js";

export type Reviser = NonNullable<Phrase["revise"]>;

const ASKS_SOMETHING_ELSE =
  /^(?:(?:and|also|but|so|wait|ok|btw),? )*(?:how (?:many|much|do)|what (?:is|are)|when|who(?! am i)|why|which|is (?!it (?:possible|ok))|are|does|do i|did|show|list|(?:my )?(?:pay ?slip|salary))\b(?!.*[,.?] (?:just |please )?(?:put|make|use|change|move|add|drop|take)\b)/;
const GIVES_UP =
  /\b(cancel|never ?mind|forget(?! my)|scrap|withdraw|not (book|want|need|bother|send|submit|change))\b/;
/** It takes back the last edit, and names no date of its own. */
const GOES_BACK =
  /^\D*\b(right the first time|(back to|stick (with|to)|keep) (the |my )?original|(back )?(as|how|what) (it was|i had)( before| originally)|revert)\b\D*$/i;
const GOES_ON =
  /\b(make|use|instead|change it to|switch|but|only|just)\b|, (?!thanks|please)\w+ ?(leave)?$/;

/** What is left to ask when an edit says what to change, and not to what. */
const VAGUE: readonly [RegExp, string][] = [
  [
    /\b(add|put|include|attach|change)( a| the)? (note|reason|comment)\b/,
    "What should the note say?",
  ],
  [/\b(extend|longer|shorten|shorter|end date|more days|fewer days)\b/, "Until which day?"],
  [
    /\b(move|reschedule|postpone|shift|earlier|later)\b|\b(change|wrong|different|other|another|not those|not these)( the| my)? (start )?(dates?|days?|week)\b|\bdates? (is|are) wrong/,
    WHICH_DATES,
  ],
];

/** The draft's days after one line, or undefined if it says nothing of days, halves or types. */
export function revised(
  line: string,
  draft: Days,
  types: readonly string[],
  workdays: Workdays,
): (Edit & { days: Days }) | undefined {
  const { instruction } = splitNote(line);
  const said = spellOut(instruction);
  if (ASKS_SOMETHING_ELSE.test(said)) return undefined;
  const edit = editOf(
    instruction,
    draft,
    workdays,
    (words) => leaveTypeIn(words, types) !== undefined,
  );
  const clearsHalf = /\b(the|a) half\b/.test(said);
  if (
    GIVES_UP.test(said) &&
    !GOES_ON.test(said) &&
    !clearsHalf &&
    !(edit.days && edit.phrases.length > 0)
  )
    return undefined;

  const typed = retyped(instruction, edit, edit.days ?? draft, types);
  const dated = typed ?? edit.days;
  const halved = speaksOfHalves(edit.gist) && (dated ?? draft).length > 0;
  const days = halved ? withHalves(edit.gist, dated ?? draft, workdays) : dated;
  if (days && days[0]?.date !== draft[0]?.date && draft[0]!.date >= workdays.today)
    checkNotPast(days, line, workdays);
  if (days) return { ...edit, days };
  const question = VAGUE.find(([pattern]) => pattern.test(said))?.[1];
  if (question) throw unreadable(question);
  return undefined;
}

/** Undefined when no type is named. */
function retyped(line: string, edit: Edit, days: Days, types: readonly string[]): Days | undefined {
  if (types.length === 0) return undefined;
  const all = typesToBook(line, types) ?? [];
  // "Change casual to sick" names the old type too.
  const named =
    all.length > 1 ? all.filter((type) => !days.every((day) => day.type === type)) : all;
  const isOrdinary =
    namesOrdinaryType(line) &&
    (edit.phrases.length === 0 ||
      /\b(as|use|from my)\b|\b(vacation|pto)( day)? (on|for|instead)\b/i.test(line));
  const [type = isOrdinary ? ordinaryType(types) : undefined, another] = named;
  const rejectsType =
    /\b(type|kind)\b/i.test(line) || leaveTypeIn(line.replace(/\bnot\b|n['’]?t\b/gi, ""), types);
  if (!type && (!rejectsType || edit.days)) return undefined;
  const beside = edit.phrases.map(({ words }) => leaveTypeIn(words, types));
  if (!type || !types.includes(type) || (another && !beside.some(Boolean)))
    throw whichType(another ? undefined : type, types);
  // "Add Monday as casual leave" and "make Friday unpaid" leave the other days as they are.
  const isPartial =
    beside.some(Boolean) &&
    (!edit.days || another || edit.phrases.some(({ role }) => role === "add"));
  return days.map((day) => {
    const at = edit.phrases.findIndex(({ ranges }) =>
      ranges.some((range) => isIn(range, day.date)),
    );
    return { ...day, type: isPartial ? (beside[at] ?? day.type) : type };
  });
}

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
      const edit = revised(line, before, types, workdays);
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
        return calls(days, dropped ? undefined : (newNote ?? draft[0]?.note), workdays);
      const further = days.filter(({ date }) => !before.some((day) => day.date === date));
      return further.length > 0 ? calls(further, newNote, workdays) : undefined;
    });
}
