// What the simulated model says. hrdesk stops a figure that no result holds, so it must be true.

/** The fields that an answer would quote, the likeliest first. */
const QUOTED = ["available", "net_change", "net", "days", "date", "hire_date", "day", "ticket_id"];
/** A number with its unit. A bare one may be part of a name, as in "Form 16". */
const IN_PROSE =
  /\b(?:(?:INR|GBP|USD) \d+(?:,\d+)*|\d+(?:\.\d+)?(?:%| (?:days|weeks|months|hours)))/;
const ENDING = " if you like.";

/** One sentence, which quotes a figure of the result early on, as real answers do. */
export function answerFrom(result: string): string {
  const figure = figureIn(result);
  return figure
    ? `I can see ${figure} in what I looked up for you, and I can go through the rest${ENDING}`
    : `Here is what I can see for you, and I can go through what the records say${ENDING}`;
}

/** False for words that an agent put in the model's place, or after them. */
export const isScripted = (answer: string): boolean => answer.endsWith(ENDING);

function figureIn(result: string): string | undefined {
  const fields = QUOTED.map((key) => new RegExp(`"${key}":"?([\\w.-]+)`).exec(result)?.[1]);
  const passage = /"text":"(.*?[^\\])"/.exec(result)?.[1] ?? "";
  return fields.find((value) => /\d/.test(value ?? "")) ?? IN_PROSE.exec(passage)?.[0];
}
