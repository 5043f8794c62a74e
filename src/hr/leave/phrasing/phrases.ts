// Reads the dates of a message near the draft that it edits.
import { addDays, type DateRange, daysBetween, wordDate } from "../../../common/dates.js";
import { ToolError } from "../../../pipeline/result.js";
import { exactly, unreadable } from "../../calendar/date-forms.js";
import { type Mention, mentionsIn, startOfWeek } from "../../calendar/date-mentions.js";
import { monthsIn } from "../../calendar/spoken-months.js";
import { saysMore, span } from "../../calendar/spoken-dates.js";
import { type Days, extentOf, isIn, step, touches, type Workdays } from "./draft.js";
import { type Role, roleOf, wordsAround } from "./roles.js";

/** Dates that are listed together, as in "drop the 14th and 15th". */
export interface DatePhrase {
  role: Role;
  ranges: DateRange[];
  /** The words about them, with @ in their place. */
  words: string;
  form: "weekday" | "date" | "week";
}

interface Group {
  before: string;
  /** A date, or the two ends of a period. */
  items: [Mention, Mention?][];
  role?: Role;
}

const THROUGH =
  /^(?: (?:morning|afternoon|noon|off|[ap]m|onwards?|half day|\([^)]*\)))*,? ?(?:-|to|through(?: to)?|thru|till?|untill?|up ?to|(?:and )?ending)(?: and including| on)? ?$/;
const LISTED = /^ ?(?:,|,? ?(?:and|&|\+|n|or)|\/)? ?(?:on )?$/;
const REPLACES =
  /\b(?:move|change|shift|swap|switch|replace|reschedule|postpone|prepone|push|exchange|bring)\b(?!.*\b(?:to|for|be|start|end)\b(?: \w+)? $(?<!(?:leave|off|booked|request) for ))/;
const CORRECTS =
  /^[ ,.-]*(?:off|please)?[ ,.-]*(?:(?:no|wait|sorry|oops|actually|i meant?|or rather|scratch that|make (?:it|that))[ ,.!-]*)+$/;
export const LOOKS_BACK =
  /\b(?:(?:was|were|been) (?!hoping|thinking|wondering|planning|going)|took|forgot|missed|did not|could not|since|had to|back-?dat|retro)/;

const FAR = 50;
const LATER = /\b(push|postpone|delay|later|extend)\b/;

/** How unlikely it is that a bare weekday or day of the month means `date`. */
function oddness(
  date: string,
  { given, before }: Mention,
  role: Role,
  near: DateRange,
  workdays: Workdays,
): number {
  const { start, end } = near;
  const from = (other: string): number => Math.abs(daysBetween(other, date));
  const unlikely = (...reasons: boolean[]): number => FAR * reasons.filter(Boolean).length;
  const passed = unlikely(date < workdays.today && start >= workdays.today);
  if (role === "start") return passed + from(start);
  if (role === "back") return unlikely(date <= start) + from(addDays(end, 1));
  if (role === "end")
    return (
      from(end) +
      unlikely(
        date < start,
        date <= end && LATER.test(before),
        date > end && /short|cut|trim|only|just/.test(before),
      )
    );
  if (role === "add" && date === step(end, 1, workdays)) return 0.5;
  if (isIn(near, date)) return unlikely(role === "move" && date === start);
  const distance = Math.min(from(start), from(end));
  // "Friday instead" of a Monday is in the same week, and "the 28th instead" of the 5th in the same month.
  const strays =
    given === "weekday"
      ? date < startOfWeek(start, workdays.week) && !/bring|prepone|earlier/.test(before)
      : distance > (date < start ? 5 : 10) &&
        ![start, end].some((other) => other.slice(0, 7) === date.slice(0, 7));
  return 2 * passed + distance + unlikely(strays, date < start && LATER.test(before));
}

function dateNear(mention: Mention, role: Role, near: DateRange, workdays: Workdays): string {
  const { today } = workdays;
  if (mention.given === "year") return mention.from(today);
  if (mention.given === "month") return mention.from([today, addDays(near.start, -120)].sort()[1]!);
  const anchors = [
    [addDays(near.start, -1), -1],
    [near.start, 1],
    [near.end, -1],
    [addDays(near.end, 1), 1],
  ] as const;
  const dates = anchors.flatMap(([anchor, direction]) => {
    const date = attempt(() => mention.from(anchor, direction));
    return typeof date === "string" ? date : [];
  });
  const odd = (date: string): number => oddness(date, mention, role, near, workdays);
  return dates.sort((a, b) => odd(a) - odd(b))[0] ?? mention.from(near.start);
}

/** What `read` gives, or the question that it raises. */
export function attempt<T>(read: () => T): T | ToolError {
  try {
    return read();
  } catch (error) {
    if (error instanceof ToolError) return error;
    throw error;
  }
}

/** In "move Friday to Monday", the place of the first date that is new. Else 0. */
function firstNewDate(mentions: readonly Mention[], days: Days, workdays: Workdays): number {
  const [[first], near] = [mentions, extentOf(days)];
  if (!first || !near || !REPLACES.test(first.before)) return 0;
  const date = attempt(() => dateNear(first, "named", near, workdays));
  if (typeof date !== "string" || !touches(days, { start: date, end: first.through ?? date }))
    return 0;
  const places = [...mentions.keys()].filter(
    (at) => at > 0 && /\b(to|for|with|into) $/.test(mentions[at]!.before),
  );
  const offCentre = (at: number): number => Math.abs(at - mentions.length / 2 - 0.1);
  return places.sort((a, b) => offCentre(a) - offCentre(b))[0] ?? 0;
}

