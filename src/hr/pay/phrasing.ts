import { addDays } from "../../common/dates.js";
import { isRecord } from "../../common/json.js";
import { latest } from "../../common/text.js";
import type { Utterance } from "../../pipeline/tool.js";
import { isoMonth, monthsIn, yearIn } from "../calendar/phrasing.js";
import { filled, type Filler, noArguments, type Phrasebook, type Refusal } from "../phrasing.js";

/** The caller's own pay. "Pay" as a verb, as in paying a bill, is not. */
const OWN_PAY =
  /SLIP|CHEQUE|YTD|DEDUCTION|\bmy (\w+ )?(PAY|gross|net|basic)\b|(?<!\b(to|i|can|should|will|must|you|who|company|they) |^(?=PAY (?!of|for)\w+ \w))\bPAY\b(?! (my|off|it)\b)|\bi\b.*(\b(EARN|paid|compensated)\b)|\bi ((am|have|will|be|going to) )*(make|making|made)\b(?! (it|my|that|for|with|out|from)\b)(?<!can i make)|money.*\bi\b.*COMING in|\bmy (\w+ )?(TAX|bonus|hra)|TAX.*\b(i|paid)\b|i get (bonus|more money)/;

const NOT_PAY =
  /ELSEWHERE|POLICY|^(?!.*SLIP).*SPECIAL|\b(owe|spend|USED|fee|rent|interest|percentage|advance|if)\b|\bdo you\b|\byour\b/;

export function phrasebook(refuse: Refusal): Phrasebook {
  return {
    get_payslip: {
      title: "show a payslip",
      fill: fillPayslip,
      needs: OWN_PAY,
      never: new RegExp(`${NOT_PAY.source}|^(when|(what|which) (day|date))\\b`),
      perItem: true,
      companion: { tool: "get_year_to_date", when: /\byear|KIND/ },
      refuse,
    },
    compare_payslips: {
      title: "explain why your pay changed",
      fill: fillComparison,
      needs: new RegExp(
        `^COMPARE DATE|(?=.*(CHANGED|COMPARE|why|change|short))(?=.*(${OWN_PAY.source}))`,
      ),
      never: NOT_PAY,
      refuse,
    },
    get_year_to_date: {
      title: "total your pay for the year",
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
      fill: noArguments,
      needs:
        /PAYDAY|CHEQUE|payroll|\b(get|got|getting|be|being|i was|am i|are we|was i|we are|i am|last|next) paid|(my|next|is|our) PAY\b|PAY (get |be )?(credited|paid|come|arrive)|(next|last) (payment|TERMS|PAY)|money.*deposited|(get|receive) my (money|payment)/,
      never:
        /ELSEWHERE(?<!(my|in|into) ELSEWHERE)|bill|\b(owe|due date)\b|payment.*due|i still get|include|bonus|DEDUCTION|^(what|AMOUNT) (did|was|do|am|will) i|^(what is|AMOUNT is) my PAY\b(?! BOOK)|do you\b/,
    },
    calculate: {
      title: "do arithmetic",
      fill: fillExpression,
      needs:
        /CALCULATE.*NUM|^CALCULATE( something)?$|(NUM|that|it|PAY|gross|net) (OPERATOR|time|by) (of )?(NUM|my|that)|(add|subtract|sum of) NUM/,
      command: /^(CALCULATE|what is) NUM( OPERATOR NUM)*$/,
    },
  };
}

/** Before payday, "this month's pay" can only mean the latest. */
export function payMonths({ text, user }: Utterance): string[] {
  return monthsIn(text.replace(/\b(this|current|next) month/gi, ""), user.today, "past").map(
    isoMonth,
  );
}

const fillPayslip: Filler = (utterance) => {
  const shown = utterance.earlier.findLast(({ name }) => name === "get_payslip")?.result.month;
  const stepsBack = /\b((one|month) before( that)?|previous( one)?)\W*$/i.test(utterance.text);
  if (!stepsBack || typeof shown !== "string") return filled({ month: payMonths(utterance)[0] });
  return filled({ month: addDays(`${shown}-01`, -1).slice(0, 7) });
};

