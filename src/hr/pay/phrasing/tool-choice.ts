// Which tool a follow-up to an answer about pay is for.
import { DAY, MONTH } from "../../calendar/date-words.js";
import { lastMeant } from "../../corrections.js";
import { namesFigure, SLIP } from "./answers.js";

const OTHER_SUBJECT =
  /\b(?:holidays?|leave(?! (?:you|it|that)\b)|vacation|pto|balance|tickets?|polic\w+|letter|payday|off)\b/;

export const AS_DOCUMENT = /\b(?:pdfs?|download\w*|print\w*|as an? (?:file|document))\b/;
const COMPARES =
  /\b(?:why|compare\w*|comparison|versus|vs?|against|lower|higher|(?:less|more) than|differen\w+|changed?|drop\w*|go(?:ne)? (?:up|down)|(?:up|down) on|(?:line|stack)s? up|match\w*|same as|side by side|baseline|as the base)\b/;
const YEARLY =
  /\b(?:ytd|year.to.date|so far|(?:whole|full|entire|the|all) (?:tax |financial )?year\b(?! before| after| earlier)|(?:this|tax|financial) year|annual\w*|fy)\b/;
const AN_AMOUNT = /\b(?:how much|amount|figure|c[oa]me to|what (?:was|did))\b/;
const A_DAY = new RegExp(String.raw`\b${DAY} (?:of )?${MONTH}\b`);
const A_MONTH = new RegExp(String.raw`\b(?:${MONTH}|month|first (?:one|pay\w*))\b`);

/** The tool that a follow-up to an answer of the pay tool `shown` asks for instead. */
export function leadsFrom(shown: string): (reply: string) => string | undefined {
  return (reply) => {
    const line = lastMeant(reply);
    const asked = OTHER_SUBJECT.test(line) ? undefined : toolAsked(line, shown);
    return asked === shown ? undefined : asked;
  };
}

function toolAsked(line: string, shown: string): string | undefined {
  if (shown === "get_next_payday")
    return A_MONTH.test(line) && AN_AMOUNT.test(line) ? "get_payslip" : undefined;
  if (/\bwhen\b.*\bnext\b/.test(line)) return "get_next_payday";
  if (AS_DOCUMENT.test(line)) return "start_document";
  if (COMPARES.test(line)) return "compare_payslips";
  const hasMonth = A_MONTH.test(line);
  if (YEARLY.test(line) && !hasMonth) return "get_year_to_date";
  const wantsSlip =
    shown === "get_year_to_date" ? hasMonth : namesFigure(line) || /\b(?:show|see)\b/.test(line);
  return wantsSlip || SLIP.test(line) ? "get_payslip" : undefined;
}

export function isElsewhere(tool: string, text: string): boolean {
  const line = lastMeant(text);
  // A day's date is about leave or the calendar, unless the line speaks of pay.
  const isDay = A_DAY.test(line) && !/pay|paid|slip|stub|salary/.test(line);
  return isDay || OTHER_SUBJECT.test(line) || leadsFrom(tool)(text) !== undefined;
}

/** A payday that has been is on its payslip. */
export function asksOfPastPayday(text: string): boolean {
  const line = lastMeant(text);
  return (
    /\b(?:when|day|date) (?:was|were|did)\b|\b(?:last|previous|most recent|latest) (?:pay ?da(?:y|te)|(?:get |got )?paid)\b|\bpaid last\b/.test(
      line,
    ) && !/\b(?:next|will|of the year)\b/.test(line)
  );
}
