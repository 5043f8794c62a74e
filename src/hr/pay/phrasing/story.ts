// In "I moved in June and need my payslip", June is not the month that is asked for.
import { MONTH } from "../../calendar/date-words.js";

const CLAUSE_END = new RegExp(
  String.raw`[.;!?]+\s|\s[-–—]\s|,\s(?!\d|(?:and )?${MONTH}\b)|\s(?=(?:because|but|so(?! far)|(?:and|as|since|when|after|before) (?:i|we|my|they|the bank|now|need|want|would|can|could))\b)`,
);
const ABOUT_PAY = new RegExp(
  String.raw`pay|paid|slip|stub|statement|salary|wage|earn|take.home|took home|\b(?:net|gross|tax|tds|pf|pension|deduct\w*|bonus|pdf|ytd|lower|higher|less|compare\w*|why|landed|credited|${MONTH}(?:'s(?! \w)|(?:'s)? ones?))\b`,
);
const POINTS_BACK =
  /\b(?:th(?:at|ose) (?:month|one|time|period|pay|slip)|then|the same month|for (?:it|that))/;
/** "For a visa interview in December", and "by December". */
const PURPOSE = new RegExp(
  String.raw`\b(?:for (?:an?|my|our|the) (?!month|period|pay|salary|slip|year|tax year|record)|to (?:apply|submit|file|send|give|renew|rent) )(?:[a-z]+ ){1,5}(?:in|on|next|this|due) (?:\d+\w* )?(?:${MONTH}|month|year)\b(?: \d{4})?|\bby (?:the end of |\d+\w* )?${MONTH}\b`,
  "g",
);
const ONLY_A_PERIOD = new RegExp(
  String.raw`^(?:\W|\d|\b(?:${MONTH}|s|for|in|from|of|the|and|but|not|no|just|only|one|last|this|month|year|please|thanks|i|need|want|mean|meant|it|is|that|actually|sorry|what|about)\b)*$`,
);
const NAMES_PERIOD = new RegExp(String.raw`\b(?:${MONTH}|month|year|latest|recent|last|20\d\d)\b`);
const ASKS =
  /\b(?:what|how|why|show|send|see|give|get me|need|want|pull|download|can|could|please)\b/;

/** The clauses of a lower-case line that ask about pay. */
export function withoutStory(line: string): string {
  const clauses = line.replace(PURPOSE, "").split(CLAUSE_END);
  const asking = clauses.filter((clause) => ABOUT_PAY.test(clause));
  if (asking.length === 0 || asking.some((clause) => POINTS_BACK.test(clause)))
    return clauses.join(", ");
  // "I got a bonus in March, but what did I take home in May?"
  const dated = asking.filter((clause) => NAMES_PERIOD.test(clause));
  const asks = dated.filter((clause) => ASKS.test(clause));
  const kept =
    asks.length > 0 && !asks.some((clause) => /\b(?:than|compare)/.test(clause)) ? asks : asking;
  return clauses.filter((clause) => kept.includes(clause) || ONLY_A_PERIOD.test(clause)).join(", ");
}
