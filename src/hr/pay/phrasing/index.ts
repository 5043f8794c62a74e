import { isRecord } from "../../../common/json.js";
import { latest } from "../../../common/text.js";
import type { Caller, Utterance } from "../../../pipeline/tool.js";
import type { Deps } from "../../capability.js";
import { refuseOthers } from "../../people/others.js";
import { filled, type Filler, noArguments, type Phrasebook } from "../../phrasing.js";
import type { PayrollSettings } from "../settings.js";
import { taxYears } from "../totals.js";
import { answerPayslip, answerYearToDate } from "./answers.js";
import { fillComparison, reviseComparison } from "./comparison-questions.js";
import { fillPayslip, fillYearToDate, revisePayslip, reviseYearToDate } from "./questions.js";
import { leadsFrom } from "./tool-choice.js";

export function phrasebook(deps: Deps<{ payroll: PayrollSettings }>): Phrasebook {
  const refuse = refuseOthers(deps);
  async function taxYearOf({ id, today }: Caller): Promise<number> {
    const country = (await deps.people.byId(id))?.country ?? null;
    return taxYears(deps.config.settings.payroll, country).containing(today);
  }
  return {
    get_payslip: {
      title: "show a payslip",
      readsStory: true,
      fill: fillPayslip,
      revise: revisePayslip,
      leadsTo: leadsFrom("get_payslip"),
      answer: answerPayslip,
      refuse,
    },
    compare_payslips: {
      title: "explain why your pay changed",
      readsStory: true,
      fill: fillComparison,
      revise: reviseComparison,
      leadsTo: leadsFrom("compare_payslips"),
      refuse,
    },
    get_year_to_date: {
      title: "total your pay for the year",
      // "My annual pay" may mean the rate as well as the total.
      companion: { tool: "get_payslip", when: /^(?!.*\b(ytd|to date|so far|tax))/i },
      readsStory: true,
      fill: async (said) => fillYearToDate(said, await taxYearOf(said.user)),
      revise: async (said, draft) => reviseYearToDate(said, draft, await taxYearOf(said.user)),
      leadsTo: leadsFrom("get_year_to_date"),
      answer: answerYearToDate,
      refuse,
    },
    get_next_payday: {
      title: "give the next payday",
      fill: noArguments,
      leadsTo: leadsFrom("get_next_payday"),
    },
    calculate: {
      title: "do arithmetic",
      fill: fillExpression,
    },
  };
}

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
