// The two months that a question about a change in pay, or a follow-up to one, compares.
import { addMonths, monthOf } from "../../../common/dates.js";
import type { Fields } from "../../../common/json.js";
import type { Filled, Utterance } from "../../../pipeline/tool.js";
import { lastLine } from "../../answers.js";
import { MONTH } from "../../calendar/date-words.js";
import { stepIn } from "../../calendar/spoken-steps.js";
import { lastMeant } from "../../corrections.js";
import { filled } from "../../phrasing.js";
import { LATEST, monthsDrafted, monthsNamed, payMonthShown, payMonthsNext } from "./questions.js";
import { withoutStory } from "./story.js";
import { isElsewhere } from "./tool-choice.js";

const BASELINE = new RegExp(
  String.raw`\b(?:than|since|against|versus|vs?|match(?:ing)?|same as|side by side with|beside|alongside|next to|(?:up|down) (?:on|with)(?= ${MONTH}\b)|compared? (?:\w+ ){0,3}?(?:to|with)|differ\w* (?:from|to)|(?:changed?|down|up) from|^\W*(?:and |now |what about |how about )?(?:with|to))\b`,
);
const KEPT = new RegExp(
  String.raw`\b(?:keep(?:ing)?|leave|stick with|still) (?:\w+ ){0,2}?${MONTH}\b|\b${MONTH} (?:stays|is (?:fine|right))`,
);
const REPLACES =
  /\b(?:instead of|rather than|in place of|not|swap|switch|sub(?:stitute)?|replace|change|drop|forget|meant?)\b/;
/** What the tool compares with by default. */
const MONTH_BEFORE =
  /^\W*(?:it was |in |the |my )*(?:(?:last|previous|prior) (?:month|one|time|pay\w*)|(?:month |one )?before(?! last)|usual|normal)/;

/** "Why is August lower than June?" has its month on the left and its baseline on the right. */
function comparisonIn(
  utterance: Utterance,
  line: string,
  shown: string | undefined,
): Filled | undefined {
  const { today } = utterance.user;
  const split = BASELINE.exec(line);
  const end = split ? split.index + split[0].length : line.length;
  const [left, right] = [line.slice(0, end), line.slice(end)];
  const named = monthsNamed(left, today, false);
  const own = named[0] ?? (LATEST.test(left) ? undefined : shown);
  if (named.length > 1) return between(named);
  if (!split) return named.length > 0 ? filled({ month: own }) : undefined;
  if (MONTH_BEFORE.test(right) && !(named[0] && /last month/.test(right)))
    return filled({ month: own });
  const from = own ?? addMonths(monthOf(today), -1);
  const [against, later] = payMonthsNext({ ...utterance, text: right }, [from], false) ?? [];
  if (against && later && named.length === 0) return between([against, later]);
  if (!against || against === own) return filled({ month: own });
  return own ? between([own, against]) : filled({ against });
}

function between(months: readonly string[]): Filled {
  const [month, against] = months.toSorted().reverse();
  return filled({ month, against });
}

/** "Swap July for May" and "keep January, but take May" change one month of the two in view. */
function withOneSwapped({ text, user, earlier }: Utterance): Filled | undefined {
  const { month, against } =
    earlier.findLast(({ name }) => name === "compare_payslips")?.result ?? {};
  if (typeof month !== "string" || typeof against !== "string") return undefined;
  const [line, pair] = [lastLine(text), [month, against]];
  const monthsOf = (words: string): string[] =>
    monthsNamed(words.replace(new RegExp(REPLACES, "g"), ""), user.today, false);
  const named = monthsOf(line);
  const [fresh, another] = named.filter((one) => !pair.includes(one));
  const unnamed = REPLACES.test(line) ? pair.filter((one) => !named.includes(one)) : [];
  const [kept = unnamed.length === 1 ? unnamed[0] : undefined] = monthsOf(
    KEPT.exec(line)?.[0] ?? "",
  );
  return fresh && !another && kept && kept !== fresh ? between([kept, fresh]) : undefined;
}

export function fillComparison(utterance: Utterance): Filled {
  const line = withoutStory(lastMeant(utterance.text));
  const shown = payMonthShown(utterance.earlier);
  const plain = line.replace(
    /\b(?:and|from) (?:last|previous|the previous) month/,
    "than last month",
  );
  return (
    comparisonIn(utterance, plain, shown) ??
    filled({ month: LATEST.test(line) ? undefined : shown })
  );
}

export async function reviseComparison(
  utterance: Utterance,
  draft: readonly Fields[],
): Promise<Filled | undefined> {
  if (isElsewhere("compare_payslips", utterance.text) && !stepIn(utterance.text, -1))
    return undefined;
  const swapped = withOneSwapped(utterance);
  if (swapped) return swapped;
  const line = withoutStory(lastMeant(utterance.text));
  const [shown] = monthsDrafted(draft, utterance);
  if (BASELINE.test(line)) return comparisonIn(utterance, line, shown);
  const { month, against } = draft.at(-1) ?? {};
  // After "compare it with June" or "has it changed since June?", it is the baseline that moves.
  const isChosen =
    /\b(?:compare|vs|versus|against)/i.test(utterance.text) && !/\b(?:in|for)\b/.test(line);
  const stepsBoth = stepIn(utterance.text, -1) && against === addMonths(shown!, -1);
  const isBaseline = typeof against === "string" && (!month || (isChosen && !stepsBoth));
  const months = payMonthsNext(utterance, [isBaseline ? against : shown!], false);
  if (!months) return undefined;
  if (months.length > 1) return between(months);
  if (!isBaseline || !months[0] || months[0] === shown) return filled({ month: months[0] });
  return month ? between([shown!, months[0]]) : filled({ against: months[0] });
}