const fillComparison: Filler = (utterance) => {
  // "Lower than last month" is what the tool compares by default.
  const text = utterance.text.replace(
    /\b(than|with|to|from|since|and|versus|vs\.?) (last|previous|the previous) month/gi,
    "",
  );
  const [later, earlier] = payMonths({ ...utterance, text })
    .sort()
    .reverse();
  const baseline =
    !earlier &&
    /\b(since|than|against|compared (to|with))\b/i.test(text.split("\n").at(-1) ?? "") &&
    !/\b(in|for) \w+ (than|against|compared)/i.test(text);
  return filled(baseline ? { against: later } : { month: later, against: earlier });
};

/** Only the tool knows when a tax year begins, so "this year" is left to it. */
const fillYearToDate: Filler = ({ text, user }) => {
  const current = /\b(this|current) (\w+ )?year/i.test(text.split("\n").at(-1) ?? "");
  return filled({ year: current ? undefined : yearIn(text, user.today) });
};

const FIGURE = String.raw`\d+(?:\.\d+)?%?`;
const IN_SYMBOLS: readonly [RegExp, string][] = [
  [/(?<=\d),(?=\d{2,3}\b)/g, ""],
  [/[$£€₹]/g, ""],
  [/ ?(percent|per cent)/g, "%"],
  [new RegExp(`(?:add|sum of) (${FIGURE}) (?:and|to) `, "g"), "$1 + "],
  [new RegExp(`subtract (${FIGURE}) from (${FIGURE})`, "g"), "$2 - $1"],
  [new RegExp(`multiply (${FIGURE}) (?:by|and) `, "g"), "$1 * "],
  [new RegExp(`divide (${FIGURE}) by `, "g"), "$1 / "],
  [/\bhalf of\b/g, "0.5 *"],
  [/(?<=%) of\b|\btimes\b|multiplied by|×|(?<=[\d ])x(?=[\d ])/g, " * "],
  [/divided by|\bover\b|÷/g, "/"],
  [/\bplus\b/g, "+"],
  [/\bminus\b/g, "-"],
  [/square root of (\d+)/g, "sqrt($1)"],
];
const EXPRESSION =
  /(?:\b(?:round|floor|ceil|abs|sqrt|min|max|sum|avg)\(|[\d(])(?:\b(?:round|floor|ceil|abs|sqrt|min|max|sum|avg)\(|[\d\s.,()+*/^%-])*/g;

const fillExpression: Filler = ({ text, earlier }) => {
  const expression = latest(text.toLowerCase(), (line) => {
    const known = line.replace(
      /\b(?:my |the )?(net|gross)(?: pay| salary)?\b|\b(?:that|it)\b/g,
      (said, part?: string) => figureShown(earlier, part) ?? said,
    );
    const symbols = IN_SYMBOLS.reduce((sum, [words, symbol]) => sum.replace(words, symbol), known);
    const found = symbols
      .match(EXPRESSION)
      ?.map((part) => part.replace(/[\s.,]+$/, "").replace(/\s+/g, " "));
    return found?.find((part) => /[\d)%] ?[-+*/^] ?[\d(a-z-]|[a-z]\(/.test(part));
  });
  return expression
    ? filled({ expression })
    : { ask: "What should I work out? Give it in figures, such as 84000 / 22 \\* 3." };
};

/** The last sum's result, or the net or gross of the one payslip last shown. */
function figureShown(earlier: Utterance["earlier"], part: string | undefined): string | undefined {
  const last = earlier.findLast(
    ({ name }) => name === "get_payslip" || (!part && name === "calculate"),
  )?.result;
  const [slip, another] = Array.isArray(last?.slips) ? last.slips : [];
  const figure = isRecord(slip) && !another ? slip[part ?? "net"] : last?.result;
  return typeof figure === "string" ? figure : undefined;
}
