// A first message that asks for leave, with the answers to our questions about it.
import { dayOf, monthNumberOf, MONTHS, wordDate } from "../../../common/dates.js";
import { spellOut } from "../../../common/text.js";
import { ToolError } from "../../../pipeline/result.js";
import type { Filled, Utterance } from "../../../pipeline/tool.js";
import { unreadable } from "../../calendar/date-forms.js";
import { settledLines } from "../../calendar/numeric-dates.js";
import { monthShown } from "../../calendar/phrasing/periods.js";
import { monthsIn } from "../../calendar/spoken-months.js";
import type { Filler } from "../../phrasing.js";
import { accountOf } from "../account.js";
import { typesMatching } from "../leave-types.js";
import type { LeaveDeps } from "../store.js";
import { amountIn, lasting } from "./by-amount.js";
import { LOOKS_BACK } from "./date-phrases.js";
import { type Edit, editOf } from "./day-edits.js";
import { withTypes } from "./day-types.js";
import { bookingsOf, type Days, daysOfDraft, type Workdays, workdaysOf } from "./draft.js";
import { speaksOfHalves, withHalves } from "./halves.js";
import { splitNote } from "./note.js";
import { attempt, orQuestion, WHICH_DATES } from "./questions.js";
import { reworded } from "./rewording.js";

const MEANS_TODAY =
  /\b(call(ing|ed)?|rang|phoned|texted) in sick\b|\b(am|is) (off|out) sick\b|\b(am|feel|feeling|woke up) (\w+ )?(sick|ill|unwell)\b.*\b(the day off|not (be |come |coming |make it )in)\b/;
const KNOWS_IT_IS_PAST =
  /\b(yesterday|last|ago|past|yes|yeah|yep|correct|right|anyway|sure|sick)\b/;

export function fillLeave(deps: LeaveDeps): Filler {
  return (utterance) =>
    orQuestion(async () => {
      const { text, user } = utterance;
      const [{ types }, own] = await Promise.all([
        accountOf(deps, user.id),
        workdaysOf(deps, user.id, user.today),
      ]);
      const workdays = { ...own, monthShown: monthShown(utterance.earlier) };
      const { note } = splitNote(text);
      const edit = ofPreview(utterance, workdays) ?? daysAsked(text, workdays);
      if (!edit?.days?.length) return { ask: WHICH_DATES };
      const typed = withTypes(text, { ...edit, days: edit.days }, types);
      const days = withHalves(halvesSaid(text, typed, workdays), typed, workdays);
      checkNotPast(days, text, workdays);
      return bookingCalls(days, note, workdays);
    });
}

/** The days that a first message and the answers after it come to. A later line mends an unreadable one. */
export function daysAsked(text: string, workdays: Workdays): Edit | undefined {
  let asked: Edit | ToolError | undefined;
  let length: ReturnType<typeof amountIn>;
  let month: string | undefined;
  for (const said of settledLines(text.split("\n"), workdays.today)) {
    // "Next month", answered later by "the 9th", is the 9th of next month.
    const [named] = monthsIn(said, workdays.today, 1);
    const line =
      month && !named && /\d/.test(said) ? `in ${MONTHS[monthNumberOf(month) - 1]}, ${said}` : said;
    const draft = (asked instanceof ToolError ? undefined : asked?.days) ?? [];
    const read = (words: string): Edit | ToolError => attempt(() => editOf(words, draft, workdays));
    let edit = read(splitNote(line).instruction);
    if (!(edit instanceof ToolError) && !edit.days && draft.length === 0) edit = read(line);
    if (edit instanceof ToolError || edit.days) asked = edit;
    month = asked ? undefined : (named ?? month);
    // "Two days", answered later by "Tuesday", is two days from Tuesday.
    if (edit instanceof ToolError || !edit.days) length = amountIn(line.toLowerCase()) ?? length;
    else if (
      length &&
      draft.length === 0 &&
      edit.days.length === 1 &&
      edit.phrases[0]?.role !== "only" &&
      !amountIn(edit.wording)
    )
      asked = { ...edit, days: lasting(edit.days, length, workdays) };
  }
  if (asked instanceof ToolError) throw asked;
  return asked ?? (MEANS_TODAY.test(spellOut(text)) ? editOf("today", [], workdays) : undefined);
}

/** After a preview, "book it" and "book it, but only till Thursday" are about its days. */
function ofPreview({ text, earlier }: Utterance, workdays: Workdays): Edit | undefined {
  const previews = earlier.slice(earlier.findLastIndex(({ name }) => name !== "preview_leave") + 1);
  const days = daysOfDraft(
    previews.slice(-1).map(({ args }) => args),
    workdays,
  );
  if (!days) return undefined;
  if (!daysAsked(text, workdays)) return { days, wording: "", phrases: [] };
  const edit = /\b(it|that|those|only)\b/i.test(text) ? editOf(text, days, workdays) : undefined;
  return edit?.days && edit.phrases.every(({ role }) => role !== "wanted") ? edit : undefined;
}

function halvesSaid(text: string, days: Days, workdays: Workdays): string {
  const lines = splitNote(text).instruction.split("\n");
  const wordings = lines
    .map((line, at) => attempt(() => reworded(line, at > 0 ? days : [], workdays)))
    .filter((wording) => typeof wording === "string");
  const from = wordings.findIndex(speaksOfHalves);
  // "The afternoon", and then "Friday", answer one question between them.
  return from < 0
    ? ""
    : wordings.slice(from).join(wordings.slice(from + 1).some(speaksOfHalves) ? ", " : " ");
}

/** A day that has gone is more often a slip than a late entry, unless the words show that it is meant. */
export function checkNotPast(days: Days, text: string, { today }: Workdays): void {
  const [first, said] = [days[0], spellOut(text)];
  if (!first || first.date >= today || LOOKS_BACK.test(said) || KNOWS_IT_IS_PAST.test(said)) return;
  const repeated = said.split(new RegExp(`\\b0?${dayOf(first.date)}(?!\\d)`)).length > 2;
  const exact = said.includes(first.date);
  if (repeated || exact || typesMatching("sick", [first.type ?? ""]).length > 0) return;
  throw unreadable(
    `${wordDate(first.date)} has already passed. Which dates do you mean? If that one is right, say it again.`,
  );
}

export function bookingCalls(days: Days, note: unknown, workdays: Workdays): Filled {
  const args = bookingsOf(days, workdays).map((booking) => ({
    ...booking,
    ...(typeof note === "string" && note && { note }),
  }));
  return { args: args.length === 1 ? args[0]! : args };
}
