// Which lines of a payslip someone's words mean.
import { isStopWord, stem, terms, words } from "../../../search/terms.js";
import { bestNamed } from "../../answers.js";
import { MONTH } from "../../calendar/date-words.js";
import type { ShownFigures } from "../tools/payslips.js";

export type Item = ShownFigures["earnings"][number];

/** By the stem of what people call a component: what payrolls call it. */
const OTHER_NAMES: Readonly<Record<string, RegExp>> = {
  tax: /\b(?:tax|tds|paye)\b/i,
  tds: /\b(?:income tax|tds)\b/i,
  paye: /\b(?:income tax|paye)\b/i,
  pf: /provident|\be?pf\b/i,
  epf: /provident|\be?pf\b/i,
  fund: /provident|\be?pf\b/i,
  pension: /pension/i,
  retir: /pension|provident|401/i,
  basic: /^(?:basic|base|salary$)/i,
  base: /^(?:basic|base|salary$)/i,
  rent: /\bhra\b/i,
};
/** Components that a slip may well lack. Then no other figure may stand in for them. */
const USUAL = new Set([
  ...Object.keys(OTHER_NAMES),
  ...terms(
    "bonus overtime commission allowance hra ni insurance medicare gratuity reimbursement arrears 401",
  ),
]);
const VAGUE = new Set(
  terms("pay salary wage earnings deduction total amount month year other employee day k"),
);
/** May come before "tax" without making it another tax. */
const NO_QUALIFIER = new RegExp(
  `^(?:${MONTH}|total|month|monthly|year|annual|ytd|date|paid|pay|show|see|net|gross|last|latest|plus|now|only|\\d+)$`,
);

/** The components that a line names, or undefined if it names one that is not there. */
export function itemsNamed(line: string, items: readonly Item[]): Item[] | undefined {
  const said = words(
    line.replace(
      /\b(?:(?:after|before|pre)[ -]tax\w*|tax (?:year|return)|(?:my|total|gross|net) income(?! tax))/g,
      "",
    ),
  );
  const fits = ({ name }: Item): string[] => {
    const own = terms(name).filter((term) => !VAGUE.has(term));
    const initials =
      words(name).length > 1 &&
      words(name)
        .map((word) => word[0])
        .join("");
    const isOwn = (word: string): boolean =>
      !isStopWord(word) &&
      (own.includes(stem(word)) ||
        word === initials ||
        (Object.hasOwn(OTHER_NAMES, stem(word)) && OTHER_NAMES[stem(word)]!.test(name)));
    const met = said.filter(isOwn);
    const before = said[said.findIndex(isOwn) - 1] ?? "the";
    // "Car allowance" is not the Special Allowance.
    const isAnother =
      met.length < own.length &&
      met.every((word) => /^(?:tax|allowance|insurance|fund)/.test(word)) &&
      !isStopWord(before) &&
      !NO_QUALIFIER.test(before);
    return isAnother ? [] : met;
  };
  const met = items.flatMap(fits);
  if (said.some((word) => USUAL.has(stem(word)) && !met.includes(word))) return undefined;
  return bestNamed(items, fits).sort((a, b) => Number(b.amount) - Number(a.amount));
}
