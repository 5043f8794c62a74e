// Gives the days of a draft the types of leave that a message names.
import { isUnpaid } from "../leave-types.js";
import type { Edit } from "./day-edits.js";
import { type Days, isIn } from "./draft.js";
import {
  leavesTypeOpen,
  leaveTypeIn,
  namesOrdinaryType,
  ordinaryType,
  typesToBook,
} from "./leave-type.js";
import { splitNote } from "./note.js";
import { whichType } from "./questions.js";

/** Each type that is named goes to the dates beside it, or else to all. */
export function withTypes(
  text: string,
  { days, phrases }: Edit & { days: Days },
  types: readonly string[],
): Days {
  const { instruction, note = "" } = splitNote(text);
  const named =
    typesToBook(instruction, types) ??
    (/\bI(['’]m| am| have| feel)\b/i.test(note) ? [leaveTypeIn(note, types) ?? []].flat() : []);
  const beside = phrases.map(({ words }) => leaveTypeIn(words, types));
  const isSplit = new Set(beside.filter(Boolean)).size > 1;
  if (named.length > 1 && !isSplit) throw whichType(undefined, types);
  const isOpen = leavesTypeOpen(text) && types.filter((type) => !isUnpaid(type)).length > 1;
  return days.map((day) => {
    const own = isSplit
      ? beside[phrases.findLastIndex(({ ranges }) => ranges.some((range) => isIn(range, day.date)))]
      : undefined;
    const type =
      own ??
      (isSplit ? day.type : named[0]) ??
      day.type ??
      (isOpen ? undefined : ordinaryType(types));
    const isKnown = types.length === 0 || (type && (type === day.type || types.includes(type)));
    if (!isKnown) throw whichType(type, types);
    return { ...day, type };
  });
}

/** The days after a follow-up, or undefined when it names no type. */
export function retyped(
  line: string,
  edit: Edit,
  days: Days,
  types: readonly string[],
): Days | undefined {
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
