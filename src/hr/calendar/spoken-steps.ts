// A follow-up that moves from what was last shown: "the one before", "two months later".
import { linesIn } from "../answers.js";
import { A_COUPLE, COUNT, countNamed, WEEKDAY } from "./date-words.js";

export interface Step {
  /** Below zero, it goes back. */
  count: number;
  /** "day", "week", "month", "year" or a weekday. Absent for "the one before". */
  unit?: string | undefined;
}

const UNIT = `day|week|month|year|${WEEKDAY}`;
const BACK = /before|earlier|pr(?:ior|ev|eceding)|back|older/;
const KIND = "(?:tax |financial |fiscal |working )?";
/** What may follow "before" when it means "before that". In "before tax" it does not. */
const OF_THAT = String.raw`(?= *(?:$|[^\w ]|(?:to |than |from )?(?:that|this|it|then|those|the last)\b|(?:last|too|again|please|pls|instead|as|still|maybe|thanks|for|in|an?|also|off|is|was|and|or)\b))`;

const STEPS = [
  String.raw`(?:(?<count>${COUNT}) (?:more )?)?(?:${KIND}(?<unit>${UNIT})s?(?:'s)? )?(?:right |just |further )?(?<way>before|earlier|prior|after|afterwards|following|later|(?<!come |comes |get |pay |paid )back(?! in)|forward|ahead|(?<=(?:day|week|month)s? (?:further )?)(?:on|out)(?=\W*$| from))\b${OF_THAT}`,
  String.raw`(?<way>back|forward|ahead) (?:by )?(?:(?<count>${COUNT}) |another )(?:more )?(?<unit>${UNIT})?`,
  String.raw`(?<way>prev(?:ious)?|preceding|prior|earlier|older|following|subsequent|newer|(?<=the )next)\b(?: ${KIND}(?<unit>${UNIT})s?\b)?`,
  String.raw`(?<way>next) (?<unit>day|(?:${UNIT})(?= (?:of|to|from) (?:that|it)))\b`,
  String.raw`(?<way>next)(?= to that| one\b| after\b|\W*$)`,
].map((form) => new RegExp(String.raw`\b${form}`));

const AGAIN =
  /\b(?:again|another|(?:one|once) more|keep going|further|continue|go on|and then\W*$)/;

/** The step that the last line takes. "And again?" repeats the one before it, or else is `usual`. */
export function stepIn(text: string, usual: 1 | -1): Step | undefined {
  const lines = linesIn(text);
  const line = lines.pop() ?? "";
  const step = stepSaid(line);
  if (step || !AGAIN.test(line)) return step;
  return lines.map(stepSaid).findLast(Boolean) ?? { count: usual };
}

function stepSaid(line: string): Step | undefined {
  const counted = line.replace(A_COUPLE, "two");
  const found = STEPS.map((form) => form.exec(counted)?.groups).filter(Boolean);
  const { way, count = "a", unit } = found.find((one) => one?.count ?? one?.unit) ?? found[0] ?? {};
  return way ? { count: countNamed(count) * (BACK.test(way) ? -1 : 1), unit } : undefined;
}

/** Undefined for a step of days or weeks. */
export function monthsStepped({ count, unit = "month" }: Step): number | undefined {
  return { month: count, year: count * 12 }[unit];
}