function groupsOf(mentions: readonly Mention[], firstNew: number): Group[] {
  const groups: Group[] = [];
  for (const [at, mention] of mentions.entries()) {
    const { before } = mention;
    const group = at === firstNew ? undefined : groups.at(-1);
    const open = group?.items.at(-1);
    const between = before === " and " && group?.before.endsWith("between ");
    // "Not Thursday, Friday" is no list, and a date straight after another answers a question about it.
    const contrasts =
      before === " " ||
      (before === ", " && /\b(not|instead of) (\w+ )?$/.test(group?.before ?? ""));
    if (open?.length === 1 && (between || THROUGH.test(before))) open.push(mention);
    else if (group && LISTED.test(before) && !contrasts) group.items.push([mention]);
    else
      groups.push({
        before,
        items: [[mention]],
        ...(firstNew > 0 && at <= firstNew && { role: at < firstNew ? "remove" : "wanted" }),
      });
  }
  return groups;
}

/** The dated phrases of a gist, and its other words. It throws a question about dates that it cannot read. */
export function phrasesIn(
  gist: string,
  days: Days,
  workdays: Workdays,
): { phrases: DatePhrase[]; rest: string } {
  const { today, week } = workdays;
  const { mentions, rest: last } = mentionsIn(gist, today, week);
  const rest = [...mentions.map(({ before }) => before), last].join("@");
  const groups = groupsOf(mentions, firstNewDate(mentions, days, workdays));
  const [month] = monthsIn(rest.replace(/\bmay\b(?<!\b(in|of|for) may)/g, ""), today, 1);
  const looksBack = LOOKS_BACK.test(rest);
  const roles = groups.map(
    ({ role, before }, at) => role ?? roleOf(before, groups[at + 1]?.before ?? last),
  );
  const swaps = roles.includes("remove") && days.length > 0;
  let phrases: DatePhrase[] = [];

  function read(mention: Mention, role: Role, listed: DateRange | undefined): string {
    const drafted = extentOf(days);
    const said = phrases.findLast((phrase) => phrase.role !== "remove")?.ranges;
    const own = said && { start: said[0]!.start, end: said.at(-1)!.end };
    const isBare = mention.given === "weekday" || mention.given === "day";
    if (month && mention.given === "day") return mention.from(`${month}-01`);
    if (month && isBare && !drafted && !own)
      throw unreadable("Which dates of that month do you mean?");
    if (listed && isBare && role !== "remove") return mention.from(listed.start);
    const near = role === "remove" && own?.start === own?.end ? (drafted ?? own) : (own ?? drafted);
    // A day that takes another's place joins the rest of the draft, as an added one does.
    if (near) return dateNear(mention, swaps && role === "wanted" ? "add" : role, near, workdays);
    const back = looksBack && mention.given !== "year" ? mention.from(today, -1) : undefined;
    return back && (isBare || daysBetween(back, today) < 180) ? back : mention.from(today);
  }

  function rangesOf({ before, items }: Group, role: Role): DateRange[] {
    if (/\b(every|each|alternate)( other)? $/.test(before))
      throw unreadable(
        "Those dates are not one unbroken period. Which dates do you mean? You can list them.",
      );
    if (/\b(before|after) $/.test(before)) throw unreadable("Which exact dates do you mean?");
    const ranges: DateRange[] = [];
    for (const [first, end] of items) {
      const fixed = (mention: Mention): Mention => ({
        ...mention,
        ...exactly(read(mention, role, ranges.at(-1))),
      });
      const range = !end
        ? span(fixed(first), fixed(first), today)
        : saysMore(end, first)
          ? span(first, fixed(end), today)
          : span(fixed(first), end, today);
      const fullCircle = end?.given === "weekday" && range.start === range.end;
      if (first.before === " or " && ranges[0])
        throw unreadable(
          `Which do you mean: ${wordDate(ranges[0].start)} or ${wordDate(range.start)}?`,
        );
      ranges.push(fullCircle ? { ...range, end: addDays(range.end, 7) } : range);
    }
    return ranges;
  }

  for (const [at, group] of groups.entries()) {
    const [{ before, items }, next] = [group, groups[at + 1]];
    const after = next?.before ?? last;
    const [first, end] = items[0]!;
    const said = roles[at]!;
    const isOneDate = items.length === 1 && !end;
    const role = !isOneDate && ["start", "end", "move"].includes(said) ? "wanted" : said;
    const ranges = attempt(() => rangesOf(group, role));
    if (ranges instanceof ToolError) {
      if (next && roleOf(next.before, "") === "wanted" && !/\b(and|to)\b|,/.test(next.before))
        continue;
      throw ranges;
    }
    if (
      at > 0 &&
      (CORRECTS.test(before) || (before === " " && role === "wanted" && days.length > 0))
    )
      phrases = phrases.slice(0, -1);
    const form =
      first.through && isOneDate ? "week" : first.given === "weekday" ? "weekday" : "date";
    phrases.push({ role, ranges, words: wordsAround(before, after), form });
  }
  return { phrases, rest };
}
