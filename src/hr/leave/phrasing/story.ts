// Tells the days that are asked for from the other dates of a story.
import { isStopWord, words } from "../../../search/terms.js";
import { unreadable } from "../../calendar/date-forms.js";
import { mentionsIn } from "../../calendar/date-mentions.js";
import { MONTH, WEEKDAY } from "../../calendar/date-words.js";
import type { Workdays } from "./draft.js";
import { WHICH_DATES } from "./questions.js";

export const A_DATE = String.raw`(?:the )?(?:\d|(?:${WEEKDAY}|${MONTH}|today|tomorrow|next|this)\b)`;
const SUBJECT = "(?:i|we|my|our|s?he|they|it|there|the [a-z]+)";
const CLAUSE_END = new RegExp(
  String.raw`(?<=(?<!\b(?:${MONTH}|${WEEKDAY})(?=\. \d))[.!?;] )|(?<=(?:,| -) )(?!${A_DATE})|(?<= )(?=(?:because|cos|so|but|since(?! ${A_DATE})|(?:as|and|when|while) ${SUBJECT}|for (?:my|our|his|her|an?|the)(?! (?:\d|day|week|whole|rest|next|morning|afternoon|half|first|last|following))|to attend)\b)`,
);

const ASKS_FOR_LEAVE =
  /\b(book|apply|request|mark|put (me|in|it|down)|log|make (it|that)|change|(move|shift|push) (it|that|my)|instead|extend|cost|as well|(first|last) day|leaves?(?! (for|at|early)\b)|off(?! to\b)|pto|vacation|[cesap]l|absent|away|ooo|out of (the )?office|(i am|be) out|sick day|not (be |able to )*(in|come|coming|make it|work|working|available))\b/;
const WANTS = /\b(need|want|like|can i|could i|please|pls|take|taking)\b/;
const NOT_THIS_LEAVE =
  /\b(was|were|took|had|worked|already|(his|her|their) (leave|holiday|vacation)|(?<!\b(it|that|which)) (is|are|has) (\w+ )?(off|away|on leave|on vacation))\b(?! (hoping|thinking|wondering|planning))/;
/** A clause of these words and dates goes on from the one before. */
const CONTINUES_CLAUSE =
  /^(back|return\w*|resum\w+|\w*join\w*|work(ing)?|office|desk|com(e|ing)|need|except|exclud\w+|skip\w*|drop|remove|add|plus|keep|includ\w+|inclusive|well|half|full|days?|weeks?|morning|afternoon|start\w*|end\w*|till?|sorry|wait|meant?|actually|please|pls|thanks|fine|ok|first|last|dates?)$/;
const NARRATES = new RegExp(
  String.raw`^(?:(?:because|cos|since|as|and|but|so) )?(?:i (?:have|had|got|woke)|my|our|s?he|they|there|for (?:my|our|his|her))\b`,
);

const GIVES_A_REASON = /^(because|cos|since|as|for|to|the)\b/;
/** While a draft is open, these name a date and say nothing of the leave. */
const REMARKS =
  /\b(see you|(will|me|(need|have|going|want) to) (tell|ask|check|confirm|decide|know|talk|speak|let you|get back to)|(approved|decided|paid) (by|before|on)|(?<!\b(it|that|which|day)) (is|are) (off|away|on leave))\b/;

/** In "I present on Monday, so start on Tuesday", all that comes before is the reason. */
const CONCLUDES = /^so\b(?! (that )?(i|we) (can|could)\b(?! not))/;
const INSTRUCTS = /^(\w+ ){0,3}(add|drop|remove|skip|keep|make (it|that)|change|move|extend)\b/;
/** "They come a week later" says how far to move, though it only tells. */
const TELLS_A_SHIFT =
  /\b(days?|weeks?) (later|earlier|sooner)\b|\b(by|back|forward) \w+ (day|week)s?\b/;

function weightOf(clause: string): number {
  return (
    2 * Number(ASKS_FOR_LEAVE.test(clause)) +
    Number(WANTS.test(clause)) -
    2 * Number(NOT_THIS_LEAVE.test(clause))
  );
}

/** The clauses that say which days are wanted. A wedding's date is not one of them, if others are given. */
export function withoutStory(text: string, isEdit: boolean, { today, week }: Workdays): string {
  const clauses = text.split(CLAUSE_END).map((clause) => {
    const { mentions, rest } = mentionsIn(clause, today, week);
    const others = words([...mentions.map(({ before }) => before), rest].join(" "));
    const isBare = others.every((word) => isStopWord(word) || CONTINUES_CLAUSE.test(word));
    const isSpan = mentions
      .slice(1)
      .some(({ before }) => /^ ?(-|to|till?|until|through) ?$/.test(before));
    return {
      clause,
      dated: mentions.length > 0,
      isBare,
      weight: weightOf(clause) + Number(isSpan) / 2,
    };
  });
  const dated = clauses.filter((clause) => clause.dated);
  const best = Math.max(
    ...dated.map(({ weight, isBare }) => (isBare ? Math.max(weight, 1) : weight)),
  );
  const so = clauses.findLastIndex(({ clause }) => CONCLUDES.test(clause));
  const reasons = isEdit && clauses.slice(so).some((clause) => clause.dated) ? so : 0;
  const kept = clauses.filter(({ clause, dated, isBare, weight }, at) => {
    if (!dated)
      return weight > 0 || !NARRATES.test(clause) || (isEdit && TELLS_A_SHIFT.test(clause));
    if (at < reasons && !INSTRUCTS.test(clause)) return false;
    if (at === reasons && at > 0) return true;
    if (isEdit && REMARKS.test(clause)) return false;
    // An edit needs no word for leave: "start on Tuesday".
    const edits = isEdit && !NARRATES.test(clause) && !GIVES_A_REASON.test(clause);
    return isBare || edits || weight >= Math.min(best, 2);
  });
  if (!isEdit && best < 1 && kept.filter((clause) => clause.dated).length > 1)
    throw unreadable(WHICH_DATES);
  return kept.map(({ clause }) => clause).join("");
}
