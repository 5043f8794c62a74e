// The dates of a message, each with what is to be done with it.
import { addDays, type DateRange, daysBetween, wordDate } from "../../../common/dates.js";
import { ToolError } from "../../../pipeline/result.js";
import { exactly, unreadable } from "../../calendar/date-forms.js";
import { type Mention, mentionsIn } from "../../calendar/date-mentions.js";
import { saysMore, span } from "../../calendar/spoken-dates.js";
import { monthsIn } from "../../calendar/spoken-months.js";
import { type Role, roleOf, wordsAround } from "./date-roles.js";
import { type Days, extentOf, touches, type Workdays } from "./draft.js";
import { dateInMonthShown, dateNear } from "./nearest-date.js";
import { attempt } from "./questions.js";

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
const LISTED = /^ ?(?:,|,? ?(?:and|&|\+|n|or)|\/)? ?(?:on )?(?:the )?$/;
const REPLACES =
  /\b(?:move|change|shift|swap|switch|replace|reschedule|postpone|prepone|push|exchange|bring)\b(?!.*\b(?:to|for|be|start|end)\b(?: \w+)? $(?<!(?:leave|off|booked|request) for ))/;
const CORRECTS =
  /^[ ,.-]*(?:off|please)?[ ,.-]*(?:(?:no|wait|sorry|oops|actually|i meant?|or rather|scratch that|make (?:it|that))[ ,.!-]*)+$/;
export const LOOKS_BACK =
  /\b(?:(?:was|were|been) (?!hoping|thinking|wondering|planning|going)|took|forgot|missed|did not|could not|since|had to|back-?dat|retro)/;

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

/** The dated phrases of a reworded message, and its other words. It throws a question about dates that it cannot read. */
export function phrasesIn(
  wording: string,
  days: Days,
  workdays: Workdays,
): { phrases: DatePhrase[]; rest: string } {
  const { today, week } = workdays;
  const { mentions, rest: last } = mentionsIn(wording, today, week);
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
    const shown = looksBack ? undefined : dateInMonthShown(mention, workdays);
    if (shown) return shown;
    const back = looksBack && mention.given !== "year" ? mention.from(today, -1) : undefined;
    return back && (isBare || daysBetween(back, today) < 180) ? back : mention.from(today);
  }

  function rangesOf({ before, items }: Group, role: Role): DateRange[] {
    if (/\b(every|each|alternate)( other)? $/.test(before))
      throw unreadable(
        "Those dates are not one unbroken period. Which dates do you mean? You can list them.",
      );
    if (/\b(before|after) $/.test(before)) throw unreadable("Which exact dates do you mean?");
    if (before.endsWith("since ") && items.length === 1 && !items[0]?.[1])
      return [span(exactly(read(items[0]![0], role, undefined)), exactly(today), today)];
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
