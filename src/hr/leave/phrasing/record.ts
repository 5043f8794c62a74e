// Someone else's absence, as their manager or HR tells of it.
import type { Fields } from "../../../common/json.js";
import { escapeMarkdown, latest } from "../../../common/text.js";
import type { Filled } from "../../../pipeline/tool.js";
import { isStopWord, words } from "../../../search/terms.js";
import { lastLine } from "../../answers.js";
import { unreadable } from "../../calendar/date-forms.js";
import { MONTH, WEEKDAY } from "../../calendar/date-words.js";
import { monthShown } from "../../calendar/phrasing/periods.js";
import { peopleActedFor, type Person } from "../../people/acting-for.js";
import type { Filler } from "../../phrasing.js";
import { accountOf } from "../account.js";
import type { LeaveDeps } from "../store.js";
import { daysAsked } from "./booking.js";
import { bookingsOf, type Days, daysOfDraft, type Workdays, workdaysOf } from "./draft.js";
import { editByFollowUp, type Reviser } from "./follow-up.js";
import { speaksOfHalves } from "./halves.js";
import { namesOrdinaryType, ordinaryType, typesToBook } from "./leave-type.js";
import { orQuestion, whichType } from "./questions.js";

const MOST_LISTED = 10;
/** Names that are also words of such a message. They count only beside the rest of the name. */
const ALSO_A_WORD = new RegExp(`^(?:${MONTH}|${WEEKDAY}|mark|will|day|long|bill|sick|leave)$`);

/** The people whose id, or most of whose name, is in the line. */
function peopleIn(line: string, people: readonly Person[]): Person[] | undefined {
  const wanted = line.replace(/\b(not|instead of|rather than) \S+/gi, "");
  const [said, tokens] = [new Set(words(wanted)), wanted.toLowerCase().split(/[\s,.'’()]+/)];
  const fit = ({ id, name }: Person): number => {
    // An id of a few figures could be a day of the month.
    if (tokens.includes(id.toLowerCase()) && (!/^\d\d?$/.test(id) || tokens.length === 1))
      return Infinity;
    const parts = words(name).filter((part) => said.has(part));
    const isPlain = parts.some((part) => !isStopWord(part) && !ALSO_A_WORD.test(part));
    return isPlain || parts.length > 1 || said.size === 1 ? parts.length : 0;
  };
  const fits = people.map(fit);
  const best = fits.reduce((most, one) => Math.max(most, one), 0);
  return best > 0 ? people.filter((_, at) => fits[at] === best) : undefined;
}

function whoIsIt(people: readonly Person[]): Error {
  const names = people.map(({ id, name }) => escapeMarkdown(`${name} (${id})`));
  const choices =
    names.length > 0 && names.length <= MOST_LISTED
      ? `: ${names.join(", ")}?`
      : "? Give me their name or id.";
  return unreadable(`Who is it for${choices}`);
}

/** "Arjun's leave" names no type called "arjun". */
function withoutNames(text: string, people: readonly Person[]): string {
  const names = new Set(
    people.flatMap(({ name }) => words(name)).filter((part) => !ALSO_A_WORD.test(part)),
  );
  return text.replace(/\p{L}+(?:['’]s)?/gu, (word) =>
    names.has(words(word)[0] ?? "") ? "one" : word,
  );
}

function records(employee: unknown, days: Days, workdays: Workdays): Filled {
  const args: Fields[] = bookingsOf(days, workdays).map(({ leave_type, start, end }) => ({
    employee_id: employee,
    leave_type,
    start,
    end,
  }));
  return { args: args.length === 1 ? args[0]! : args };
}

const WHOLE_DAYS_ONLY =
  "I can record only whole days for someone else. Which whole days should it be?";

export function fillRecord(deps: LeaveDeps): Filler {
  return ({ text, user, earlier }) =>
    orQuestion(async () => {
      const people = await peopleActedFor(deps, user);
      const named = latest(text, (line) => peopleIn(line, people));
      const [person, another] = named ?? [];
      if (!person || another) throw whoIsIt(named ?? people);

      // The illness is that of the person whose leave it is.
      const said = withoutNames(text, [person]).replace(/\b(s?he|they)\b/gi, "one");
      const workdays = await workdaysOf(deps, person.id, user.today);
      const edit = daysAsked(said, { ...workdays, monthShown: monthShown(earlier) });
      if (!edit?.days?.length)
        return { ask: `Which dates is ${escapeMarkdown(person.name)} away?` };
      if (/\bhalf\b/.test(edit.wording) && speaksOfHalves(lastLine(said)))
        return { ask: WHOLE_DAYS_ONLY };

      const { types } = await accountOf(deps, person.id);
      const [
        type = namesOrdinaryType(said) || types.length === 1 ? ordinaryType(types) : undefined,
        other,
      ] = typesToBook(said, types) ?? [];
      if (!type || other || !types.includes(type))
        return { ask: whichType(other ? undefined : type, types).message.replace("your", "their") };
      return records(
        person.id,
        edit.days.map((day) => ({ ...day, type })),
        workdays,
      );
    });
}

export function reviseRecord(deps: LeaveDeps): Reviser {
  return ({ text, user }, draft) =>
    orQuestion(async () => {
      const people = await peopleActedFor(deps, user);
      const line = lastLine(text);
      const named = peopleIn(line, people);
      if (named && named.length > 1) throw whoIsIt(named);
      const person = named?.[0] ?? people.find(({ id }) => id === draft[0]?.employee_id);
      if (!person) return undefined;
      const [{ types }, workdays] = await Promise.all([
        accountOf(deps, person.id),
        workdaysOf(deps, person.id, user.today),
      ]);
      const before = daysOfDraft(draft, workdays);
      if (!before) return undefined;
      const said = withoutNames(line, [person]).replace(/\b(s?he|they)\b/gi, "i");
      const days =
        editByFollowUp(said, before, types, workdays)?.days ??
        (person.id === draft[0]?.employee_id ? undefined : before);
      if (days?.some(({ part }) => part)) return { ask: WHOLE_DAYS_ONLY };
      return days && records(person.id, days, workdays);
    });
}
