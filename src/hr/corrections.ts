// What a question asks for, once the part that it takes back is gone.
import { spellOut } from "../common/text.js";
import { isTypoOf } from "../search/terms.js";
import { lastLine } from "./answers.js";

const SHORTHAND: Readonly<Record<string, string>> = {
  n: "and",
  frm: "from",
  abt: "about",
  aftr: "after",
  b4: "before",
  nxt: "next",
  lst: "last",
  wk: "week",
  mth: "month",
  mnth: "month",
  yr: "year",
  upto: "up to",
};
const SHORT_WORD = new RegExp(
  String.raw`(?<![\w'’-])(?:${Object.keys(SHORTHAND).join("|")})\b`,
  "gi",
);

export function withoutShorthand(text: string): string {
  return text.replace(SHORT_WORD, (word) => SHORTHAND[word.toLowerCase()] ?? word);
}

/** A short question turns on one of these, so a slip in it leaves little else to go by. */
const KEY_WORDS =
  "balance holiday holidays manager paycheck payday payslip profile request requests salary ticket tickets vacation".split(
    " ",
  );
const withoutVowels = (word: string): string => word.replace(/\B[aeiou]/g, "_");

/** The text with its key words spelt right. Undefined if they already are. */
export function respelt(text: string): string | undefined {
  const mended = text.replace(/[a-z]{5,}/gi, (word) => {
    const typed = word.toLowerCase();
    // "Manage" and "managed" are other forms of the word, and no slips.
    if (KEY_WORDS.some((key) => typed.startsWith(key.slice(0, -1)))) return word;
    const isMeant = (key: string): boolean =>
      isTypoOf(typed, key) || withoutVowels(typed) === withoutVowels(key);
    return KEY_WORDS.find(isMeant) ?? word;
  });
  return mended === text ? undefined : mended;
}

const TAKES_BACK = [
  "instead of|rather than|in place of|never ?mind|(?<!i |not )forget|leave(?= the )|already know(?: about)?|do not (?:need|want|mean)|did not mean",
  "(?<=^|[,;.!-] |but )not(?! sure)",
  // Alone, "I said March" asks for March.
  String.raw`i (?:said|typed|wrote|put|asked (?:for|about))(?=.*\b(?:meant?|want\w*|need|after|really|actually|should)\b)`,
].join("|");
const NEXT_CLAUSE = "but|and|i|just|only|what|how|who|show|give|can|could|use|do|make|try|it";
const TAKEN_BACK = new RegExp(
  String.raw`\b(?:${TAKES_BACK})(?: (?!(?:${NEXT_CLAUSE})\b)[\w'/-]+){1,5}(?=$|[,.;?!]| (?:${NEXT_CLAUSE})\b)`,
  "g",
);

/** "Diwali I know already," and "June is no use,". */
const SET_ASIDE =
  /(?<=^|[,;.!] )(?:[\w']+ ){1,3}(?:i (?:already )?(?:know|have)(?: already)?|no (?:good|use)(?: to me)?|(?:is|was) (?:wrong|a mistake))(?=[,.;!] \S)/g;

/** The text in lower case and in full words. Of "April rather than July", only April is left. */
export function asMeant(text: string): string {
  const lines = spellOut(withoutShorthand(text)).split("\n");
  return lines.map((line) => line.replace(SET_ASIDE, "").replace(TAKEN_BACK, "")).join("\n");
}

export const lastMeant = (text: string): string => asMeant(lastLine(text));
