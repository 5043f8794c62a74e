// The day that "is it a working day?", or a follow-up to it, asks about.
import { addDays, type DateRange, datesIn, daysBetween } from "../../../common/dates.js";
import type { Fields } from "../../../common/json.js";
import type { Filled, Utterance } from "../../../pipeline/tool.js";
import { lastLine, linesIn } from "../../answers.js";
import { asMeant, lastMeant } from "../../corrections.js";
import { recordOf } from "../../people/employee.js";
import { filled } from "../../phrasing.js";
import { COUNT, mendDates, MONTH, WEEKDAY } from "../date-words.js";
import { choiceIn } from "./holiday-choice.js";
import { holidaysNamed } from "./holiday-names.js";
import { comingHolidays, holidaysShown } from "./holiday-questions.js";
import { moved, periodFrom } from "./period-moves.js";
import { monthListed } from "./periods.js";
import { type CalendarDeps, workWeekOf } from "../schedule.js";
import { findDates } from "../spoken-dates.js";
import { stepIn } from "../spoken-steps.js";

const MOST_DAYS = 7;
const WHICH_DAY = { ask: "Which day do you mean?" };
const OTHER_SUBJECT = /\b(?:pay\w*|salary|leave|book|apply|balance|who|holidays)\b/;
/** As in "the Monday after Diwali". */
const BESIDE = new RegExp(
  String.raw`\b((?:${COUNT} )?(?:day|week|${WEEKDAY})s? (?:before|after)) (?!(?:tomorrow|yesterday|next|that|this|it|then)\b)(\w.*)`,
);

/** Whether a follow-up to a holiday asks about a day beside it, or about one date. */
export function asksIfWorking(reply: string): boolean {
  const line = lastLine(reply);
  const unit = stepIn(line, 1)?.unit ?? "";
  const isDay =
    unit.endsWith("day") ||
    new RegExp(`\\b(?:${WEEKDAY}|tomorrow|\\d\\d?(?:st|nd|rd|th))\\b`).test(line);
  return (
    isDay &&
    !OTHER_SUBJECT.test(line) &&
    !/\b(?:next holiday|next one|when|good friday|easter|(?:is|on) (?:that|it))\b/.test(line)
  );
}

/** Whether a follow-up to one day asks for the holidays of a month or a year. */
export function asksForHolidays(reply: string): boolean {
  const line = lastMeant(reply);
  return (
    new RegExp(String.raw`\b(?:${MONTH}|year)\b`).test(line) &&
    /\b(?:list|all|whole|entire|rest of|others?|else|holidays)\b/.test(line) &&
    !/\b\d\d?(?:st|nd|rd|th)?\b|\b(?:pay\w*|salary|leave|off|book|balance|who)\b/.test(line)
  );
}

export async function fillWorkingDay(deps: CalendarDeps, utterance: Utterance): Promise<Filled> {
  const lines = linesIn(utterance.text);
  const shown = dayShown(utterance);
  const found = await daysAsked(deps, utterance, shown);
  if (found) return found;
  const earlier = lines.slice(0, -1).join("\n");
  if (shown) return filled({ day: shown });
  return earlier ? fillWorkingDay(deps, { ...utterance, text: earlier }) : WHICH_DAY;
}

export async function reviseWorkingDay(
  deps: CalendarDeps,
  utterance: Utterance,
  draft: readonly Fields[],
): Promise<Filled | undefined> {
  if (OTHER_SUBJECT.test(lastLine(utterance.text))) return undefined;
  const day = String(draft.at(-1)?.day);
  // A language model may have given the day in words.
  const shown = /^\d{4}-\d\d-\d\d$/.test(day) ? day : dayShown(utterance);
  return daysAsked(deps, utterance, shown, true);
}

/** The day that the last answer was about, if the message points back to it. */
function dayShown({ text, user, earlier }: Utterance): string | undefined {
  const { name = "", result } = earlier.at(-1) ?? {};
  if (!stepIn(text, 1) && !/\b(?:that|it|then)\b/.test(lastLine(text)) && !text.includes("\n"))
    return undefined;
  if (name.endsWith("is_working_day")) return String(result?.day);
  if (name !== "get_holidays") return undefined;
  const holidays = holidaysShown(earlier);
  const choice = choiceIn(linesIn(text).slice(0, -1).join("\n"), holidays, user.today);
  return "places" in choice ? holidays[choice.places[0] ?? 0]?.date : undefined;
}

async function daysAsked(
  deps: CalendarDeps,
  { text: written, user, earlier }: Utterance,
  shown: string | undefined,
  followsUp = false,
): Promise<Filled | undefined> {
  const text = asMeant(written);
  const line = mendDates(lastLine(text));
  const week = workWeekOf(await recordOf(deps, user.id));
  const [, side, anchor = line] = BESIDE.exec(line) ?? [];
  const step = stepIn(side ?? text, 1);
  const from = shown && (followsUp || step) ? { start: shown, end: shown } : monthListed(earlier);
  const near = from && !side && periodFrom(from, text, user.today, week);
  if (near && (shown || /\d/.test(line))) return eachDay(near);

  const [holiday] = holidaysNamed(anchor, await comingHolidays(deps, user));
  const isEve = /\beve\b/.test(anchor) && !/\beve\b/i.test(holiday?.name ?? "");
  const named = holiday && addDays(holiday.date, isEve ? -1 : 0);
  const dates =
    named && !/\d/.test(anchor)
      ? { start: named, end: named }
      : findDates(anchor, user.today, week);
  if (!dates) return undefined;
  if ("problem" in dates) return { ask: dates.problem };
  if (side && step) return filled({ day: moved(dates.start, step) });
  return eachDay(dates);
}

function eachDay(dates: DateRange): Filled {
  if (daysBetween(dates.start, dates.end) >= MOST_DAYS) return WHICH_DAY;
  return { args: datesIn(dates).map((day) => ({ day })) };
}
