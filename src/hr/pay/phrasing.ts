import { addDays } from "../../common/dates.js";
import { isRecord } from "../../common/json.js";
import { latest } from "../../common/text.js";
import type { Utterance } from "../../pipeline/tool.js";
import { isoMonth, monthsIn, yearIn } from "../calendar/phrasing.js";
import { filled, type Filler, noArguments, type Phrasebook, type Refusal } from "../phrasing.js";

export function phrasebook(refuse: Refusal): Phrasebook {
  return {
    get_payslip: {
      title: "show a payslip",
      fill: fillPayslip,
      perItem: true,
      refuse,
    },
    compare_payslips: {
      title: "explain why your pay changed",
      fill: fillComparison,
      refuse,
    },
    get_year_to_date: {
      title: "total your pay for the year",
      fill: fillYearToDate,
      refuse,
    },
    get_next_payday: {
      title: "give the next payday",
      fill: noArguments,
    },
    calculate: {
      title: "do arithmetic",
      fill: fillExpression,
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
