import { MONTHS, WEEKDAYS } from "../../common/dates.js";

// Pieces of patterns for lower-case text. None has a capturing group.

export const WEEKDAY = String.raw`(?:sun|mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?)(?:day)?`;
export const MONTH = String.raw`(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)`;
export const NTH = "(?:1st|2nd|3rd|4th|5th|first|second|third|fourth|fifth)";
export const THROUGH = "(?:-|to|through|thru|till?|until)";

const NTH_WORDS = ["first", "second", "third", "fourth", "fifth"];

const indexIn = (names: readonly string[], word: string): number =>
  names.findIndex((name) => name.toLowerCase().startsWith(word.slice(0, 3)));

export const weekdayNamed = (word: string): number => indexIn(WEEKDAYS, word);
export const monthNamed = (word: string): number => indexIn(MONTHS, word) + 1;
export const nthNamed = (word: string): number => parseInt(word) || NTH_WORDS.indexOf(word) + 1;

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
export const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`;
/** After a number, it shows that the number is no date: "2 days off", "the 2nd half". */
export const NOT_A_QUANTITY = String.raw`(?![.:]\d|[ -](?:(?:working |work |business )?days?|weeks?|months?|hours?|half|quarter|time|one|request|[ap]m)\b)`;

export const countNamed = (word: string): number =>
  word === "a" ? 1 : Number(word) || COUNT_WORDS.indexOf(word) + 1;
