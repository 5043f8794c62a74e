// The period of "Who is out?", and the follow-ups that step from it.
import { addDays, dateOf, type DateRange, monthNumberOf, yearOf } from "../../../common/dates.js";
import { lastLine } from "../../answers.js";
import { mentionsIn, workedInWeek } from "../../calendar/date-mentions.js";
import { periodSaid } from "../../calendar/phrasing/periods.js";
import { readSpokenRange } from "../../calendar/spoken-dates.js";
import { stepIn } from "../../calendar/spoken-steps.js";
import { filled, type Filler } from "../../phrasing.js";
import type { LeaveDeps } from "../store.js";
import { daysIn, type Workdays, workdaysOf } from "./draft.js";
import { attempt } from "./near.js";
import { phrasesIn } from "./phrases.js";
import { type Reviser } from "./revision.js";

const plain = (text: string): string =>
  text.replace(/\b(right now|at the moment|currently)\b/gi, "today");

export function fillAbsences(deps: LeaveDeps): Filler {
  return async ({ text, user }) => filled({ ...(await periodSaid(deps, plain(text), user)) });
}

function stepped(
  text: string,
  { start, end }: DateRange,
  { week }: Workdays,
): DateRange | undefined {
  const said = stepIn(text, 1);
  if (!said) return undefined;
  const own = start === end ? "day" : end > addDays(start, 20) ? "month" : "week";
  const { count, unit = own } = said;
  const edge = count > 0 ? end : start;
  if (unit === "day") return { start: addDays(edge, count), end: addDays(edge, count) };
  if (unit === "month") {
    const [year, month] = [yearOf(edge), monthNumberOf(edge) + count];
    return { start: dateOf(year, month, 1), end: dateOf(year, month + 1, 0) };
  }
  if (unit !== "week") return undefined;
  const days = workedInWeek(addDays(own === "month" ? edge : start, 7 * count), week);
  return { start: days[0]!, end: days.at(-1)! };
}

export function reviseAbsences(deps: LeaveDeps): Reviser {
  return async ({ text, user }, draft) => {
    const line = plain(lastLine(text));
    const workdays = await workdaysOf(deps, user.id, user.today);
    const { start = user.today, end = start } = draft.at(-1) ?? {};
    const shown = attempt(() =>
      readSpokenRange(String(start), String(end), user.today, workdays.week),
    );
    if (!("start" in shown)) return undefined;
    // After next week, "and Friday?" is the Friday of that week.
    const [only, other] = mentionsIn(line, user.today, workdays.week).mentions;
    const isBare =
      !other && (only?.given === "weekday" || only?.given === "day") && shown.start > user.today;
    const near = isBare ? attempt(() => phrasesIn(line, daysIn(shown), workdays)) : undefined;
    const period =
      (near && "phrases" in near ? near.phrases[0]?.ranges[0] : undefined) ??
      (only ? undefined : stepped(text, shown, workdays)) ??
      (await periodSaid(deps, line, user));
    const runsOn =
      period &&
      !other &&
      /\b(through|thru|till?|until|up to)\b/.test(line) &&
      period.end > shown.start;
    return period && filled({ ...period, ...(runsOn && { start: shown.start }) });
  };
}
