// What a follow-up does to the days, types and halves of a booking, a change or a record.
import { spellOut } from "../../../common/text.js";
import { unreadable } from "../../calendar/date-forms.js";
import { settledEdit } from "../../calendar/numeric-dates.js";
import type { Phrase } from "../../phrasing.js";
import { checkNotPast } from "./booking.js";
import { type Edit, editOf } from "./day-edits.js";
import { retyped } from "./day-types.js";
import type { Days, Workdays } from "./draft.js";
import { speaksOfHalves, withHalves } from "./halves.js";
import { leaveTypeIn } from "./leave-type.js";
import { splitNote } from "./note.js";
import { WHICH_DATES } from "./questions.js";

export type Reviser = NonNullable<Phrase["revise"]>;

const ASKS_SOMETHING_ELSE =
  /^(?:(?:and|also|but|so|wait|ok|btw),? )*(?:how (?:many|much|do)|what (?:is|are)|when|who(?! am i)|why|which|is (?!it (?:possible|ok))|are|does|do i|did|show|list|(?:my )?(?:pay ?slip|salary))\b(?!.*[,.?] (?:just |please )?(?:put|make|use|change|move|add|drop|take)\b)/;
export const GIVES_UP =
  /\b(cancel|never ?mind|forget(?! my)|scrap|withdraw|not (book|want|need|bother|send|submit|change))\b/;
const STILL_WANTS_LEAVE =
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
export function editByFollowUp(
  line: string,
  draft: Days,
  types: readonly string[],
  workdays: Workdays,
): (Edit & { days: Days }) | undefined {
  const instruction = settledEdit(splitNote(line).instruction, workdays.today);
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
    !STILL_WANTS_LEAVE.test(said) &&
    !clearsHalf &&
    !(edit.days && edit.phrases.length > 0)
  )
    return undefined;

  const typed = retyped(instruction, edit, edit.days ?? draft, types);
  const dated = typed ?? edit.days;
  const halved = speaksOfHalves(edit.wording) && (dated ?? draft).length > 0;
  const days = halved ? withHalves(edit.wording, dated ?? draft, workdays) : dated;
  if (days && days[0]?.date !== draft[0]?.date && draft[0]!.date >= workdays.today)
    checkNotPast(days, line, workdays);
  if (days) return { ...edit, days };
  const question = VAGUE.find(([pattern]) => pattern.test(said))?.[1];
  if (question) throw unreadable(question);
  return undefined;
}
