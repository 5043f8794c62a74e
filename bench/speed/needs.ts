// What each question needs, and whether a call that an agent made has given it.
import { isDeepStrictEqual } from "node:util";
import { MONTHS } from "../../src/common/dates.js";
import type { Fields } from "../../src/common/json.js";
import { NOW } from "../../test/support/home.js";
import { readJsonLines } from "../search/support.js";

export interface Label {
  question: string;
  as: string;
  tool: string;
  /** Absent when only the tool was labelled, and then any arguments will do. */
  args?: Fields;
  /** Words of the handbook that answer it. */
  holds?: string;
}

/** A label, with the result of its call. */
export interface Need extends Label {
  result: Fields;
}

export interface Outcome {
  name: string;
  args: Fields;
  result: Fields;
}

export const DEFAULT_ASKER = "E1042";
const TOOL_FOR_INTENT: Record<string, string> = {
  pto_balance: "get_leave_balance",
  pto_used: "get_leave_balance",
  pto_request_status: "list_leave_requests",
  next_holiday: "get_holidays",
  payday: "get_next_payday",
  income: "get_payslip",
};

/** Each line is a label, or `{ question, intent }` with one of CLINC150's intents. */
export function readLabels(path: string): Label[] {
  const labels = readJsonLines<Label & { intent: string }>(path)
    .map(({ intent, ...label }) => ({ as: DEFAULT_ASKER, tool: TOOL_FOR_INTENT[intent], ...label }))
    .filter(({ tool }) => tool);
  return [...new Map(labels.map((label) => [label.question, label])).values()];
}

export function meets(need: Need, { name, args, result }: Outcome): boolean {
  const { args: labelled, result: wanted } = need;
  if (name !== need.tool) return false;
  if (!labelled || isDeepStrictEqual(args, labelled)) return true;
  if (need.holds) return holdsWords(textsIn(result), need.holds);

  const other = Object.keys(args).filter((key) => !isDeepStrictEqual(args[key], labelled[key]));
  const omitted = Object.keys(labelled).filter((key) => !(key in args));
  const hasRecords = Object.values(wanted).some((field) => Array.isArray(field) && field[0]);
  // Two empty lists are alike whatever narrowed them, unless they say what they are lists of.
  const isEchoed = (key: string) => holdsWords(textsIn(result), String(args[key]));
  if (isDeepStrictEqual(result, wanted) && (hasRecords || other.every(isEchoed))) return true;
  if (other.some((key) => key in labelled) || !result.ok) return false;
  if (omitted.length === 0 && other.every((key) => isAskedFor(need.question, key, args)))
    return true;
  const isWider = other.length === 0 && omitted.join() === "status";
  return (hasRecords || isWider) && contains(result, wanted);
}

const TODAY = new Date(NOW);

/**
 * A label gives the fewest arguments that will do. One more narrows the result rightly only if the
 * question names its value. This shares no code with hrdesk's own reading of a question.
 */
function isAskedFor(question: string, key: string, args: Fields): boolean {
  const says = (pattern: string) => new RegExp(`\\b(?:${pattern})`, "i").test(question);
  const monthsAhead = Number(args.month) - 1 - TODAY.getUTCMonth();
  if (key === "month") {
    const name = MONTHS[Number(args.month) - 1];
    return (
      Boolean(name) && says(`${name.slice(0, 3)}|${["this", "next"][monthsAhead] ?? name} month`)
    );
  }
  if (key === "year") {
    const yearsAhead = Number(args.year) - TODAY.getUTCFullYear();
    if (says("20\\d\\d|(?:last|this|next) year"))
      return says(`${args.year}|${["last", "this", "next"][yearsAhead + 1]} year`);
    return "month" in args && yearsAhead === Number(monthsAhead < 0);
  }
  // "Casual Leave" is named by "casual" or "CL".
  const words = plain(String(args[key])).split(" ");
  const initials = words.length > 1 ? `|${words.map((word) => word[0]).join("")}s?\\b` : "";
  return says(words[0] + initials);
}

/** These describe a list, and differ in a longer one that has the same records. */
const ABOUT_THE_LIST = ["period", "total", "note"];

function contains(whole: Fields, part: Fields): boolean {
  return Object.entries(part).every(([key, wanted]) => {
    const held = whole[key];
    if (Array.isArray(wanted) && Array.isArray(held))
      return wanted.every((record) => held.some((one) => isDeepStrictEqual(one, record)));
    return ABOUT_THE_LIST.includes(key) || isDeepStrictEqual(held, wanted);
  });
}

const textsIn = (value: unknown): string =>
  typeof value === "object"
    ? Object.values(value ?? {})
        .map(textsIn)
        .join(" ")
    : String(value);

const plain = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();

/** Whatever the case, the line breaks and the Markdown. */
export const holdsWords = (text: string, words: string): boolean =>
  plain(text).includes(plain(words));
