import { MONTHS, WEEKDAYS } from "../../common/dates.js";
import { isTypoOf } from "../../search/terms.js";

// Pieces of patterns for lower-case text. None has a capturing group.

export const WEEKDAY = String.raw`(?:sun|mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?)(?:day)?`;
export const MONTH = String.raw`(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)`;
export const NTH = "(?:1st|2nd|3rd|4th|5th|first|second|third|fourth|fifth)";
export const THROUGH = "(?:-|to|through|thru|till?|until)";

const ORDINALS = `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
  thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`.split(
  /\s+/,
);

const indexIn = (names: readonly string[], word: string): number =>
  names.findIndex((name) => name.toLowerCase().startsWith(word.slice(0, 3)));

export const weekdayNamed = (word: string): number => indexIn(WEEKDAYS, word);
export const monthNamed = (word: string): number => indexIn(MONTHS, word) + 1;
export const nthNamed = (word: string): number => parseInt(word) || ORDINALS.indexOf(word) + 1;

/** Lower case, with one kind of dash and single spaces. */
export function plainText(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/\s+/g, " ")
    .trim();
}

const COUNT_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

export const COUNT = String.raw`(?:\d{1,3}|a|${COUNT_WORDS.join("|")})`;
export const A_COUPLE = /\b(?:a )?couple(?: of)?\b/g;
export const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`;
/** After a number, it shows that the number is no date: "2 days off", "the 2nd half". */
export const NOT_A_QUANTITY = String.raw`(?![.:]\d|[ -](?:(?:working |work |business )?days?|weeks?|months?|hours?|half|quarter|time|one|request|[ap]m)\b)`;

export const countNamed = (word: string): number =>
  word === "a" ? 1 : Number(word) || COUNT_WORDS.indexOf(word) + 1;

/** Not "month" or "march", which are a slip away from ordinary words. */
const DATE_WORDS = `tomorrow monday tuesday wednesday thursday friday saturday january february
  august september october november december`.split(/\s+/);

const ORDINAL = String.raw`(?:(twenty|thirty)[ -]?)?(${ORDINALS.join("|")}|thirtieth)`;
/** "The first" and "the second" are more often places in a list. */
const ORDINAL_DAY = String.raw`\b(?:(?<=\b${MONTH} (?:the )?)|(?=\S+(?: \S+)? (?:of )?${MONTH}\b)|(?<=\bthe |th (?:and|to|till?|until) )(?!first|second))${ORDINAL}\b(?! (?:${WEEKDAY}|week|day|half|one)\b)`;

const FIXED_DAYS: readonly [RegExp, string][] = [
  [/\b(?:christmas|xmas) eve\b/gi, "24 dec"],
  [/\b(?:christmas|xmas) week\b/gi, "week of 25 dec"],
  [/\bnew year['’]?s eve\b|\bnye\b/gi, "31 dec"],
];

const lettersOf = (word: string): string => [...word].sort().join("");

/** Beside a day's number, even a short month's name is safe to mend. */
function monthMeant(word: string): string | undefined {
  return MONTHS.map((month) => month.toLowerCase()).find(
    (month) =>
      month[0] === word[0] &&
      (lettersOf(month) === lettersOf(word) || isTypoOf(word, month) || month.startsWith(word)),
  );
}

/** The text with its dates spelt as the patterns expect them. */
export function mendDates(text: string): string {
  return FIXED_DAYS.reduce((mended, [name, date]) => mended.replace(name, date), text)
    .replace(/\b(tomm?orr?ow|tmrw?|tmw|tomo|2morrow|2moro)\b/gi, "tomorrow")
    .replace(/\b(tday|2day|tdy)\b/gi, "today")
    .replace(/\ba[uo]g[aeio]st\b/gi, "august")
    .replace(/\bapr(?:[aeu]l|ill)\b/gi, "april")
    .replace(/\bnxt\b/gi, "next")
    .replace(/\bwk(s?)\b/gi, "week$1")
    .replace(/\b(\d\d?) (st|nd|rd|th)\b/gi, "$1$2")
    .replace(
      /[a-z]{5,}/gi,
      (word) => DATE_WORDS.find((known) => isTypoOf(word.toLowerCase(), known)) ?? word,
    )
    .replace(
      /(?<=\b\d\d?(?:st|nd|rd|th)? (?:of )?)[a-z]{4,}/gi,
      (word) => monthMeant(word.toLowerCase()) ?? word,
    )
    .replace(new RegExp(ORDINAL_DAY, "gi"), (_, tens: string | undefined, unit: string) => {
      const day = ORDINALS.indexOf(unit.toLowerCase()) + 1 || 30;
      return `${day + (tens ? (/^tw/i.test(tens) ? 20 : 30) : 0)}th`;
    });
}
