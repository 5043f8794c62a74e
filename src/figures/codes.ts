// What is written with digits, and is neither an amount nor a date.
import type { Parsed, Reading } from "./figure.js";
import type { Tokens } from "./tokens.js";

const FILE = /[\p{L}\d][\p{L}\d\\_-]*\.(?:pdf|md|docx?|txt|html|xlsx|csv)\b/iuy;
const ADDRESS = /(?:https?:\/\/|www\.)[^\s<>()\]"*`]*[\w/]|[\w.+\\-]+@[\w-]+(?:\.[\w-]+)+/y;
const CODE =
  /[A-Za-z][A-Za-z\d]*(?:\\?[-_][A-Za-z\d]+)*|#\d+|(?=[a-f\d]{8}-[a-f\d]{4}-)[a-f\d-]{36}/y;
const REFERENCE =
  /^(?![QH]\d\b)(#\d\d|.*(\d{3}|\d\D+\d)|[A-Z]{3,}\d\d|[A-Z]{2,}-(\d\d|(?=.*\d)\w{5}))/;
/** Such as 401(k), 80C and 24/7. */
const NAME =
  /(?<!\u20e3)\d\ufe0f?\u20e3(?!\d)|\d{3}\([a-z]\)|401[kK]|\d{1,3}[A-JM-Z]{1,3}\b(?<!INR|USD|GBP|EUR|D|H|[AP]M)|24[/x×]7\b|1[:-]1\b|1-on-1|1\/2(?![\d/])/y;
const TIME = /(\d\d?)(?:[:h]|\.(?=\d\d ?(?:[ap]m|Uhr)))(\d\d)(?::\d\d)?/y;
const LIST_NUMBER = /\d\d?\\?[.)](?=[\s*])|(?<=^\| ?|\n\| ?)\d\d?(?= ?\|)/y;

const EMERGENCY = /^(112|911|999|988|000|100|108|110|111|116|123|14416)$/;

const reference = (id: string): Reading => ({ kind: "reference", id: id.toUpperCase() });

/** A reference such as LR-0042, a link or a file's name, or else a name such as W-2 or 401(k). */
export function readCode(tokens: Tokens, at: number): Parsed | undefined {
  const { type, text, means } = tokens.at(at);
  const name = type === "digits" && tokens.match(NAME, at);
  if (name) return { figures: [], next: name.next };
  if (isEmergencyNumber(tokens, at)) return { figures: [], next: at + 1 };
  if (/^0\d{2,}$/.test(text)) return tokens.parsed(at, at + 1, [reference(`#${text}`)]);
  if (!/[\w.:@+\\-]/.test(tokens.after(at))) return undefined;
  const file = tokens.match(ADDRESS, at) ?? tokens.match(FILE, at);
  const code = file ?? tokens.match(CODE, at);
  if (!code) return undefined;
  const id = code.found[0].replaceAll("\\", "");
  if (file) return tokens.parsed(at, code.next, [reference(id)]);
  // "INR500", "Oct-2026", "mid-2026".
  const isProse = means.currency ?? means.month ?? /^[A-Z]?[a-z]+-\d{1,4}(?<!-0\d+)\b/.test(id);
  if (isProse || !/\d/.test(id)) return undefined;
  if (means.label || !REFERENCE.test(id)) return { figures: [], next: code.next };
  return tokens.parsed(at, code.next, [reference(id)]);
}

/** No record holds these, and "call 112" must never be held up. */
function isEmergencyNumber(tokens: Tokens, at: number): boolean {
  if (!EMERGENCY.test(tokens.at(at).text) || tokens.at(at - 1).means.currency) return false;
  const isDialled = (place: number): boolean => Boolean(tokens.at(place).means.dial);
  if (tokens.at(at + 1).means.unit) return false;
  return (
    Array.from({ length: 16 }, (_, back) => at - back).some(isDialled) ||
    [at + 1, at + 2].some(isDialled)
  );
}

/** "16:00" is the same as "4 pm", and as the 16 of "16 h". */
export function readTime(tokens: Tokens, at: number): Parsed | undefined {
  const time = tokens.match(TIME, at);
  const [, hours = tokens.at(at).text, minutes = "00"] = time?.found ?? [];
  if (!time && !(/^\d\d?$/.test(hours) && tokens.at(at + 1).means.clock)) return undefined;
  const hour = Number(hours);
  const whole = minutes === "00" ? [hour, hour % 12] : [];
  return tokens.parsed(at, time?.next ?? at + 1, [
    reference(`${hour % 12}:${minutes}`),
    ...whole.map((value): Reading => ({ kind: "amount", value, slack: 0 })),
  ]);
}

/** Lists and a table's rows count up from one. `numbered` holds the numbers that have been seen. */
export function isListNumber(tokens: Tokens, at: number, numbered: Set<number>): boolean {
  const number = Number(tokens.at(at).text);
  if (number !== 1 && !numbered.has(number - 1)) return false;
  const opensLine = /[\n#>|]/.test(tokens.at(at - 1).text) && tokens.match(LIST_NUMBER, at);
  const isInline = !opensLine && tokens.after(at) === ")" && tokens.at(at + 2).type === "word";
  if (opensLine || isInline) numbered.add(number);
  return Boolean(opensLine) || isInline;
}
