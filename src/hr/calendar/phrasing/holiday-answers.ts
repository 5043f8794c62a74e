import {
  type DateRange,
  daysBetween,
  wordDate,
  wordDaysAway,
  wordRange,
  yearOf,
} from "../../../common/dates.js";
import type { Fields } from "../../../common/json.js";
import { escapeMarkdown } from "../../../common/text.js";
import type { Utterance } from "../../../pipeline/tool.js";
import { andList, lastLine, withMore } from "../../answers.js";
import { monthName } from "../../pay/payslip.js";
import { type Choice, choiceIn, GONE_BY } from "./holiday-choice.js";
import type { Holiday } from "../holidays.js";
import type { Listing } from "../tools.js";

/** The holiday that was asked for, or how many there are. */
export function answerHolidays(result: Fields, { text, user }: Utterance): string | undefined {
  const listing = result as Listing;
  if (GONE_BY.test(lastLine(text))) return wordGone(listing, user.today);
  const choice = choiceIn(text, listing.holidays, user.today);
  if (choice.kind === "all") return undefined;
  const fact =
    choice.kind === "count"
      ? wordCount(listing, choice.left, user.today)
      : choice.kind === "week"
        ? wordWeek(listing, choice.week)
        : wordChosen(listing, choice, user.today);
  return fact && withMore([fact, listing.note].filter(Boolean).join(" "), "the whole list");
}

function wordGone({ period, holidays, note }: Listing, today: string): string | undefined {
  if (period === "coming" || note) return undefined;
  const each = holidays
    .filter(({ date }) => date < today)
    .map(({ name, date }) => `**${escapeMarkdown(name)}** on ${wordDate(date)}`);
  const count = `**${each.length || "no"} holiday${each.length === 1 ? "" : "s"}**`;
  const fact = `You have had ${count} in ${period}${each.length > 0 ? `: ${andList(each)}` : ""}.`;
  return withMore(fact, "the whole list");
}

function wordCount(
  { period, holidays }: Listing,
  left: boolean,
  today: string,
): string | undefined {
  // The list of the coming ones stops at a limit.
  if (period === "coming") return undefined;
  const begun = left && period.endsWith(String(yearOf(today)));
  const counted = holidays.filter(({ date }) => !begun || date >= today);
  const halves = counted.filter(({ half }) => half).length;
  const count = `**${counted.length || "no"} holiday${counted.length === 1 ? "" : "s"}**`;
  const partly =
    halves > 0 ? `, of which ${halves} ${halves === 1 ? "is" : "are"} only half a day` : "";
  return `You have ${count}${begun ? " left" : ""} in ${period}${partly}.`;
}

function wordWeek({ period, holidays }: Listing, week: DateRange): string | undefined {
  // A week that runs into another month has a list for each, and neither holds all of it.
  if (![week.start, week.end].every((day) => period === monthName(day))) return undefined;
  const each = holidays
    .filter(({ date }) => date >= week.start && date <= week.end)
    .map(
      ({ name, date, half }) =>
        `**${escapeMarkdown(name)}** on ${wordDate(date)}${half ? ` (${half} off)` : ""}`,
    );
  return `From ${wordRange(week)} you have ${andList(each) || "**no holidays**"}.`;
}

function wordChosen(
  { period, holidays }: Listing,
  { kind, places }: Extract<Choice, { places: number[] }>,
  today: string,
): string | undefined {
  const chosen = places.flatMap((place) => holidays[place] ?? []);
  const [first] = chosen;
  if (!first) return undefined;
  const when = ({ date, half }: Holiday): string =>
    `on **${wordDate(date)}**${half ? ` (${half} off)` : ""}, ${wordDaysAway(daysBetween(today, date))}`;
  const name = (holiday: Holiday): string => `**${escapeMarkdown(holiday.name)}**`;
  const verb = ({ date }: Holiday): string => (date < today ? "was" : "is");
  if (kind === "named" || kind === "placed")
    return chosen.map((one) => `${name(one)} ${verb(one)} ${when(one)}.`).join(" ");
  const within = period === "coming" ? "" : ` in ${period}`;
  if (chosen.length > 1) {
    const each = chosen.map((one) => `${name(one)} on ${wordDate(one.date)}`);
    return `The next ${chosen.length} holidays${within} are ${andList(each)}.`;
  }
  const lead = kind === "next" ? `Your next holiday${within}` : `The one ${kind} that`;
  return `${lead} ${verb(first)} ${name(first)}, ${when(first)}.`;
}
