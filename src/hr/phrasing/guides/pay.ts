import {
  CALCULATE,
  COMPARE,
  GET_DOCUMENT,
  PAYDAY,
  PAYSLIP,
  START_DOCUMENT,
  YEAR_TO_DATE,
} from "../examples/pay.js";
import { noArguments } from "../fillers/filled.js";
import {
  fillComparison,
  fillDocument,
  fillDocumentId,
  fillExpression,
  fillPayslip,
  fillYearToDate,
} from "../fillers/pay.js";
import { ASKS_ABOUT, type Phrasebook, type Refusal } from "./guide.js";

/** The caller's own pay. "Pay" as a verb, as in paying a bill, is not. */
const OWN_PAY =
  /SLIP|CHEQUE|YTD|DEDUCTION|\bmy (\w+ )?(PAY|gross|net|basic)\b|(?<!\b(to|i|can|should|will|must|you|who|company|they) |^(?=PAY (?!of|for)\w+ \w))\bPAY\b(?! (my|off|it)\b)|\bi\b.*(\b(EARN|paid|compensated)\b)|\bi ((am|have|will|be|going to) )*(make|making|made)\b(?! (it|my|that|for|with|out|from)\b)(?<!can i make)|money.*\bi\b.*COMING in|\bmy (\w+ )?(TAX|bonus|hra)|TAX.*\b(i|paid)\b|i get (bonus|more money)/;
const NOT_PAY =
  /ELSEWHERE|POLICY|^(?!.*SLIP).*SPECIAL|\b(owe|spend|USED|fee|rent|interest|percentage|advance|if)\b|\bdo you\b|\byour\b/;

export function payPhrases(refuse: Refusal): Phrasebook {
  return {
    get_payslip: {
      title: "show a payslip",
      examples: PAYSLIP,
      fill: fillPayslip,
      needs: OWN_PAY,
      never: new RegExp(`${NOT_PAY.source}|^(when|(what|which) (day|date))\\b`),
      perItem: true,
      companion: { tool: "get_year_to_date", when: /\byear|KIND/ },
      refuse,
    },
    compare_payslips: {
      title: "explain why your pay changed",
      examples: COMPARE,
      fill: fillComparison,
      needs: new RegExp(
        `^COMPARE DATE|(?=.*(CHANGED|COMPARE|why|change|short))(?=.*(${OWN_PAY.source}))`,
      ),
      never: NOT_PAY,
      refuse,
    },
    get_year_to_date: {
      title: "total your pay for the year",
      examples: YEAR_TO_DATE,
      fill: fillYearToDate,
      needs: new RegExp(
        `(?=.*(YTD|year|so far|to date|total|NUM))(?=.*(USED home|${OWN_PAY.source}))`,
      ),
      never: /ELSEWHERE|POLICY|\b(owe|spend|USED(?! home))\b|\b(day|LEAVE)\b.*\bLEFT\b/,
      command:
        /^(?!.*(DATE|SLIP|LEAVE|\b(month|day|last (PAY|paid))\b))(AMOUNT|what|total|my total)(?=.*\b(did|have|was|total)\b)(?=.*\b(EARN|make|made|paid|PAY|TAX|DEDUCTION)\b).*((in|for|during) NUM|(last|this) year)( in total| altogether| so far)?$|^(SHOW |what (is|are|were) )?my (total )?(PAY|TAX|DEDUCTION) (in|for|of) NUM$/,
      companion: { tool: "get_payslip", when: /^(?!.*(YTD|TAX))/ },
      refuse,
    },
    get_next_payday: {
      title: "give the next payday",
      examples: PAYDAY,
      fill: noArguments,
      needs:
        /PAYDAY|CHEQUE|payroll|\b(get|got|getting|be|being|i was|am i|are we|was i|we are|i am|last|next) paid|(my|next|is|our) PAY\b|PAY (get |be )?(credited|paid|come|arrive)|(next|last) (payment|TERMS|PAY)|money.*deposited|(get|receive) my (money|payment)/,
      never:
        /ELSEWHERE(?<!(my|in|into) ELSEWHERE)|bill|\b(owe|due date)\b|payment.*due|i still get|include|bonus|DEDUCTION|^(what|AMOUNT) (did|was|do|am|will) i|^(what is|AMOUNT is) my PAY\b(?! BOOK)|do you\b/,
    },
    calculate: {
      title: "do arithmetic",
      examples: CALCULATE,
      fill: fillExpression,
      needs:
        /CALCULATE.*NUM|^CALCULATE( something)?$|(NUM|that|it|PAY|gross|net) (OPERATOR|time|by) (of )?(NUM|my|that)|(add|subtract|sum of) NUM/,
      command: /^(CALCULATE|what is) NUM( OPERATOR NUM)*$/,
    },
    start_document: {
      title: "make a payslip PDF or an employment letter",
      examples: START_DOCUMENT,
      fill: fillDocument,
      needs:
        /LETTER|^(as |in )?PDF$|(have|get|WANT) it (as|in) PDF|(PDF|DOCUMENT|export|as RAISE).*(SLIP|that|\bit\b|employment)|(SLIP|that).*(PDF|DOCUMENT|as RAISE)|(letter|certificate).*(employ|work here|landlord|visa|embassy)|(generate|RAISE|make) DOCUMENT/,
      never: new RegExp(`(?!SHOW LETTER)${ASKS_ABOUT.source}`),
      command: /^(i )?(WANT|SHOW|REQUEST) (\w+ )?LETTER/,
      next: {
        tool: "get_document",
        question: "Shall I check whether it is ready?",
        when: () => true,
      },
      refuse,
    },
    get_document: {
      title: "fetch it when it is ready",
      examples: GET_DOCUMENT,
      fill: fillDocumentId,
      command: /^is .*(letter|LETTER|DOCUMENT|PDF).* (ready|done)( yet)?$/,
      needs: /DOCUMENT|PDF|LETTER|(my|did) letter|is (it|RAISE) (ready|done)|find RAISE/,
    },
  };
}
