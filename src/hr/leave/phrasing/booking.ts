import { addDays, type DateRange } from "../../../common/dates.js";
import type { Fields } from "../../../common/json.js";
import { clip, escapeMarkdown, latest } from "../../../common/text.js";
import type { Filled, Utterance } from "../../../pipeline/tool.js";
import { datesSaid, yearIn } from "../../calendar/phrasing.js";
import { findDates } from "../../calendar/spoken-dates.js";
import { filled, type Filler, oneOf } from "../../phrasing.js";
import { accountOf } from "../account.js";
import type { LeaveDeps } from "../store.js";
import { leaveTypeIn, ordinaryType, typesToBook } from "./leave-type.js";

const NOTE =
  /[ ,.]*\b(?:with (?:the |a )?(?:note|reason|comment):?|(?:note|reason|comment):|because|saying|and (?:tell|let) (?:him|her|them)(?: know)?(?: that)?) (.+)/i;
const ABOUT_SELF = /\bI(['’]m| am| have| feel)\b/i;
/** In the last line, "from 12 to 19 October" is then no period. */
const AMENDS =
  /\b(move|change|shift|reschedule|p(ost|re)pone|extend|shorten) ((my|the) (\w+ )?(leave|pto|vacation|holiday|day off|request)|LR-\d+)\b[^\n]*$/i;
const HALF = /\b(morning|afternoon|first half|second half)\b/gi;

/** The words meant for the other person, apart from the instruction. */
export function splitNote(text: string): { instruction: string; note: string | undefined } {
  const note = latest(text, (line) => NOTE.exec(line)?.[1]?.replace(/^["“](.*)["”]\.?$/, "$1"));
  return { instruction: text.replace(new RegExp(NOTE, "gi"), ""), note: note && clip(note, 300) };
}

export function fillBalance(deps: LeaveDeps): Filler {
  return async ({ text, user }) => {
    const { types } = await accountOf(deps, user.id);
    const year = /\bthis year\b[^\n]*$/i.test(text) ? undefined : yearIn(text, user.today);
    return filled({ leave_type: leaveTypeIn(text, types), year });
  };
}

/** "Was it approved?" must also show a rejection, so only "my approved leave" is a filter. */
export const fillRequestList: Filler = ({ text, user }) => {
  const listed = (status: string): RegExp =>
    new RegExp(`\\b(?:show|list|my|any|the|all|about|only) ${status}\\b`, "i");
  const status = oneOf(text, {
    pending: listed("pending"),
    approved: listed("approved"),
    rejected: listed("(rejected|declined|denied)"),
    cancelled: listed("cancell?ed"),
  });
  return filled({ status, year: yearIn(text, user.today) });
};

export function fillLeave(deps: LeaveDeps): Filler {
  return async ({ text, user, earlier }) => {
    const { instruction, note } = splitNote(text);
    const { types } = await accountOf(deps, user.id);
    if (AMENDS.test(instruction))
      return {
        ask: "A request cannot be changed. Ask me to cancel it, and tell me the new dates to book.",
      };
    const [named = note && ABOUT_SELF.test(note) ? leaveTypeIn(note, types) : undefined, another] =
      typesToBook(instruction, types) ?? [];
    const dates =
      (await datesSaid(deps, withLength(instruction), user)) ??
      (note ? await datesSaid(deps, note, user) : undefined);
    if (dates && "problem" in dates) return { ask: dates.problem };
    if (!dates) {
      const previewed = justPreviewed(earlier);
      if (previewed) return filled({ ...previewed, ...(named && { leave_type: named }), note });
      return { ask: 'Which dates? Say, for example, "next Monday" or "2 to 6 March".' };
    }
    if (another) return whichType(undefined, types);
    const type = named ?? ordinaryType(types);
    if (types.length > 0 && !(type && types.includes(type))) return whichType(type, types);
    const halves = halfDaysIn(instruction, dates);
    if (!halves)
      return { ask: "Which half is that: the morning or the afternoon, and of which day?" };
    return filled({
      leave_type: type ?? "leave",
      ...dates,
      half_days: halves.length > 0 ? halves : undefined,
      note,
    });
  };
}

function whichType(said: string | undefined, types: readonly string[]): Filled {
  const unknown = said ? `None of your leave types is called "${escapeMarkdown(said)}". ` : "";
  return { ask: `${unknown}Which type of leave: ${escapeMarkdown(types.join(", "))}?` };
}

/** "Two days", answered later by "Tuesday", is two days from Tuesday. */
function withLength(text: string): string {
  const lines = text.split("\n");
  const reply = lines.pop() ?? "";
  const length = /\b(\d+|two|three|four|five|a) (days|weeks?)\b/i.exec(lines.join(" "))?.[0];
  const complete =
    /\b(days?|weeks?|to|and|until|till|just|only)\b|\d ?- ?\d\d?(?![\d-])(?<!\d{4}-\d\d-\d\d)/i.test(
      reply,
    );
  return length && !complete ? [...lines, `${length} from ${reply}`].join("\n") : text;
}

function justPreviewed(earlier: Utterance["earlier"]): Fields | undefined {
  const last = earlier.at(-1);
  return last?.name === "preview_leave" ? last.args : undefined;
}

/** Undefined when a half day is wanted and it is not clear which. */
function halfDaysIn(text: string, { start, end }: DateRange): Fields[] | undefined {
  const said = text.replace(/\bgood (morning|afternoon)\b/gi, "");
  const line = latest(said, (one) => (one.match(HALF) ? one : undefined));
  if (!line) return /\bhalf\b|\b0?\.5\b/i.test(said) ? undefined : [];
  const halves: Fields[] = [];
  for (const phrase of line.split(/,|\b(?:to|till|until|through|with|and|but)\b/i)) {
    const word = phrase.match(HALF)?.[0];
    if (!word) continue;
    const part = /morning|first/i.test(word) ? "morning" : "afternoon";
    const date = start === end ? start : dayWithin(phrase, { start, end });
    if (!date) return undefined;
    // "From Monday morning to Friday afternoon" is five whole days.
    const whole =
      start !== end && !/half|only/i.test(phrase) && date === (part === "morning" ? start : end);
    if (!whole) halves.push({ date, part });
  }
  return halves.length > 1 && start === end ? [] : halves;
}

/** "Friday" or "the 26th" means the one inside the leave, wherever today falls. */
function dayWithin(phrase: string, range: DateRange): string | undefined {
  if (/\b(first|last) day\b/i.test(phrase))
    return /first day/i.test(phrase) ? range.start : range.end;
  const found = findDates(phrase.replace(/\b(next|this)\b/gi, ""), addDays(range.start, -1));
  return found && "start" in found && found.start <= range.end ? found.start : undefined;
}
