import { isRecord } from "../../../common/json.js";
import { escapeMarkdown, latest } from "../../../common/text.js";
import type { Caller, Utterance } from "../../../pipeline/tool.js";
import type { Deps } from "../../capability.js";
import { onlyOwnRecord, refuseOthers } from "../../people/others.js";
import { placeElsewhere } from "../../people/places.js";
import { filled, type Filler, noArguments, type Phrasebook } from "../../phrasing.js";
import { monthsOf } from "../payslip.js";
import type { PayrollSettings } from "../settings.js";
import { payslipsOf } from "../store.js";
import { paidOn, taxYears } from "../totals.js";
import { answerPayslip, answerYearToDate, SLIP } from "./answers.js";
import { fillComparison, reviseComparison } from "./comparison-questions.js";
import {
  fillPayslip,
  fillYearToDate,
  payMonths,
  revisePayslip,
  reviseYearToDate,
  wholeYearAsked,
} from "./questions.js";
import { asksOfPastPayday, leadsFrom } from "./tool-choice.js";

export function phrasebook(deps: Deps<{ payroll: PayrollSettings }>): Phrasebook {
  const refuse = refuseOthers(deps);
  async function taxYearOf({ id, today }: Caller): Promise<number> {
    const country = (await deps.people.byId(id))?.country ?? null;
    return taxYears(deps.config.settings.payroll, country).containing(today);
  }
  const cannotAnswer = onlyOwnRecord(deps);
  /** The latest slip may be one that is still to be paid. */
  const fillLastPaid: Filler = async (said) => {
    const namesPeriod = payMonths(said).length > 0 || wholeYearAsked(said.text, said.user.today);
    if (namesPeriod || !asksOfPastPayday(said.text)) return fillPayslip(said);
    const slips = await payslipsOf(deps.database, said.user.id);
    const paid = slips.filter((slip) => paidOn(slip) <= said.user.today);
    return filled({ month: monthsOf(paid).at(-1) });
  };
  return {
    get_payslip: {
      title: "show a payslip",
      readsStory: true,
      fill: fillLastPaid,
      instead: (text, _, { today }) =>
        wholeYearAsked(text, today) && !SLIP.test(text) ? "get_year_to_date" : undefined,
      revise: revisePayslip,
      leadsTo: leadsFrom("get_payslip"),
      answer: answerPayslip,
      refuse,
      cannotAnswer,
    },
    compare_payslips: {
      title: "explain why your pay changed",
      readsStory: true,
      fill: fillComparison,
      revise: reviseComparison,
      leadsTo: leadsFrom("compare_payslips"),
      refuse,
      cannotAnswer,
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
      cannotAnswer,
    },
    get_next_payday: {
      title: "give the next payday",
      fill: noArguments,
      leadsTo: leadsFrom("get_next_payday"),
      instead: (text) => (asksOfPastPayday(text) ? "get_payslip" : undefined),
      async cannotAnswer(text, user) {
        const place = await placeElsewhere(deps, text, user.id);
        return place?.isAbroad
          ? `I can see only your own payday, not the one for ${escapeMarkdown(place.name)}.`
          : cannotAnswer(text, user);
      },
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
